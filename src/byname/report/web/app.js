// The frame round the views, and what draws them when the address changes.

import { data, loadData } from "./data.js";
import { select } from "./counts.js";
import { emptyNote, fill, h } from "./dom.js";
import { entityView } from "./entity.js";
import { filterBar } from "./filters.js";
import { counted, number } from "./format.js";
import { overviewView } from "./overview.js";
import { quotesPanel } from "./quotes.js";
import { raisedView } from "./raised.js";
import { linkTo, readState, state } from "./state.js";
import { threadView } from "./thread.js";
import { threadsView } from "./threads.js";
import { togetherView } from "./together.js";

/** One with a `label` has a tab, others light the tab that they are `under`. */
export const views = {
  overview: { label: "Overview", draw: overviewView },
  together: { label: "Together", draw: togetherView },
  raised: { label: "Brought up", draw: raisedView },
  threads: { label: "Threads", draw: threadsView },
  entity: { under: "overview", draw: entityView },
  thread: { under: "threads", draw: threadView, unfiltered: true },
};

export const frame = {
  tabs: h("nav"),
  tools: h("div.tools"),
  filters: h("div"),
  main: h("main"),
  foot: h("footer"),
};
let showFilters, selectedBy, placeShown;

export function mountFrame() {
  const top = h(
    "div.top",
    h("div.inner", h("span.brand", "by", h("mark", "name")), frame.tabs, frame.tools),
  );
  fill(
    document.getElementById("app"),
    top,
    h("div.inner", frame.filters, frame.main, frame.foot),
    quotesPanel,
  );
}

/** Opens the data that `read` gives, and shows it from then on. */
export async function startApp(read) {
  mountFrame();
  try {
    await reloadApp(read);
    addEventListener("hashchange", drawApp);
  } catch (error) {
    fill(frame.main, emptyNote(`The data could not be opened: ${error.message}`));
  }
}

export async function reloadApp(read) {
  await loadData(read);
  const [bar, show] = filterBar();
  [showFilters, selectedBy] = [show, null];
  fill(frame.filters, bar);
  fill(frame.foot, colophon(data.head));
  drawApp();
}

export function drawApp() {
  readState();
  const name = Object.hasOwn(views, state.view) ? state.view : "overview";
  const view = views[name];
  const filters = JSON.stringify([state.type, state.thread, state.from, state.to]);
  if (filters !== selectedBy) select(state);
  selectedBy = filters;
  fill(
    frame.tabs,
    Object.entries(views).map(
      ([key, { label }]) =>
        label &&
        h(
          "a",
          { href: linkTo({ view: key }), "aria-current": key === (view.under ?? name) && "page" },
          label,
        ),
    ),
  );
  frame.filters.hidden = Boolean(view.unfiltered);
  showFilters();
  const waiting =
    data.head.waiting > 0 &&
    h(
      "p.notice",
      `${counted(data.head.waiting, "thread")} not linked yet, so the counts are incomplete. byname run carries on.`,
    );
  fill(frame.main, waiting, view.draw());
  const place = JSON.stringify([name, state.entity, state.open, state.post]);
  if (place !== placeShown) {
    scrollTo(0, 0);
    frame.main.querySelector(".target")?.scrollIntoView({ block: "center" });
  }
  placeShown = place;
}

function colophon({ setup, authors }) {
  const bases = setup?.bases.map(
    ({ lang, origin, date, pages }) =>
      `${lang} (${[origin, date, `${number(pages)} entities`].filter(Boolean).join(", ")})`,
  );
  return [
    h(
      "p",
      "Every number opens the quotes behind it. Names in text that a comment quotes are not counted again. ",
      "Times are UTC. ",
      authors ? "Commenters are named." : "Commenters’ names are left out.",
    ),
    setup &&
      h(
        "p",
        `Found by byname ${setup.byname}, recogniser ${setup.recognizer}, method ${setup.method}; `,
        `some links will be wrong. Bases: ${bases.join(", ")}.`,
      ),
  ];
}
