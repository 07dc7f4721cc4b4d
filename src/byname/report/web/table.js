// A sortable table that makes its rows only as they are asked for. Its order is in the address.

import { emptyNote, fill, h, pager } from "./dom.js";
import { folded } from "./format.js";
import { withRecords } from "./saving.js";
import { amend, state } from "./state.js";

/** A column has a `label`, a `cell(row, place)`, and maybe a `group`, a `hint` and a `kind`.
 * One with a `key` and a `sort(row)` can be sorted by. A saved table has that key and value, or
 * what the column's `fields(row, place)` gives. A column that is null is left out.
 *
 * Options: `size` rows are shown at first; `keep(row)` hides rows and leaves the others their
 * places; `records(row)` gives a row's saved records in the place of the columns' fields. */
export function dataTable(name, givenColumns, rows, options = {}) {
  const { size = 25, nothing = "Nothing under these filters.", keep = () => true } = options;
  if (!rows.some(keep)) return emptyNote(nothing);
  const columns = givenColumns.filter(Boolean);
  const holder = h("div", { "data-table": name });
  const records = options.records ?? ((row, place) => recordOf(columns, row, place));

  function draw() {
    const chosen = columns.find(({ key, sort }) => sort && key === state[`sort.${name}`]);
    const sorted = chosen ? rows.toSorted((a, b) => chosen.sort(b) - chosen.sort(a)) : rows;
    const places = [...sorted.keys()].filter((place) => keep(sorted[place]));
    const body = h("tbody");
    const render = (place) =>
      h(
        "tr",
        columns.map((c) => h(`td.${c.kind ?? "count"}`, c.cell(sorted[place], place))),
      );
    const more = pager(body, places, render, { first: size, size: 100 });
    const headings = columns.map((column) =>
      columnHeading(column, column === chosen, () => {
        amend({ [`sort.${name}`]: column.key });
        draw();
        holder.querySelector("[aria-sort] button").focus();
      }),
    );
    const head = h("thead", columnGroups(columns), h("tr", headings));
    fill(holder, h("div.sideways", h("table", head, body)), more);
    withRecords(holder, name, () => places.flatMap((place) => records(sorted[place], place)));
  }
  draw();
  return holder;
}

function recordOf(columns, row, place) {
  const fieldsOf = ({ fields, key, sort }) => fields?.(row, place) ?? (key && { [key]: sort(row) });
  return Object.assign({}, ...columns.map(fieldsOf));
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

/** Gives a search field, and the table that `draw(keep)` makes of the rows that it finds.
 * `textOf(row)` is what is searched. */
export function searchable(placeholder, textOf, draw) {
  const holder = h("div");
  function show() {
    const wanted = folded(state.search ?? "");
    const keep = (row) => !wanted || (row.searchText ??= folded(textOf(row))).includes(wanted);
    const note = wanted && h("p.paper-only", `Only the rows that match “${state.search}”.`);
    fill(holder, note, draw(keep));
  }
  function oninput(event) {
    amend({ search: event.target.value });
    show();
  }
  show();
  const field = { type: "search", placeholder, "aria-label": placeholder, value: state.search };
  return [h("input", { ...field, oninput }), holder];
}

export function meter(share, content) {
  return h("div.meter", { style: { "--share": share } }, content);
}
