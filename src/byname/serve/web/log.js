// The view of all corrections, any of which can be undone.

import { card, emptyNote, fill, h } from "../../report/web/dom.js";
import { formatMoment, number } from "../../report/web/format.js";
import { dataTable } from "../../report/web/table.js";
import { ask } from "./client.js";
import { undo } from "./session.js";

const LOG_COLUMNS = [
  { label: "", kind: "place", cell: ({ id }) => id },
  {
    label: "Correction",
    kind: "subject",
    cell: ({ description, state }) => h(state === "undone" ? "s" : "span", description),
  },
  {
    label: "Mentions",
    cell: ({ mentions, state }) => (state === "active" ? number(mentions) : h("span.tag", state)),
  },
  { label: "By", cell: (row) => row.made_by },
  { label: "When", cell: (row) => formatMoment(Date.parse(row.made_at) / 1000) },
  {
    label: "",
    cell: ({ id, state }) =>
      state !== "undone" && h("button.link", { onclick: () => undo(id) }, "Undo"),
  },
];

export function logView() {
  const holder = h("div");
  ask("/corrections").then(
    (log) =>
      fill(
        holder,
        dataTable("log", LOG_COLUMNS, log.reverse(), { nothing: "No corrections yet." }),
      ),
    (error) => fill(holder, emptyNote(error.message)),
  );
  return [
    h("h1", "Corrections"),
    h(
      "p.lead",
      "They are in the project file, and hold for new comments and new bases. A stale one has lost its text.",
    ),
    card("Latest first", null, holder),
  ];
}
