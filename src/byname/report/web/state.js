// What is shown lives in the address, so Back works and any view can be bookmarked.

const FILTERS = ["type", "thread", "from", "to", "where"];
const CARRIED = [...FILTERS, "period"]; // from one view to the next

/** The address's fields. Each is a string, but `where`, which is a list of conditions. */
export const state = {};

export function readState() {
  const fields = new URLSearchParams(location.hash.slice(1));
  for (const key of Object.keys(state)) delete state[key];
  Object.assign(state, Object.fromEntries(fields), { where: fields.getAll("where") });
}

/** The address of a view, under the present filters unless it names others. */
export function linkTo(view) {
  const carried = Object.fromEntries(CARRIED.map((key) => [key, state[key]]));
  const fields = Object.entries({ ...carried, ...view }).flatMap(([key, given]) =>
    [given].flat().map((value) => [key, value]),
  );
  return `#${new URLSearchParams(fields.filter(([, value]) => value))}`;
}

/** Shows the view with other fields. Changes with the same `edit` share one history entry. */
export function change(fields, edit) {
  const address = linkTo({ ...state, ...fields });
  if (address === linkTo(state)) return;
  if (edit && history.state?.edit === edit) history.replaceState(history.state, "", address);
  else history.pushState({ edit }, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Writes fields into the address, without a history entry and without drawing anything. */
export function amend(fields) {
  history.replaceState(history.state, "", linkTo(Object.assign(state, fields)));
}

/** A key that is the same whenever the reader comes back to this history entry. */
export function historyKey() {
  if (!history.state?.key) history.replaceState({ ...history.state, key: Math.random() }, "");
  return history.state.key;
}

/** A string that differs when the filters do. */
export const filterKey = () => JSON.stringify(FILTERS.map((key) => state[key]));

export const isFiltered = () => FILTERS.some((key) => state[key]?.length);

export function clearFilters() {
  change(Object.fromEntries(FILTERS.map((key) => [key, null])));
}
