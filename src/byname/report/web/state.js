// What is shown lives in the address, so Back works and any view can be bookmarked.

const FILTERS = ["type", "thread", "from", "to"];

export const state = {};

export function readState() {
  for (const key of Object.keys(state)) delete state[key];
  Object.assign(state, Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
}

/** The address of a view, under the present filters unless it names others. */
export function linkTo(view) {
  const filters = Object.fromEntries(FILTERS.map((key) => [key, state[key]]));
  const fields = Object.entries({ ...filters, ...view }).filter(([, value]) => value);
  return `#${new URLSearchParams(fields)}`;
}

export function change(fields) {
  location.hash = linkTo({ ...state, ...fields });
}

export function isFiltered() {
  return FILTERS.some((key) => state[key]);
}

export function clearFilters() {
  change(Object.fromEntries(FILTERS.map((key) => [key, null])));
}
