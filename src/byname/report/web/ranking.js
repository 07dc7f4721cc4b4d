// Entities and their counts, as columns that several views share.

import { data } from "./data.js";
import { inArticles, inComments, scope } from "./counts.js";
import { doubtFlag, doubtsOf } from "./doubts.js";
import { h } from "./dom.js";
import { TYPE_NAMES, percent } from "./format.js";
import { figure } from "./quotes.js";
import { dataTable, meter } from "./table.js";
import { entityLink } from "./text.js";
import { sparkline } from "./timeline.js";

const COUNTS = {
  mentions: ["Mentions", "mentions", (list) => list],
  commentMentions: ["Mentions", "mentions in comments", inComments],
  comments: ["Comments", "comments", inComments],
  authors: [
    "Authors",
    "distinct commenters",
    (list) => ({ mentions: inComments(list), byAuthor: true }),
  ],
  articleMentions: ["Mentions", "mentions in articles", inArticles],
  articles: ["Articles", "articles", inArticles],
  threads: ["Threads", "threads", (list) => list],
};

export function entityName(entity, href = entityLink(entity)) {
  const title = `${TYPE_NAMES[entity.type]}${entity.title ? "" : " without a page"}`;
  const name = entity.label.startsWith(entity.name) ? entity.name : entity.label;
  const particulars = entity.label.slice(name.length);
  const attributes = { href, title, "data-type": entity.type };
  return h(
    entity.title ? "a.entity" : "a.entity.local",
    attributes,
    name,
    particulars && h("small", particulars),
  );
}

/** One of a tally's counts. The row's `subject` or entity says what is counted. */
export function countFigure(row, key) {
  const [, noun, evidence] = COUNTS[key];
  return figure(row[key], `${row.subject ?? row.entity.label}: ${noun}`, () => evidence(row.list));
}

export function shareFigure(row) {
  const share = percent(row.comments / scope.comments.length);
  return figure(
    row.comments,
    `${row.entity.label}: ${share} of comments`,
    () => inComments(row.list),
    share,
  );
}

/** The column of one of a tally's counts. Null where the project has nothing of that kind. */
export function countColumn(key, group) {
  if (key === "authors" ? !data.hasAuthors : key.startsWith("article") && !data.hasArticles)
    return null;
  return {
    label: COUNTS[key][0],
    group,
    key: key.replace("Mentions", "_mentions"),
    sort: (row) => row[key],
    cell: (row) => countFigure(row, key),
  };
}

export const entityFields = ({ id, name, label, type }) => ({ entity: id, name, label, type });

export const nameColumn = {
  label: "Name",
  kind: "subject",
  cell: (row) => entityName(row.entity),
  fields: (row) => entityFields(row.entity),
};

/** The ranking. Rows that `keep` hides leave the others their ranks. */
export function rankingTable(keep) {
  const most = scope.ranking.reduce((top, row) => Math.max(top, row.comments), 1);
  const allComments = scope.comments.length;
  const columns = [
    {
      label: "",
      kind: "place",
      cell: (_, place) => place + 1,
      fields: (_, place) => ({ rank: place + 1 }),
    },
    { ...nameColumn, cell: (row) => [entityName(row.entity), doubtFlag(row)] },
    countColumn("mentions"),
    data.hasArticles && countColumn("commentMentions", "In comments"),
    ...["comments", "authors"].map((key) => countColumn(key, "In comments")),
    {
      label: "Share",
      group: "In comments",
      hint: "The share of all comments that name it",
      key: "share",
      sort: (row) => row.comments,
      cell: (row) => meter(row.comments / most, shareFigure(row)),
      fields: (row) => ({
        share: row.comments / Math.max(allComments, 1),
        all_comments: allComments,
        doubts: doubtsOf(row)
          .map(({ kind }) => kind)
          .join(" | "),
      }),
    },
    ...["articleMentions", "articles"].map((key) => countColumn(key, "In articles")),
    scope.span && { label: "Over time", kind: "trend", cell: (row) => sparkline(row.list) },
  ];
  return dataTable("ranking", columns, scope.ranking, {
    size: 15,
    nothing: "No names found.",
    keep,
  });
}

/** What a search of the ranking looks through: a row's name, id and spellings. */
export function searchedText(row) {
  const spellings = new Set(row.list.map((mention) => data.mentions.spelling[mention]));
  return [row.entity.label, row.entity.id, ...spellings].join("\n");
}
