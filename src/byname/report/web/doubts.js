// Leading rows that rest on one author, on repeats or on doubtful links, and how to check them.
// The rules are those of byname/analysis/doubts.py, whose thresholds come with the data.

import { authorName, data } from "./data.js";
import { builtInColumn, codesOf } from "./columns.js";
import { grouped, inComments, postsOf, scope } from "./counts.js";
import { h } from "./dom.js";
import { figure } from "./quotes.js";
import { linkTo, state } from "./state.js";

const DOUBTED_ROWS = 15;

const wholePercent = (share) => `${Math.round(100 * share)}%`;

/** A row's doubts. Each has a `kind`, a `reason`, its `evidence`, and maybe a filter to `check`. */
export function doubtsOf(row) {
  return (row.doubts ??= [oneAuthor, manyRepeats, doubtfulLinks].flatMap((f) => f(row) || []));
}

/** The row's mentions in some of its comments, if those are a large part of it. */
function heavyPart(row, mentions) {
  const { part, fewest } = data.head.doubts;
  const comments = postsOf(mentions).length;
  const share = comments / row.comments;
  return comments >= fewest && share >= part && wholePercent(share);
}

function oneAuthor(row) {
  const authorOf = (post) => data.posts.author[post];
  const comments = grouped(postsOf(inComments(row.list)), authorOf);
  comments.delete(-1);
  const [author] = [...comments].reduce((a, b) => (b[1].length > a[1].length ? b : a), [NaN, []]);
  const evidence = inComments(row.list).filter((m) => authorOf(data.mentions.post[m]) === author);
  const share = heavyPart(row, evidence);
  if (!share) return null;
  const { name, values } = builtInColumn("author");
  return {
    kind: "one author",
    reason: `one author wrote ${share} of its comments`,
    evidence,
    check: [`Count without ${authorName(author)}`, `${name}!=${values[author]}`],
  };
}

function manyRepeats(row) {
  const column = builtInColumn("repeat");
  if (!column) return null;
  const isRepeat = (m) => column.values[codesOf(column)[data.mentions.post[m]] - 1] === "true";
  const evidence = row.list.filter(isRepeat);
  const share = heavyPart(row, evidence);
  return (
    share && {
      kind: "repeats",
      reason: `${share} of its comments are copies of earlier ones`,
      evidence,
      check: ["Count without copies", `${column.name}=false`],
    }
  );
}

function doubtfulLinks({ list }) {
  const { score } = data.mentions;
  const least = 100 * (1 - data.head.doubts.part);
  const mean = list.reduce((sum, mention) => sum + score[mention], 0) / list.length;
  return (
    Math.round(10 * mean) / 10 < least && {
      kind: "doubtful links",
      reason: `its links are doubtful (confidence ${wholePercent(mean / 100)})`,
      evidence: list.filter((mention) => score[mention] < least),
    }
  );
}

const doubtedRows = () => scope.ranking.slice(0, DOUBTED_ROWS);

/** A mark for a leading row with doubts, which opens the quotes behind the first. */
export function doubtFlag(row) {
  const doubts = doubtedRows().includes(row) ? doubtsOf(row) : [];
  if (!doubts.length) return null;
  const title = `${row.entity.label}: ${doubts.map(({ reason }) => reason).join("; ")}`;
  const flag = figure(1, title, () => doubts[0].evidence, "");
  return Object.assign(flag, { className: "flag", ariaLabel: `In doubt. ${title}` });
}

/** The doubts in some rows, by default the leading ones, each with the way to check it. */
export function doubtNotes(rows = doubtedRows()) {
  const notes = rows.flatMap((row) => doubtsOf(row).map((doubt) => doubtNote(row.entity, doubt)));
  return notes.length > 0 && h("ul.doubts", notes);
}

function doubtNote({ label }, { reason, evidence, check }) {
  const href = check && linkTo({ ...state, where: [...state.where, check[1]] });
  return h(
    "li",
    h("span.flag"),
    h("span", h("b", label), `: ${reason}.`),
    h(
      "span.screen-only",
      figure(1, `${label}: ${reason}`, () => evidence, "Read them"),
      check ? h("a", { href }, check[0]) : "To correct them, use byname serve.",
    ),
  );
}
