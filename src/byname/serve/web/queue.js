// The view of doubtful decisions, those that move the counts most first.

import { data, entityAt } from "../../report/web/data.js";
import { grouped, postsOf, scope } from "../../report/web/counts.js";
import { card, emptyNote, fill, h, pager } from "../../report/web/dom.js";
import { counted, folded } from "../../report/web/format.js";
import { postList } from "../../report/web/post.js";
import { corrector } from "./corrector.js";
import { keyButton } from "./keys.js";

const DOUBTFUL = 90; // a surer mention only breaks ties, or a common name would always lead
const QUOTES_SHOWN = 6;
const UPCOMING = 6;

let queuePlace = 0;

/** A decision is a spelling with its entity. Its stake is the expected number of wrong mentions. */
function decisions() {
  const { score, spelling, reason } = data.mentions;
  const open = scope.mentions.filter(
    (mention) => reason[mention] !== "corrected" && score[mention] < 100,
  );
  const keys = new Map(
    Array.from(new Set(open.map((m) => spelling[m])), (typed) => [typed, folded(typed)]),
  );
  const doubt = (list) => list.reduce((sum, mention) => sum + (100 - score[mention]) / 100, 0);
  const found = [...grouped(open, entityAt).values()]
    .flatMap((own) => [...grouped(own, (mention) => keys.get(spelling[mention])).values()])
    .map((list) => ({
      list,
      stake: doubt(list.filter((m) => score[m] < DOUBTFUL)),
      rest: doubt(list),
    }));
  return found.sort((a, b) => b.stake - a.stake || b.rest - a.rest);
}

export function queueView() {
  const all = decisions();
  if (!all.length)
    return [h("h1", "Review"), emptyNote("Nothing is left in doubt under these filters.")];
  const holder = h("div.columns.queue", { "data-in-use": true });
  function show(place) {
    queuePlace = Math.max(0, Math.min(place, all.length - 1));
    const steps = h(
      "div.actions",
      keyButton("k", "Back", () => show(queuePlace - 1)),
      keyButton("j", "Skip", () => show(queuePlace + 1)),
    );
    const title = `${queuePlace + 1} of ${counted(all.length, "decision")}`;
    const doubted = all[queuePlace].list.toSorted(
      (a, b) => data.mentions.score[a] - data.mentions.score[b],
    );
    const controls = card(
      title,
      steps,
      corrector(doubted[0], "project", null, { listed: doubted.length }),
    );
    fill(holder, h("div.stack", controls, upcoming(all, show)), doubtedQuotes(doubted));
  }
  show(queuePlace);
  return holder;
}

function doubtedQuotes(doubted) {
  const quotes = postList(postsOf(doubted), { lit: new Set(doubted), size: QUOTES_SHOWN });
  return card(counted(doubted.length, "mention"), h("span.lead", "The least sure first"), quotes);
}

function upcoming(all, show) {
  const rows = h("div.upcoming");
  const render = ({ list, stake, rest }, at) =>
    h(
      "button",
      { onclick: () => show(queuePlace + at), "aria-current": at === 0 },
      h("span", h("b", data.mentions.spelling[list[0]]), " → ", entityAt(list[0]).label),
      h("span.chance", `${(stake || rest).toFixed(1)} of ${list.length}`),
    );
  const more = pager(rows, all.slice(queuePlace), render, { size: UPCOMING });
  return card("Next", h("span.lead", "Mentions expected to be wrong"), rows, more);
}
