// Hours, days, weeks from Monday, months and years, each numbered from 1970.

import { data } from "./data.js";
import { grouped, scope } from "./counts.js";
import { dateFormat, formatDay, formatMoment } from "./format.js";

const COMFORTABLE_BARS = 75;
const MOST_BARS = 400;
const FEWEST_BARS = 6;
const POSTS_A_BAR = 5; // with fewer, a longer period shows more

const dayAndMonth = dateFormat({ day: "numeric", month: "short" });
const monthAndYear = dateFormat({ month: "short", year: "numeric" });
const yearAlone = dateFormat({ year: "numeric" });
const dayAndHour = dateFormat({
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

function evenPeriod(seconds, offset, tick, label) {
  const at = (time) => Math.floor((time - offset) / seconds);
  return { at, start: (place) => place * seconds + offset, tick, label };
}

function calendarPeriod(months, label) {
  const at = (time) => {
    const date = new Date(time * 1000);
    return Math.floor(((date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth()) / months);
  };
  return { at, start: (place) => Date.UTC(1970, place * months) / 1000, tick: label, label };
}

const PERIODS = {
  hour: evenPeriod(3600, 0, dayAndHour, formatMoment),
  day: evenPeriod(86400, 0, dayAndMonth, formatDay),
  week: evenPeriod(7 * 86400, 4 * 86400, dayAndMonth, (time) => `week of ${formatDay(time)}`),
  month: calendarPeriod(1, monthAndYear),
  year: calendarPeriod(12, yearAlone),
};

/** The time axis under the filters: in the wanted period if that fits, else in the best one. */
export function timeAxis(wanted) {
  const [earliest, latest] = scope.busySpan;
  const bars = (name) => PERIODS[name].at(latest) - PERIODS[name].at(earliest) + 1;
  const choices = Object.keys(PERIODS).filter((name) => name === "year" || bars(name) <= MOST_BARS);
  const comfortable = choices.filter((name) => name === "year" || bars(name) <= COMFORTABLE_BARS);
  const best =
    comfortable.find(
      (name, place) =>
        bars(name) * POSTS_A_BAR <= scope.posts.length ||
        bars(comfortable[place + 1] ?? name) < FEWEST_BARS,
    ) ?? "year";
  const name = choices.includes(wanted) ? wanted : best;
  const period = PERIODS[name];
  const first = period.at(earliest);
  const size = bars(name);
  const barOf = (mention) => {
    const bar = period.at(data.posts.time[data.mentions.post[mention]]) - first;
    return bar >= 0 && bar < size ? bar : null;
  };
  return {
    name,
    choices,
    size,
    tick: (bar) => period.tick(period.start(first + bar)),
    label: (bar) => period.label(period.start(first + bar)),
    /** Mentions by bar. Those without a time, or off the axis, come under null. */
    spread: (list) => grouped(list, barOf),
  };
}
