// The view of one entity: its page, spellings, company, threads and quotes.

import { data, threadOf, threadTitle } from "./data.js";
import { grouped, inArticles, inComments, postsOf, raisedOnly, scope, tally } from "./counts.js";
import { doubtNotes } from "./doubts.js";
import { card, emptyNote, h } from "./dom.js";
import { TYPE_NAMES } from "./format.js";
import { commonestFirst, partnersOf } from "./pairs.js";
import { byTime, postList, threadLink } from "./post.js";
import { tile } from "./quotes.js";
import { rootKinds } from "./raised.js";
import { countColumn, countFigure, entityName, shareFigure } from "./ranking.js";
import { savableCard } from "./saving.js";
import { state } from "./state.js";
import { dataTable } from "./table.js";
import { extras } from "./text.js";
import { threadFields } from "./threads.js";
import { timelineCard } from "./timeline.js";
import { pairTable } from "./together.js";

const SIDE_ROWS = 8;

export function entityView() {
  const entity = data.entityById.get(state.entity);
  if (!entity) return emptyNote("The project has no such entity, or no longer.");
  const row = scope.byEntity.get(entity);
  const heading = h("div", h("h1", entity.label), entityFacts(entity));
  if (!row) return [heading, emptyNote("It has no counted mention under these filters.")];
  const series = [
    { label: "In comments", list: inComments(row.list), fields: { role: "comment" } },
    data.hasArticles && {
      label: "In articles",
      list: inArticles(row.list),
      fields: { role: "article" },
    },
  ].filter(Boolean);
  const partners = commonestFirst([...partnersOf(row).values()].filter(({ b }) => scope.admits(b)));
  return [
    h("div.heading", heading, entityTotals(row)),
    doubtNotes([row]),
    timelineCard("Mentions over time", series),
    h(
      "div.columns.wide-left",
      card(
        "Quotes",
        null,
        postList(byTime(postsOf(row.list)), { lit: new Set(row.list), size: 12 }),
      ),
      h(
        "div.stack",
        savableCard("Spellings", null, spellingTable(row)),
        savableCard(
          "Named with",
          null,
          pairTable(partners, { size: SIDE_ROWS, names: ({ b }) => entityName(b) }),
        ),
        savableCard("Threads", null, entityThreads(row)),
      ),
    ),
  ];
}

export function entityFacts(entity) {
  const { type, title, wiki, qid, id } = entity;
  const outside = (href, text) => h("a", { href, target: "_blank", rel: "noreferrer" }, text);
  const page =
    title &&
    /^[a-z-]+$/.test(wiki) &&
    `https://${wiki}.wikipedia.org/wiki/${encodeURIComponent(title.replaceAll(" ", "_"))}`;
  return h(
    "p.facts",
    h("span.tag", { "data-type": type }, TYPE_NAMES[type]),
    page ? outside(page, `${title} on Wikipedia`) : h("span", "No Wikipedia page"),
    qid && outside(`https://www.wikidata.org/wiki/${encodeURIComponent(qid)}`, "Wikidata"),
    h("code", { title: "Its id in exports and corrections" }, id),
    extras.besideEntity(entity),
  );
}

function entityTotals(row) {
  const raised = (root) => {
    const subject = `${row.entity.label}, not in the ${root}`;
    const figure = countFigure({ ...tally(raisedOnly(row.list, root)), subject }, "comments");
    return tile(root === "article" ? "unprompted" : "not in the headline", figure);
  };
  return h(
    "div.tiles",
    tile("mentions", countFigure(row, "mentions")),
    data.hasArticles && tile("articles", countFigure(row, "articles")),
    tile("comments", countFigure(row, "comments")),
    data.hasAuthors && tile("commenters", countFigure(row, "authors")),
    tile("of comments", shareFigure(row)),
    rootKinds().map(raised),
  );
}

/** A tally for each group of a row's mentions, the largest first. */
function breakdown(row, keyOf, describe) {
  const rows = Array.from(grouped(row.list, keyOf), ([key, list]) => ({
    ...tally(list),
    key,
    subject: `${row.entity.label} ${describe(key)}`,
  }));
  return rows.sort((a, b) => b.mentions - a.mentions);
}

function spellingTable(row) {
  const rows = breakdown(
    row,
    (mention) => data.mentions.spelling[mention],
    (key) => `as “${key}”`,
  );
  const columns = [
    {
      label: "As typed",
      kind: "subject",
      cell: ({ key }) => key,
      fields: ({ key }) => ({ spelling: key }),
    },
    countColumn("mentions"),
  ];
  return dataTable("spellings", columns, rows, { size: SIDE_ROWS });
}

function entityThreads(row) {
  const rows = breakdown(
    row,
    (m) => threadOf(data.mentions.post[m]),
    (key) => `in “${threadTitle(key)}”`,
  );
  const cell = ({ key }) =>
    h("a", { href: threadLink(key, { entity: row.entity.id }) }, threadTitle(key));
  const columns = [
    { label: "Article", kind: "subject", cell, fields: ({ key }) => threadFields(key) },
    countColumn("mentions"),
  ];
  return dataTable("entity-threads", columns, rows, { size: SIDE_ROWS });
}
