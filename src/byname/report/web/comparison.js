// Entities' shares in groups of comments, by the definitions of `byname compare`.

import { data, range } from "./data.js";
import { allColumns, builtInName, codesOf } from "./columns.js";
import { grouped, inComments, postsOf, scope, tally } from "./counts.js";
import { commentGroup, shareDifference, shareIn } from "./intervals.js";
import { timeAxis } from "./periods.js";

const MOST_GROUPS = 12;
const FEW_PERIODS = 6;

/** The columns that can part the comments, those with a few values first. */
export function comparableColumns(period) {
  const columns = allColumns().filter(
    ({ level, builtIn, values }) => level !== "entity" && builtIn !== "author" && values.length > 1,
  );
  const isPlain = (c) => !c.numeric && c.builtIn !== "repeat" && c.values.length <= MOST_GROUPS;
  return [
    ...columns.filter(isPlain),
    ...(scope.span ? [periodColumn(period)] : []),
    ...columns.filter((column) => !isPlain(column)),
  ];
}

/** In the reader's period; else in the shortest that gives few groups, or the longest with two. */
function periodColumn(period) {
  const axes = timeAxis().choices.map(timeAxis);
  const parting = axes.filter(({ size }) => size > 1);
  const axis =
    axes.find(({ name }) => name === period) ??
    parting.find(({ size }) => size <= FEW_PERIODS) ??
    parting.at(-1) ??
    axes[0];
  return {
    name: builtInName("period"),
    level: "post",
    axis,
    values: range(0, axis.size).map((bar) => !axis.isBreak(bar) && axis.iso(bar)),
    label: (code) => axis.label(code - 1),
    make: () => range(0, data.posts.count).map((post) => (axis.barOf(post) ?? -1) + 1),
  };
}

/** Parts the comments by a column. The first of the `groups` is the one that the others differ
 * from: `against`, or else the first in order. Of `all` groups, only the largest follow it.
 * `lacking` has the comments without a value. */
export function groupsBy(column, against) {
  const [codes, ofPosts] = [codesOf(column), column.level === "post"];
  const members = grouped(ofPosts ? scope.comments : scope.mentions, (at) => codes[at]);
  const all = [...members.keys()]
    .filter(Boolean)
    .sort((a, b) => a - b)
    .map((code) => ({ code, value: column.values[code - 1], label: column.label(code) }));
  const first = all.find(({ value }) => String(value) === against) ?? all[0];
  const others = all
    .filter((group) => group !== first)
    .sort((a, b) => members.get(b.code).length - members.get(a.code).length)
    .slice(0, MOST_GROUPS - 1)
    .sort((a, b) => a.code - b.code);
  const groups = (first ? [first, ...others] : []).map((group) => ({
    ...group,
    comments: commentGroup(byAuthor(ofPosts ? members.get(group.code) : scope.comments)),
  }));
  const codeOf = (mention) => codes[ofPosts ? data.mentions.post[mention] : mention];
  return { groups, all, codeOf, lacking: (ofPosts && members.get(0)) || [] };
}

/** For a row of the ranking and each group: a tally with its `share` and `difference`. */
export function compared(row, { groups, codeOf }) {
  const mentions = grouped(inComments(row.list), codeOf);
  const lines = groups.map((group) => {
    const list = mentions.get(group.code) ?? [];
    return { ...tally(list), group, share: shareIn(group.comments, byAuthor(postsOf(list))) };
  });
  for (const line of lines.slice(1)) line.difference = shareDifference(line.share, lines[0].share);
  return lines;
}

/** Each author's number of comments. A comment without an author is taken to have its own. */
function byAuthor(comments) {
  const counts = new Map();
  for (const post of comments) {
    const author = data.posts.author[post] < 0 ? -1 - post : data.posts.author[post];
    counts.set(author, (counts.get(author) ?? 0) + 1);
  }
  return counts;
}
