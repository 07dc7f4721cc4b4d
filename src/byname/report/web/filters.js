// The bar of filters: type, thread and time.

import { data, range, threadTitle } from "./data.js";
import { scope, timeSpan } from "./counts.js";
import { fill, h } from "./dom.js";
import { TYPES, counted, isoDay } from "./format.js";
import { change, clearFilters, isFiltered, state } from "./state.js";

const LISTED_THREADS = 1000; // the busiest; the list of threads can filter on any

/** Gives the bar, and a function that makes it show the state without taking its focus. */
export function filterBar() {
  const types = Object.entries({ "": "All", ...TYPES }).map(([type, label]) =>
    h("button", { "data-type": type, onclick: () => change({ type }) }, label),
  );
  const busiest = data.threads.toSorted((a, b) => b.stop - b.first - (a.stop - a.first));
  const option = (thread) => h("option", { value: thread.id }, threadTitle(thread).slice(0, 80));
  const picker = h("select", {
    "aria-label": "Thread",
    onchange: (e) => change({ thread: e.target.value }),
  });
  fill(
    picker,
    h("option", { value: "" }, "All threads"),
    busiest.slice(0, LISTED_THREADS).map(option),
  );
  const span = timeSpan(range(0, data.posts.count));
  const [min, max] = span?.map(isoDay) ?? [];
  const [from, to] = ["from", "to"].map((key) =>
    h("input", { type: "date", min, max, onchange: (e) => change({ [key]: e.target.value }) }),
  );
  const clear = h("button.link", { onclick: clearFilters }, "Clear filters");
  const note = h("span.note");

  function show() {
    for (const button of types) button.ariaPressed = button.dataset.type === (state.type ?? "");
    const thread = data.threadById.get(state.thread);
    picker.value = thread?.id ?? "";
    if (picker.selectedIndex < 0) picker.appendChild(option(thread)).selected = true;
    for (const [input, day] of [
      [from, state.from],
      [to, state.to],
    ]) {
      if (input !== document.activeElement) input.value = day ?? "";
    }
    clear.hidden = !isFiltered();
    fill(note, scope.undated > 0 && `Left out: ${counted(scope.undated, "post")} without a time.`);
  }

  const days = span && h("div.days", h("label", "From", from), h("label", "to", to));
  const segments = h("div.segments", { role: "group", "aria-label": "Type" }, types);
  return [h("div.filters", segments, picker, days, clear, note), show];
}
