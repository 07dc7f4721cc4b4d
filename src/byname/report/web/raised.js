// The view of whom commenters bring up that the article did not.

import { data } from "./data.js";
import { raisedOnly, ranked, scope } from "./counts.js";
import { card, h } from "./dom.js";
import { counted, percent } from "./format.js";
import { figure } from "./quotes.js";
import { countColumn, nameColumn } from "./ranking.js";
import { dataTable, meter } from "./table.js";

export function raisedRows() {
  const rows = ranked(raisedOnly(scope.mentions)).sort((a, b) => b.comments - a.comments);
  for (const row of rows) row.subject = `${row.entity.label}, brought up`;
  return rows;
}

export function raisedTable(rows, keys, ...more) {
  const nothing = data.threads.some((thread) => thread.title)
    ? "The commenters name nobody that their article does not."
    : "This project has no articles to compare the comments with.";
  return dataTable("raised", [nameColumn, ...keys.map((key) => countColumn(key)), ...more], rows, {
    nothing,
  });
}

export function raisedView() {
  const shareOf = (row) => row.comments / scope.byEntity.get(row.entity).comments;
  const unprompted = {
    label: "Of its comments",
    hint: "The share of the comments naming it that the article did not prompt",
    sort: shareOf,
    cell: (row) =>
      meter(
        shareOf(row),
        figure(row.comments, row.subject, () => row.list, percent(shareOf(row))),
      ),
  };
  const bare = data.threads.filter((thread) => !thread.title).length;
  return [
    h("h1", "Brought up by commenters"),
    h(
      "p.lead",
      "Names in comments under an article that does not have them.",
      bare > 0 && ` Left out: ${counted(bare, "thread")} without an article.`,
    ),
    card(
      "Not in the article",
      null,
      raisedTable(raisedRows(), ["comments", "mentions", "authors", "threads"], unprompted),
    ),
  ];
}
