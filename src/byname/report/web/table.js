// A sortable table that makes its rows only as they are asked for.

import { emptyNote, fill, h, pager } from "./dom.js";

const chosenOrders = new Map(); // by table, so that an order outlives a change of filter

/** A column has a `label`, a `cell(row, place)`, and maybe a `sort(row)`, `group`, `hint`, `kind`. */
export function dataTable(
  name,
  columns,
  rows,
  { size = 25, nothing = "Nothing under these filters." } = {},
) {
  if (!rows.length) return emptyNote(nothing);
  const holder = h("div", { "data-table": name });
  function draw() {
    const chosen = columns[chosenOrders.get(name)];
    const sorted = chosen?.sort ? rows.toSorted((a, b) => chosen.sort(b) - chosen.sort(a)) : rows;
    const body = h("tbody");
    const render = (row, place) =>
      h(
        "tr",
        columns.map((c) => h(`td.${c.kind ?? "count"}`, c.cell(row, place))),
      );
    const more = pager(body, sorted, render, { first: size, size: 100 });
    const headings = columns.map((column, place) =>
      columnHeading(column, column === chosen, () => {
        chosenOrders.set(name, place);
        draw();
        holder.querySelector("[aria-sort] button").focus();
      }),
    );
    const head = h("thead", columnGroups(columns), h("tr", headings));
    fill(holder, h("div.sideways", h("table", head, body)), more);
  }
  draw();
  return holder;
}

function columnHeading({ label, hint, sort, kind = "count" }, chosen, onclick) {
  const attributes = { scope: "col", title: hint, "aria-sort": chosen ? "descending" : null };
  return h(`th.${kind}`, attributes, sort ? h("button", { onclick }, label) : label);
}

function columnGroups(columns) {
  if (!columns.some((column) => column.group)) return null;
  const cells = [];
  columns.forEach(({ group, kind }, place) => {
    if (group && group === columns[place - 1]?.group) cells.at(-1).colSpan++;
    else cells.push(group ? h("th.group", h("span", group)) : h(`td.${kind ?? "count"}`));
  });
  return h("tr", cells);
}

/** A table with a search field that narrows it. Gives the field and the table. */
export function searchable(placeholder, draw) {
  const holder = h("div", draw(""));
  const oninput = (event) => fill(holder, draw(event.target.value));
  return [h("input", { type: "search", placeholder, "aria-label": placeholder, oninput }), holder];
}

export function meter(share, content) {
  return h("div.meter", { style: { "--share": share } }, content);
}
