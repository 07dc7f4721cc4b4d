// The view of who is named together.

import { data } from "./data.js";
import { inArticles, inComments, scope } from "./counts.js";
import { h } from "./dom.js";
import { counted } from "./format.js";
import { listPosts, mentionsOfPair, partnersOf, topPairs } from "./pairs.js";
import { figure } from "./quotes.js";
import { entityName } from "./ranking.js";
import { savableCard, withRecords } from "./saving.js";
import { dataTable } from "./table.js";

const LISTED_PAIRS = 200;
const GRID_SIZE = 12;

function pairFigure(pair, kind) {
  const within = kind === "comments" ? inComments : inArticles;
  const title = `${pair.a.label} and ${pair.b.label}: ${kind}`;
  return figure(pair[kind], title, () => within(mentionsOfPair(pair)));
}

const bothNames = ({ a, b }) => h("div.pair", entityName(a), entityName(b));
const pairFields = ({ a, b }) => ({
  entity_a: a.id,
  name_a: a.name,
  entity_b: b.id,
  name_b: b.name,
});

export function pairTable(pairs, { size, names = bothNames } = {}) {
  const amount = (label, kind) => ({
    label,
    key: kind,
    sort: (pair) => pair[kind],
    cell: (pair) => pairFigure(pair, kind),
  });
  const columns = [
    { label: "Names", kind: "subject", cell: names, fields: pairFields },
    amount("Comments", "comments"),
    data.hasArticles && amount("Articles", "articles"),
  ];
  return dataTable("pairs", columns, pairs, {
    size,
    nothing: "No post names two of these together.",
  });
}

function pairGrid() {
  const rows = scope.ranking.slice(0, GRID_SIZE);
  const cells = rows
    .map(partnersOf)
    .map((partners) => rows.map(({ entity }) => partners.get(entity)));
  const most = Math.max(1, ...cells.flat().map((pair) => pair?.comments ?? 0));
  const cell = (pair) => {
    if (!pair?.comments) return h("td");
    const heat = Math.sqrt(pair.comments / most);
    return h(
      heat > 0.75 ? "td.hot" : "td",
      { style: { "--heat": heat } },
      pairFigure(pair, "comments"),
    );
  };
  const head = h(
    "tr",
    h("td"),
    rows.map(({ entity }) => h("th", { scope: "col" }, h("span", entity.label))),
  );
  const body = rows.map(({ entity }, place) =>
    h("tr", h("th", { scope: "row" }, entityName(entity)), cells[place].map(cell)),
  );
  const records = () =>
    rows.flatMap(({ entity: a }, row) =>
      rows.flatMap(({ entity: b }, column) =>
        row < column
          ? { ...pairFields({ a, b }), comments: cells[row][column]?.comments ?? 0 }
          : [],
      ),
    );
  const table = h("table.grid", h("thead", head), h("tbody", body));
  return withRecords(h("div.sideways", table), "grid", records);
}

function listsLeftOut() {
  const posts = [...listPosts()];
  const note = `Left out: ${counted(posts.length, "post")} naming more than ${data.head.mostNames} entities.`;
  return posts.length > 0 && figure(posts.length, note, () => ({ posts }), note);
}

export function togetherView() {
  return [
    h("h1", "Named together"),
    h("p.lead", "Two names are together when one comment or article has both. ", listsLeftOut()),
    h(
      "div.columns.wide-left",
      scope.ranking.length > 1 &&
        savableCard("Comments shared by the most mentioned", null, pairGrid()),
      savableCard("Commonest pairs", null, pairTable(topPairs(LISTED_PAIRS), { size: 12 })),
    ),
  ];
}
