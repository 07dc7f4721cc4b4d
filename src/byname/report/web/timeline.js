// Mentions over time: stacked bars, and a small line for a table's row.

import { range } from "./data.js";
import { scope } from "./counts.js";
import { card, fill, h, svg } from "./dom.js";
import { counted, number } from "./format.js";
import { timeAxis } from "./periods.js";
import { figure, showQuotes } from "./quotes.js";
import { change, state } from "./state.js";

const MOST_TICKS = 8;

/** A series has a `label`, a `list` of mentions and maybe an `href`. Nothing without times. */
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
      `Not drawn: ${counted(missing.length, "mention")} without a time, or long before or after the rest`,
    );
  const readout = h("p.readout", omitted);
  const bars = range(0, axis.size).map((bar) =>
    stackedBar(layers, bar, axis.label(bar), top, readout),
  );
  const levels = [top, top / 2, 0].map((level) => h("div", h("span", number(level))));
  const plot = h("div.bars", { onmouseleave: () => fill(readout, omitted) }, bars);
  const legend = layers.map(({ label, href, style }) =>
    h(href ? "a.key" : "span.key", { href, style }, label),
  );
  const chart = h("div.chart", h("div.levels", levels), plot, axisTicks(axis));
  return card(title, periodPicker(axis), h("div.legend", legend), chart, readout);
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

function axisTicks(axis) {
  const step = Math.ceil(axis.size / MOST_TICKS);
  const bars = range(0, axis.size).filter((bar) => bar % step === Math.floor(step / 2));
  const left = (bar) => `${(100 * (bar + 0.5)) / axis.size}%`;
  return h(
    "div.ticks",
    bars.map((bar) => h("span", { style: { left: left(bar) } }, axis.tick(bar))),
  );
}

function periodPicker({ name, choices }) {
  const options = choices.map((choice) =>
    h("option", { value: choice, selected: choice === name }, `By ${choice}`),
  );
  return h(
    "select",
    { "aria-label": "Period", onchange: (e) => change({ period: e.target.value }) },
    options,
  );
}

/** A round number whose half is whole. */
function roundedUp(value) {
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
