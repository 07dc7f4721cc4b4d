// Mentions over time: stacked bars, and a small line for a table's row.

import { range } from "./data.js";
import { grouped, scope, tally } from "./counts.js";
import { fill, h, picker, svg } from "./dom.js";
import { counted, number } from "./format.js";
import { timeAxis } from "./periods.js";
import { figure, showQuotes } from "./quotes.js";
import { savableCard, withRecords } from "./saving.js";
import { change, state } from "./state.js";

const MOST_TICKS = 8;

/** A series has a `label`, a `list` of mentions, the `fields` that stand for it when it is saved,
 * and maybe an `href`. Gives nothing if no post has a time. */
export function timelineCard(title, series) {
  if (!scope.span || !series.length) return null;
  const axis = timeAxis(state.period);
  const layers = series.map((one, place) => ({
    ...one,
    bars: axis.spread(one.list),
    style: { "--colour": `var(--series-${place})` },
  }));
  const height = (bar) => layers.reduce((sum, { bars }) => sum + (bars.get(bar)?.length ?? 0), 0);
  const top = roundedUp(Math.max(1, ...range(0, axis.size).map(height)));
  const missing = layers.flatMap(({ bars }) => bars.get(null) ?? []);
  const omitted =
    missing.length > 0 &&
    figure(
      missing.length,
      "Not on the timeline",
      () => missing,
      `Not drawn: ${counted(missing.length, "mention")} without a time`,
    );
  const readout = h("p.readout", omitted);
  const bars = range(0, axis.size).map((bar) =>
    axis.isBreak(bar)
      ? h("div.bar.break", {
          title: `No posts between ${axis.label(bar - 1)} and ${axis.label(bar + 1)}`,
        })
      : stackedBar(layers, bar, axis.label(bar), top, readout),
  );
  const levels = [top, top / 2, 0].map((level) => h("div", h("span", number(level))));
  const plot = h("div.bars", { onmouseleave: () => fill(readout, omitted) }, bars);
  const legend = layers.map(({ label, href, style }) =>
    h(href ? "a.key" : "span.key", { href, style }, label),
  );
  const chart = h("div.chart", h("div.levels", levels), plot, axisTicks(axis));
  withRecords(chart, "timeline", () => timelineRecords(axis, layers));
  const units = h(
    "p.paper-only",
    `Mentions by ${axis.name}, in UTC.`,
    range(0, axis.size).some(axis.isBreak) && " A hatched bar is a long time without posts.",
  );
  return savableCard(title, periodPicker(axis), h("div.legend", legend), chart, readout, units);
}

/** A record for each period and series, as `byname export` has them. Undated posts come last. */
function timelineRecords(axis, layers) {
  const allComments = grouped(scope.comments, axis.barOf);
  const periods = range(0, axis.size).filter((bar) => !axis.isBreak(bar));
  if (layers.some(({ bars }) => bars.has(null))) periods.push(null);
  return periods.flatMap((bar) =>
    layers.map(({ fields, bars }) => {
      const { mentions, articles, comments } = tally(bars.get(bar) ?? []);
      const all = allComments.get(bar)?.length ?? 0;
      const [period, share] = [bar !== null && axis.iso(bar), comments / Math.max(all, 1)];
      return { period, ...fields, mentions, articles, comments, share, all_comments: all };
    }),
  );
}

function stackedBar(layers, bar, when, top, readout) {
  const present = layers.filter(({ bars }) => bars.has(bar));
  if (!present.length) return h("div.bar");
  const pieces = present.map(({ label, bars, style }) => {
    const onclick = (event) => {
      event.stopPropagation();
      showQuotes(`${label}, ${when}`, bars.get(bar));
    };
    return h("span", {
      onclick,
      style: { ...style, height: `${(100 * bars.get(bar).length) / top}%` },
    });
  });
  const amounts = present
    .map(({ label, bars }) => `${label} ${number(bars.get(bar).length)}`)
    .join(" · ");
  const tell = () => fill(readout, h("b", when), ` ${amounts}`);
  const onclick = () =>
    showQuotes(
      when,
      present.flatMap(({ bars }) => bars.get(bar)),
    );
  return h(
    "button.bar",
    { "aria-label": `${when}: ${amounts}`, onclick, onmouseenter: tell, onfocus: tell },
    pieces,
  );
}

/** Evenly spaced labels. Where the axis is broken, each piece gets one if there is room. */
function axisTicks(axis) {
  const step = Math.ceil(axis.size / (axis.name === "hour" ? MOST_TICKS - 2 : MOST_TICKS));
  const all = range(0, axis.size).filter((bar) => !axis.isBreak(bar));
  const firsts = all.length < axis.size ? all.filter((bar) => !bar || axis.isBreak(bar - 1)) : [];
  const bars = [];
  for (const bar of [...firsts, ...all.slice(Math.floor(step / 2))]) {
    if (bars.every((other) => Math.abs(other - bar) >= step)) bars.push(bar);
  }
  bars.sort((a, b) => a - b);
  const left = (bar) => `${(100 * (bar + 0.5)) / axis.size}%`;
  return h(
    "div.ticks",
    bars.map((bar, at) => h("span", { style: { left: left(bar) } }, axis.tick(bar, at === 0))),
  );
}

export function periodPicker({ name, choices }) {
  const options = choices.map((choice) => [choice, `By ${choice}`]);
  return picker("Period", options, name, (period) => change({ period }));
}

/** A round number whose half is whole. */
export function roundedUp(value) {
  const unit = 10 ** Math.floor(Math.log10(value));
  const steps = unit < 10 ? [2, 4, 6, 8, 10] : [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10];
  return Math.round(unit * steps.find((step) => step * unit >= value));
}

export function sparkline(list) {
  const axis = timeAxis(state.period);
  const bars = axis.spread(list);
  const amounts = range(0, axis.size).map((bar) => bars.get(bar)?.length ?? 0);
  const top = Math.max(1, ...amounts);
  const steps = amounts.map((amount, bar) => `V${1 - amount / top}H${bar + 1}`).join("");
  const frame = {
    class: "spark",
    viewBox: `0 0 ${axis.size} 1`,
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  return svg("svg", frame, svg("path", { d: `M0 1${steps}V1Z` }));
}
