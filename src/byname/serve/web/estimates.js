// An audit's precision and recall, as a table and as a paragraph for a methods section.

import { card, emptyNote, h } from "../../report/web/dom.js";
import { percent } from "../../report/web/format.js";

const LEVELS = { links: "Name and entity right", names: "Name found" };

export function estimatesCard({ estimates, methods }) {
  if (!estimates.links.precision && !estimates.links.recall) {
    return card("Estimates", null, emptyNote("These appear once a post with a name is judged."));
  }
  const rows = Object.entries(LEVELS).map(([level, label]) =>
    h(
      "tr",
      h("td.subject", label),
      estimateCell(estimates[level].precision),
      estimateCell(estimates[level].recall),
    ),
  );
  const head = h(
    "tr",
    h("th.subject", "With 95% intervals"),
    h("th.count", "Precision"),
    h("th.count", "Recall"),
  );
  const text = h("p.methods", methods);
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
