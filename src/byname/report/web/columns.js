// The columns that posts are filtered and grouped by, and the conditions on them.
//
// A column has a `name`, sorted `values`, and `codes`: 1 for the first value, 0 for none. Its
// `level` says whether the codes go by post or, for a "label" or an "entity" column, by mention.

import { authorName, data, decoded, mentionsIn, range, threadTitle } from "./data.js";

export const OPERATORS = { "=": "is", "!=": "is not", ">=": "is at least", "<=": "is at most" };

const WIDTHS = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array };

/** All columns: those that were packed, and two that the posts themselves give. */
export function allColumns() {
  const ofPosts = (name, values, label, numbers) => ({
    name: builtInName(name),
    builtIn: name,
    level: "post",
    values,
    label,
    make: () => numbers.map((number) => number + 1),
  });
  return (data.columns ??= [
    ...(data.head.columns ?? []).map((column) => ({
      ...column,
      label: (code) => String(column.values[code - 1]),
      make: () => unpackedCodes(column),
    })),
    ofPosts(
      "thread",
      data.threads.map((thread) => thread.id),
      (code) => threadTitle(data.threads[code - 1]),
      data.posts.thread,
    ),
    ofPosts(
      "author",
      data.head.authors ?? range(1, data.authorCount + 1),
      (code) => authorName(code - 1),
      data.posts.author,
    ),
  ]);
}

/** What a built-in column is called, which changes if the user has one of that name. */
export const builtInName = (name) => data.head.builtInNames?.[name] ?? name;

export const builtInColumn = (name) => allColumns().find((column) => column.builtIn === name);

/** A column's codes, which are unpacked at their first use. */
export const codesOf = (column) => (column.codes ??= column.make());

function unpackedCodes({ level, packed, width, posts, entities }) {
  const codes = new WIDTHS[width](decoded(packed).buffer);
  if (level === "post") return codes;
  if (level === "entity") return data.mentions.entity.map((entity) => codes[entity]);
  const byMention = new Uint32Array(data.mentions.count);
  codes.forEach((code, at) => {
    for (const mention of mentionsIn(posts[at])) {
      if (data.mentions.entity[mention] === entities[at]) byMention[mention] = code;
    }
  });
  return byMention;
}

/** Reads a condition such as `outlet=Post`. Gives its `words`, and a `fault` if it is none. */
export function readCondition(text) {
  const [match] = allColumns()
    .flatMap((column) => Object.keys(OPERATORS).map((operator) => ({ column, operator })))
    .filter(({ column, operator }) => text.startsWith(column.name + operator));
  if (!match) return { text, words: text, fault: `The report has no column for “${text}”.` };
  const { column, operator } = match;
  const value = text.slice(column.name.length + operator.length);
  const code = column.values.findIndex((known) => String(known) === value) + 1;
  const isOrder = operator === ">=" || operator === "<=";
  const isKnown = isOrder ? column.numeric && isFinite(parseFloat(value)) : code || !value;
  const shown = code ? column.label(code) : value || "empty";
  return {
    ...match,
    text,
    value,
    code,
    isOrder,
    words: `${column.name} ${OPERATORS[operator]} ${shown}`,
    fault: !isKnown && `The column ${column.name} has no value “${value}”.`,
  };
}

/** Gives a test of a post and a test of a mention. Several values for one column mean any. */
export function conditionTests(conditions) {
  const tests = [...new Set(conditions.map(({ column }) => column))].map((column) => {
    const own = conditions.filter((condition) => condition.column === column);
    const wanted = own.filter(({ operator }) => operator === "=").map(({ code }) => code);
    const others = own.filter(({ operator }) => operator !== "=");
    const passes = range(0, column.values.length + 1).map(
      (code) =>
        (!wanted.length || wanted.includes(code)) && others.every((other) => meets(code, other)),
    );
    return { ofPosts: column.level === "post", codes: codesOf(column), passes };
  });
  return [true, false].map((ofPosts) => {
    const own = tests.filter((test) => test.ofPosts === ofPosts);
    return own.length ? (at) => own.every(({ codes, passes }) => passes[codes[at]]) : () => true;
  });
}

function meets(code, condition) {
  if (!condition.isOrder) return code !== condition.code;
  const difference = condition.column.values[code - 1] - parseFloat(condition.value);
  return condition.operator === ">=" ? difference >= 0 : difference <= 0;
}
