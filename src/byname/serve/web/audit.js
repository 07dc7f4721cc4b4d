// The view of a project's audits: drawing a sample, enlarging it, and opening an earlier one.

import { card, emptyNote, fill, h } from "../../report/web/dom.js";
import { counted, formatDay, number } from "../../report/web/format.js";
import { change, linkTo, state } from "../../report/web/state.js";
import { ask, pageAddress } from "./client.js";
import { estimatesCard } from "./estimates.js";
import { judgeCard } from "./judging.js";
import { keyButton } from "./keys.js";
import { asideFromData, attempt } from "./session.js";

const USUAL_SAMPLE = 100;
const LARGEST_SAMPLE = 5000;

const auditPlaces = new Map(); // by audit: where the user was, while that post is unsaved

export function auditView() {
  const holder = h("div.stack", { "data-in-use": true });
  const fail = (error) => fill(holder, emptyNote(error.message));

  /** Shows the post that is `at` in the sample, by default the first that is not judged. */
  function show(all, audit, at = audit.posts.findIndex((post) => !post.judged)) {
    auditPlaces.set(audit.id, at);
    const goTo = (other) => show(all, audit, other);
    const send = async (path, body) => {
      const address = `/review/audits/${audit.id}${path}`;
      show(all, await asideFromData(() => ask(address, "PUT", body)));
    };
    const work = audit.posts[at] ? judgeCard(audit, at, goTo, send) : finishedCard(audit, goTo);
    const aside = [estimatesCard(audit), sampleCard(audit, send), auditsCard(all, audit)];
    fill(
      holder,
      audit.changes && h("p.notice", audit.changes),
      h("div.columns.wide-left", work, h("div.stack", aside)),
    );
  }

  async function open(all) {
    if (!all.length) return fill(holder, card("Sample", null, drawForm("Draw a sample", true)));
    const { id } = all.find((audit) => `${audit.id}` === state.audit) ?? all.at(-1);
    const at = auditPlaces.get(id);
    show(all, await ask(`/review/audits/${id}`), at < 0 ? undefined : at);
  }

  ask("/review/audits").then(open).catch(fail);
  return [
    h("h1", "Audit"),
    h(
      "p.lead",
      "Judge a random sample to learn how far the counts can be trusted. ",
      "It is a frozen copy: verdicts correct nothing, and corrections change no verdict.",
    ),
    holder,
  ];
}

function sizeField(max, value) {
  return h("input", { type: "number", min: 1, max, required: true, value });
}

function onSubmit(action) {
  return {
    onsubmit(event) {
      event.preventDefault();
      attempt(action);
    },
  };
}

function drawForm(label, isFirst) {
  const size = sizeField(LARGEST_SAMPLE, USUAL_SAMPLE);
  const seed = h("input", { type: "number", min: 0, placeholder: "any" });
  async function draw() {
    const wanted = { size: size.valueAsNumber, seed: seed.value ? seed.valueAsNumber : null };
    const { id } = await asideFromData(() => ask("/review/audits", "POST", wanted));
    change({ audit: id });
  }
  return h(
    "form.actions",
    onSubmit(draw),
    h("label", "Posts", size),
    h("label", "Seed", seed),
    h(isFirst ? "button.action.primary" : "button.action", label),
  );
}

function sampleCard(audit, send) {
  const left = audit.largest - audit.size;
  const more = sizeField(left, Math.min(left, USUAL_SAMPLE));
  const address = pageAddress(`/review/audits/${audit.id}/verdicts.csv`);
  return card(
    "Sample",
    h("a", { href: address, download: `audit-${audit.id}.csv` }, "Save the verdicts"),
    left > 0
      ? h(
          "form.actions",
          onSubmit(() => send("", { size: audit.size + more.valueAsNumber })),
          h("label", "More posts", more),
          h("button.action", "Add to this one"),
        )
      : h("p.about", "This sample cannot grow any further."),
  );
}

function auditsCard(all, shown) {
  const links = all.toReversed().map((audit) => {
    const { size } = audit.id === shown.id ? shown : audit;
    const href = linkTo({ view: "audit", audit: audit.id });
    return h(
      "p",
      h("a", { href, "aria-current": audit.id === shown.id }, `Audit ${audit.id}`),
      h("span.about", ` ${formatDay(Date.parse(audit.drawn_at) / 1000)}, ${counted(size, "post")}`),
    );
  });
  const another = h("details", h("summary", "Draw another sample"), drawForm("Start a new audit"));
  return card("Audits", null, links, another);
}

function finishedCard(audit, goTo) {
  const back = audit.posts.length > 0 && keyButton("k", "Back", () => goTo(audit.posts.length - 1));
  const done = `All ${number(audit.posts.length)} posts of the sample are judged.`;
  return card("Done", back, emptyNote(done));
}
