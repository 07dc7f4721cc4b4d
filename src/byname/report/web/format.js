// Numbers, times and types in words. All times are UTC, as in the exports.

export const TYPES = { PER: "People", ORG: "Organisations", LOC: "Places", MISC: "Other" };
export const TYPE_NAMES = { PER: "Person", ORG: "Organisation", LOC: "Place", MISC: "Other" };

const wholeNumbers = new Intl.NumberFormat("en");

export function number(value) {
  return wholeNumbers.format(value);
}

export function counted(value, noun) {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function percent(share) {
  return share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;
}

export function dateFormat(options) {
  const format = new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...options });
  return (seconds) => format.format(seconds * 1000);
}

export const formatDay = dateFormat({ dateStyle: "medium" });
export const formatMoment = dateFormat({ dateStyle: "medium", timeStyle: "short" });

export function isoDay(seconds) {
  return new Date(seconds * 1000).toISOString().slice(0, 10);
}

export function isoTime(seconds) {
  return new Date(seconds * 1000).toISOString().replace(".000", "");
}

/** A spelling without letter case or diacritics, for searching. */
export function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}
