// An audit's precision and recall, as a table and as a paragraph for a methods section.

import { data } from "../../report/web/data.js";
import { card, emptyNote, h } from "../../report/web/dom.js";
import { counted, number, percent } from "../../report/web/format.js";

const LEVELS = { links: "Name and entity right", names: "Name found" };

export function estimatesCard(audit) {
  if (!audit.links.precision && !audit.links.recall) {
    return card("Estimates", null, emptyNote("These appear once a post with a name is judged."));
  }
  const rows = Object.entries(LEVELS).map(([level, label]) =>
    h(
      "tr",
      h("td.subject", label),
      estimateCell(audit[level].precision),
      estimateCell(audit[level].recall),
    ),
  );
  const head = h(
    "tr",
    h("th.subject", "With 95% intervals"),
    h("th.count", "Precision"),
    h("th.count", "Recall"),
  );
  const text = h("p.methods", methodsText(audit));
  const copy = () => {
    getSelection().selectAllChildren(text);
    navigator.clipboard?.writeText(text.textContent).catch(() => {});
  };
  return card(
    "Estimates",
    h("button.link", { onclick: copy }, "Copy the text"),
    h("table", h("thead", head), h("tbody", rows)),
    text,
  );
}

function estimateCell(share) {
  if (!share) return h("td.count", "–");
  return h(
    "td.count",
    h("b", percent(share.value)),
    h("div.chance", `${percent(share.low)} to ${percent(share.high)}`),
  );
}

function methodsText({ judged, population, seed, links }) {
  const stated = (share) =>
    share
      ? `${percent(share.value)} (${number(share.hits)} of ${number(share.total)}; 95% CI ${percent(share.low)} to ${percent(share.high)})`
      : "undefined";
  return (
    `Names were found and linked with byname ${data.head.setup.byname}. We checked a simple random sample of ` +
    `${counted(judged, "post")} out of ${number(population)} (seed ${seed}), leaving out quoted text. Counting a ` +
    `mention as right only if both the name and its entity were, precision was ${stated(links.precision)} and recall ` +
    `${stated(links.recall)}. These are Clopper-Pearson intervals at the effective sample size, since names cluster in posts.`
  );
}
