// Hours, days, weeks from Monday, months and years, each numbered from 1970.

import { data, range } from "./data.js";
import { grouped, scope } from "./counts.js";
import { dateFormat, formatDay, formatMoment, isoDay, isoTime } from "./format.js";

const COMFORTABLE_BARS = 75;
const MOST_BARS = 800;
const FEWEST_BARS = 6;
const POSTS_A_BAR = 5; // with fewer, a longer period shows more

const MOST_BREAKS = 4;
const BREAK_FACTOR = 4; // a time without posts is cut out if it is so many times the rest
const SHORTEST_BREAK = 30 * 86400;

const dayAndMonth = dateFormat({ day: "numeric", month: "short" });
const monthAndYear = dateFormat({ month: "short", year: "numeric" });
const yearAlone = dateFormat({ year: "numeric" });
const dayAndHour = dateFormat({
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

function evenPeriod(seconds, offset, formats) {
  const at = (time) => Math.floor((time - offset) / seconds);
  const days = { tick: dayAndMonth, fullTick: formatDay, label: formatDay, iso: isoDay };
  return { at, start: (place) => place * seconds + offset, ...days, ...formats };
}

function calendarPeriod(months, label) {
  const at = (time) => {
    const date = new Date(time * 1000);
    return Math.floor(((date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth()) / months);
  };
  const start = (place) => Date.UTC(1970, place * months) / 1000;
  return { at, start, tick: label, fullTick: label, label, iso: isoDay };
}

const PERIODS = {
  hour: evenPeriod(3600, 0, {
    tick: dayAndHour,
    fullTick: formatMoment,
    label: formatMoment,
    iso: isoTime,
  }),
  day: evenPeriod(86400, 0),
  week: evenPeriod(7 * 86400, 4 * 86400, { label: (time) => `week of ${formatDay(time)}` }),
  month: calendarPeriod(1, monthAndYear),
  year: calendarPeriod(12, yearAlone),
};

/** The spans of time that hold all posts: one, unless a stray date would squeeze the rest. */
function timeSpans() {
  const times = Float64Array.from(scope.posts, (post) => data.posts.time[post])
    .filter(Number.isFinite)
    .sort();
  const gapBefore = (at) => times[at] - times[at - 1];
  const breaks = range(1, times.length)
    .filter((at) => gapBefore(at) >= SHORTEST_BREAK)
    .sort((a, b) => gapBefore(b) - gapBefore(a))
    .slice(0, MOST_BREAKS);
  const rest = () => breaks.reduce((left, at) => left - gapBefore(at), times.at(-1) - times[0]);
  while (breaks.length && gapBefore(breaks.at(-1)) <= BREAK_FACTOR * rest()) breaks.pop();
  const firsts = [0, ...breaks.sort((a, b) => a - b)];
  return firsts.map((first, at) => [times[first], times[(firsts[at + 1] ?? times.length) - 1]]);
}

/** The number of each bar's period, and null for a break. */
function periodsOnAxis(period) {
  const spans = scope.spans.map((span) => span.map(period.at));
  return spans.flatMap(([first, last], at) => {
    const next = at ? spans[at - 1][1] + 1 : first;
    return first - next > 1 ? [null, ...range(first, last + 1)] : range(next, last + 1);
  });
}

function choosePeriod(wanted) {
  const bars = (name) =>
    scope.spans.reduce((sum, [a, b]) => sum + PERIODS[name].at(b) - PERIODS[name].at(a) + 1, 0);
  const choices = Object.keys(PERIODS).filter((name) => name === "year" || bars(name) <= MOST_BARS);
  const comfortable = choices.filter((name) => name === "year" || bars(name) <= COMFORTABLE_BARS);
  const best =
    comfortable.find(
      (name, place) =>
        bars(name) * POSTS_A_BAR <= scope.posts.length ||
        bars(comfortable[place + 1] ?? name) < FEWEST_BARS,
    ) ?? "year";
  return [choices.includes(wanted) ? wanted : best, choices];
}

/** The time axis under the filters: in the wanted period if that fits, else in the best one.
 * Every post with a time is on it. */
export function timeAxis(wanted) {
  scope.spans ??= timeSpans();
  const [name, choices] = choosePeriod(wanted);
  const period = PERIODS[name];
  const periods = periodsOnAxis(period);
  const bars = new Map(periods.map((place, bar) => [place, bar]));
  const barOf = (post) => bars.get(period.at(data.posts.time[post])) ?? null;
  const start = (bar) => period.start(periods[bar]);
  const isOneYear = yearAlone(start(0)) === yearAlone(scope.span[1]);
  return {
    name,
    choices,
    size: periods.length,
    barOf,
    isBreak: (bar) => periods[bar] === null,
    tick: (bar, isFirst) => (isOneYear && !isFirst ? period.tick : period.fullTick)(start(bar)),
    label: (bar) => period.label(start(bar)),
    iso: (bar) => period.iso(start(bar)),
    /** Mentions by bar. Those without a time come under null. */
    spread: (list) => grouped(list, (mention) => barOf(data.mentions.post[mention])),
  };
}
