// The bar of filters: type, thread, time and the posts' columns.

import { data, range, threadTitle } from "./data.js";
import { OPERATORS, allColumns } from "./columns.js";
import { scope, timeSpan } from "./counts.js";
import { fill, h, picker } from "./dom.js";
import { TYPES, counted, isoDay } from "./format.js";
import { change, clearFilters, isFiltered, state } from "./state.js";

const LISTED_THREADS = 1000; // the busiest; the list of threads can filter on any
const LISTED_VALUES = 1000;
const LISTED_NUMBERS = 12; // a column with more is filtered by a bound

/** Gives the bar, and a function that makes it show the state without taking its focus. */
export function filterBar() {
  const controls = [typeFilter(), threadFilter(), dayFilter(), columnFilter()].filter(Boolean);
  const clear = h("button.link", { onclick: clearFilters }, "Clear filters");
  const note = h("span.note");
  const onPaper = h("p.paper-only");
  function show() {
    for (const [, showControl] of controls) showControl();
    clear.hidden = !isFiltered();
    const undated =
      scope.undated > 0 && `Left out: ${counted(scope.undated, "post")} without a time.`;
    fill(note, undated);
    fill(onPaper, isFiltered() && `Filters: ${scope.words.join(" · ")}. `, undated);
  }
  const elements = controls.map(([element]) => element);
  return [[h("div.filters.screen-only", elements, clear, note), onPaper], show];
}

function typeFilter() {
  const buttons = Object.entries({ "": "All", ...TYPES }).map(([type, label]) =>
    h("button", { "data-type": type, onclick: () => change({ type }) }, label),
  );
  const show = () =>
    buttons.forEach((b) => (b.ariaPressed = b.dataset.type === (state.type ?? "")));
  return [h("div.segments", { role: "group", "aria-label": "Type" }, buttons), show];
}

function threadFilter() {
  const busiest = data.threads.toSorted((a, b) => b.stop - b.first - (a.stop - a.first));
  const listed = busiest.slice(0, LISTED_THREADS).map((thread) => [thread.id, threadTitle(thread)]);
  const select = picker("Thread", [["", "All threads"], ...listed], "", (thread) =>
    change({ thread }),
  );
  function show() {
    const value = state.thread ?? "";
    select.value = value;
    if (select.selectedIndex >= 0) return;
    const thread = data.threadById.get(value);
    const label = thread ? threadTitle(thread) : "Unknown thread";
    select.appendChild(h("option", { value }, label)).selected = true;
  }
  return [select, show];
}

function dayFilter() {
  const [min, max] = timeSpan(range(0, data.posts.count))?.map(isoDay) ?? [];
  if (!min) return null;
  const inputs = ["from", "to"].map((name) => {
    let edit = Math.random();
    // While a year is typed, the field passes through 0002, 0020 and 0202.
    const onchange = ({ target: { value } }) =>
      value.startsWith("0") || change({ [name]: value }, edit);
    return h("input", { type: "date", name, min, max, onchange, onblur: () => edit++ });
  });
  function show() {
    for (const input of inputs) {
      const day = state[input.name] ?? "";
      if (input.value !== day) input.value = day;
    }
  }
  return [h("div.days", h("label", "From", inputs[0]), h("label", "to", inputs[1])), show];
}

/** A list of columns. Choosing one asks for a value, and each condition becomes a chip. */
function columnFilter() {
  const columns = allColumns().filter(
    ({ builtIn, numeric, values }) =>
      builtIn !== "thread" && values.length > 0 && (numeric || values.length <= LISTED_VALUES),
  );
  const [editor, chips] = [h("span.condition"), h("span.chips")];
  const names = columns.map(({ name }, at) => [at, name]);
  const select = picker("Filter by column", [["", "Filter by column…"], ...names], "", (at) =>
    fill(editor, at && conditionEditor(columns[at], add)),
  );
  select.hidden = !columns.length;
  function setConditions(where) {
    change({ where });
    select.focus();
  }
  function add(text) {
    setConditions([...new Set([...state.where, text])]);
  }
  function chip({ text, words }) {
    const onclick = () => setConditions(state.where.filter((other) => other !== text));
    return h("button.chip", { onclick, "aria-label": `Remove the filter: ${words}` }, words);
  }
  function show() {
    select.value = "";
    fill(editor);
    fill(chips, scope.conditions.map(chip));
  }
  return [[select, editor, chips], show];
}

function conditionEditor(column, add) {
  const isBound = column.numeric && column.values.length > LISTED_NUMBERS;
  const operators = Object.entries(OPERATORS).slice(isBound ? 2 : 0, column.numeric ? 4 : 2);
  const operator = picker("Comparison", operators);
  const values = isBound ? [] : column.values.map((value, at) => [value, column.label(at + 1)]);
  const value = isBound
    ? h("input", { type: "number", step: "any", "aria-label": "Value", value: column.values[0] })
    : picker("Value", [...values, ["", "(empty)"]]);
  const onclick = () => add(column.name + operator.value + value.value);
  value.addEventListener("keydown", ({ key }) => isBound && key === "Enter" && onclick());
  return [operator, value, h("button.link", { onclick }, "Apply")];
}
