// The view that sets entities' shares in groups of comments side by side.

import { compared, comparableColumns, groupsBy } from "./comparison.js";
import { scope } from "./counts.js";
import { emptyNote, h, picker } from "./dom.js";
import { counted, number, percent } from "./format.js";
import { figure } from "./quotes.js";
import { entityFields, nameColumn, searchedText } from "./ranking.js";
import { savableCard } from "./saving.js";
import { change, state } from "./state.js";
import { dataTable, searchable } from "./table.js";
import { periodPicker, roundedUp } from "./timeline.js";

const COMPARED_AT_FIRST = 10;
const LISTED_GROUPS = 1000;

export function compareView() {
  const heading = [
    h("h1", "Compare"),
    h("p.lead", "The share of each group’s comments that names someone, with its 95% interval."),
  ];
  const columns = comparableColumns(state.period);
  const column = state.by ? columns.find(({ name }) => name === state.by) : columns[0];
  if (!columns.length)
    return [heading, emptyNote("The comments have no column, time or thread to tell them apart.")];
  const parted = column && groupsBy(column, state.against);
  const choices = h("div.choices", groupPickers(columns, column, parted));
  if (!parted) return [heading, choices, emptyNote(`The report has no column “${state.by}”.`)];
  if (!scope.ranking.length) return [heading, choices, emptyNote("No names found.")];
  if (parted.groups.length < 2) {
    const note = `A comparison needs two values of ${column.name} under these filters.`;
    return [heading, choices, emptyNote(note)];
  }
  const table = (keep) => comparisonTable(column, parted, keep);
  return [
    heading,
    choices,
    savableCard(
      `Share of comments by ${column.axis?.name ?? column.name}`,
      ...searchable("Find a name or spelling", searchedText, table),
      comparisonNotes(column, parted),
    ),
  ];
}

function groupPickers(columns, column, parted) {
  const names = columns.map(({ name }) => [name, name]);
  const values = parted?.all.slice(0, LISTED_GROUPS).map(({ value, label }) => [value, label]);
  const first = parted?.groups[0]?.value;
  return [
    h(
      "label",
      "Group by",
      picker("Group by", names, column?.name, (by) => change({ by, against: null })),
    ),
    column?.axis && periodPicker(column.axis),
    values?.length > 1 &&
      h(
        "label",
        "Against",
        picker("Against", values, first, (against) => change({ against })),
      ),
  ];
}

function comparisonNotes(column, { groups, all, lacking }) {
  const leftOut = `Left out: ${counted(lacking.length, "comment")} without ${column.name}.`;
  return h(
    "p.remark",
    `Differences are percentage points from “${groups[0].label}”, and bold where their interval does not hold 0. `,
    "Lines are 95% intervals, which allow for one author’s comments not being independent. ",
    groups.length < all.length &&
      `Of ${number(all.length)} groups, these are the first and the ${groups.length - 1} largest; a filter chooses others. `,
    lacking.length > 0 && figure(lacking.length, leftOut, () => ({ posts: lacking }), leftOut),
  );
}

function comparisonTable(column, parted, keep) {
  const known = new Map();
  const linesOf = (row) => known.get(row) ?? known.set(row, compared(row, parted)).get(row);
  const each = (render) => (row) =>
    linesOf(row).map((line, place) =>
      h("div.line", { style: { "--colour": `var(--series-${place % 6})` } }, render(line, row)),
    );
  const mostComments = scope.ranking.toSorted((a, b) => b.comments - a.comments);
  const leading = mostComments.slice(0, COMPARED_AT_FIRST).flatMap(linesOf);
  const top = Math.min(roundedUp(1000 * Math.max(...leading.map((l) => l.share.high))) / 1000, 1);
  const columns = [
    nameColumn,
    { label: column.name, kind: "words", cell: each(({ group }) => h("span.key", group.label)) },
    { label: "Comments", cell: each(commentsOfGroup) },
    { label: "Share", cell: each(({ share }) => percent(share.value)) },
    { label: shareScale(top), kind: "plot", cell: each(({ share }) => whiskers(share, top)) },
    {
      label: "Difference",
      hint: "In percentage points",
      key: "difference",
      sort: (row) => Math.max(...linesOf(row).map((l) => Math.abs(l.difference?.value ?? 0))),
      cell: each(({ difference: d }) => d && h(d.low * d.high > 0 ? "b" : "span", points(d.value))),
    },
    {
      label: "Its interval",
      cell: each(({ difference: d }) => d && h("small", `${points(d.low)} to ${points(d.high)}`)),
    },
  ];
  const records = (row) => linesOf(row).map((line) => comparisonRecord(column, parted, row, line));
  return dataTable("compare", columns, scope.ranking, {
    size: COMPARED_AT_FIRST,
    nothing: "No names found.",
    keep,
    records,
  });
}

function commentsOfGroup({ comments, group, list }, { entity }) {
  return [
    figure(comments, `${entity.label}: ${group.label}`, () => list),
    h("small", ` of ${number(group.comments.total)}`),
  ];
}

function comparisonRecord(column, { groups }, row, { group, comments, authors, ...estimates }) {
  const { share, difference } = estimates;
  const fields = {
    ...entityFields(row.entity),
    comments,
    authors,
    all_comments: group.comments.total,
    share: share.value,
    low: share.low,
    high: share.high,
    against: groups[0].value,
    difference: difference?.value,
    difference_low: difference?.low,
    difference_high: difference?.high,
  };
  const isTaken = column.name in fields || column.name === "filters";
  return { [isTaken ? `${column.name}_column` : column.name]: group.value, ...fields };
}

const points = (share) => `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}`;

function shareScale(top) {
  const levels = [0, top / 2, top].map((level) => h("span", `${+(100 * level).toFixed(1)}%`));
  return h("div.scale", levels);
}

function whiskers({ value, low, high }, top) {
  const along = (share) => `${100 * Math.min(share / top, 1)}%`;
  const style = { "--low": along(low), "--value": along(value), "--high": along(high) };
  return h("div.whiskers", { style, title: `${percent(low)} to ${percent(high)}` });
}
