// The view of who is named together.

import { inArticles, inComments, scope } from "./counts.js";
import { card, h } from "./dom.js";
import { mentionsOfPair, partnersOf, topPairs } from "./pairs.js";
import { figure } from "./quotes.js";
import { entityName } from "./ranking.js";
import { dataTable } from "./table.js";

const LISTED_PAIRS = 200;
const GRID_SIZE = 12;

function pairFigure(pair, kind) {
  const within = kind === "comments" ? inComments : inArticles;
  const title = `${pair.a.label} and ${pair.b.label}: ${kind}`;
  return figure(pair[kind], title, () => within(mentionsOfPair(pair)));
}

const bothNames = ({ a, b }) => h("div.pair", entityName(a), entityName(b));

export function pairTable(pairs, { size, names = bothNames } = {}) {
  const amount = (label, kind) => ({
    label,
    sort: (pair) => pair[kind],
    cell: (pair) => pairFigure(pair, kind),
  });
  const columns = [
    { label: "Names", kind: "subject", cell: names },
    amount("Comments", "comments"),
    amount("Articles", "articles"),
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
  return h("div.sideways", h("table.grid", h("thead", head), h("tbody", body)));
}

export function togetherView() {
  return [
    h("h1", "Named together"),
    h("p.lead", "Two names are together when one comment or article has both."),
    h(
      "div.columns.wide-left",
      scope.ranking.length > 1 && card("Comments shared by the most mentioned", null, pairGrid()),
      card("Commonest pairs", null, pairTable(topPairs(LISTED_PAIRS), { size: 12 })),
    ),
  ];
}
