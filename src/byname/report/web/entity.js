// The view of one entity: its page, spellings, company, threads and quotes.

import { data, threadOf, threadTitle } from "./data.js";
import { grouped, inArticles, inComments, postsOf, raisedOnly, scope, tally } from "./counts.js";
import { card, emptyNote, h } from "./dom.js";
import { TYPE_NAMES } from "./format.js";
import { commonestFirst, partnersOf } from "./pairs.js";
import { byTime, postList, threadLink } from "./post.js";
import { tile } from "./quotes.js";
import { countColumn, countFigure, entityName, shareFigure } from "./ranking.js";
import { state } from "./state.js";
import { dataTable } from "./table.js";
import { extras } from "./text.js";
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
    { label: "In comments", list: inComments(row.list) },
    { label: "In articles", list: inArticles(row.list) },
  ];
  const partners = commonestFirst([...partnersOf(row).values()].filter(({ b }) => scope.admits(b)));
  return [
    h("div.heading", heading, entityTotals(row)),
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
        card("Spellings", null, spellingTable(row)),
        card(
          "Named with",
          null,
          pairTable(partners, { size: SIDE_ROWS, names: ({ b }) => entityName(b) }),
        ),
        card("Threads", null, entityThreads(row)),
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
  const raised = { ...tally(raisedOnly(row.list)), subject: `${row.entity.label}, brought up` };
  return h(
    "div.tiles",
    tile("mentions", countFigure(row, "mentions")),
    tile("articles", countFigure(row, "articles")),
    tile("comments", countFigure(row, "comments")),
    tile("commenters", countFigure(row, "authors")),
    tile("of comments", shareFigure(row)),
    tile("unprompted", countFigure(raised, "comments")),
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
    { label: "As typed", kind: "subject", cell: ({ key }) => key },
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
  const columns = [{ label: "Article", kind: "subject", cell }, countColumn("mentions")];
  return dataTable("entity-threads", columns, rows, { size: SIDE_ROWS });
}
