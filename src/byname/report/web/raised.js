// The view of whom commenters bring up that the article, or at least its headline, did not.

import { data, threadOf } from "./data.js";
import { grouped, inComments, postsOf, raisedOnly, ranked, scope } from "./counts.js";
import { emptyNote, h } from "./dom.js";
import { counted, percent } from "./format.js";
import { figure } from "./quotes.js";
import { countColumn, nameColumn } from "./ranking.js";
import { savableCard } from "./saving.js";
import { dataTable, meter } from "./table.js";

const ONLY_HEADLINES =
  "The project has only the headlines of these threads. Their articles may well name the same.";

/** What the threads under the filters have above their comments: "article", "headline" or both.
 * The one with most threads comes first. */
export function rootKinds() {
  const threads = grouped(scope.threads, (thread) => thread.root);
  return ["article", "headline"]
    .filter((root) => threads.has(root))
    .sort((a, b) => threads.get(b).length - threads.get(a).length);
}

/** The entities that comments name and their thread's `root` does not. */
export function raisedRows(root) {
  const rows = ranked(raisedOnly(scope.mentions, root)).sort((a, b) => b.comments - a.comments);
  for (const row of rows) row.subject = `${row.entity.label}, not in the ${root}`;
  return rows;
}

export function raisedTable(root, rows, keys, ...more) {
  const columns = [nameColumn, ...keys.map((key) => countColumn(key)), ...more];
  const nothing = `The commenters name nobody that their ${root} does not.`;
  return dataTable("raised", columns, rows, { nothing });
}

function raisedCard(root) {
  const isUnderRoot = (post) => threadOf(post).root === root;
  const commentsOn = ({ entity }) =>
    postsOf(inComments(scope.byEntity.get(entity).list)).filter(isUnderRoot).length;
  const shareOf = (row) => (row.share ??= row.comments / commentsOn(row));
  const share = {
    label: "Of its comments",
    hint: `Of the comments that name it in such threads, the share whose ${root} does not`,
    key: "share_of_its_comments",
    sort: shareOf,
    cell: (row) =>
      meter(
        shareOf(row),
        figure(row.comments, row.subject, () => row.list, percent(shareOf(row))),
      ),
  };
  return savableCard(
    `Not in the ${root}`,
    null,
    root === "headline" && h("p.remark", ONLY_HEADLINES),
    raisedTable(root, raisedRows(root), ["comments", "mentions", "authors", "threads"], share),
  );
}

export function raisedView() {
  const roots = rootKinds();
  const bare = scope.threads.filter((thread) => !thread.root).length;
  const nothing = data.hasArticles
    ? "No thread under these filters has an article or a headline."
    : "This project has no articles to compare the comments with.";
  return [
    h("h1", "Brought up by commenters"),
    h(
      "p.lead",
      `Names in comments that their thread’s ${roots.join(" or ") || "article"} does not have.`,
      bare > 0 && ` Left out: ${counted(bare, "thread")} with neither an article nor a headline.`,
    ),
    roots.length ? roots.map(raisedCard) : emptyNote(nothing),
  ];
}
