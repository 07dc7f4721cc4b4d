// A post's text with its names marked and its quotations greyed.

import { data, entityAt, mentionsIn, quotesIn } from "./data.js";
import { h } from "./dom.js";
import { TYPE_NAMES } from "./format.js";
import { linkTo } from "./state.js";

const CONTEXT = 140; // characters on either side of a name in an excerpt
const BRIEF = 600; // a text up to this length is shown whole
const EXCERPTS = 4;

/** What the review page adds to the report. */
export const extras = { besideName: () => null, besideEntity: () => null };

export const entityLink = (entity) => linkTo({ view: "entity", entity: entity.id });

/** A text whose offsets count code points, as Python's do. */
export function codePoints(text) {
  if (!/[\uD800-\uDFFF]/.test(text)) return text;
  const points = Array.from(text);
  return { length: points.length, slice: (start, end) => points.slice(start, end).join("") };
}

/** The nodes for a stretch of a post.
 * `lit` has the mentions to stress, `href` gives a name's link, and `bare` leaves out the extras. */
export function markedText(post, text, [start, end], { lit, href = entityLink, bare }) {
  const nodes = [];
  let at = start;
  for (const mention of mentionsIn(post)) {
    const [from, to] = [data.mentions.start[mention], data.mentions.end[mention]];
    if (from < at || from >= end) continue;
    const stressed = lit?.has(mention);
    nodes.push(
      plainText(post, text, at, from),
      markedName(mention, text.slice(from, to), stressed, href),
    );
    if (stressed && !bare) nodes.push(extras.besideName(mention));
    at = to;
  }
  return [nodes, plainText(post, text, at, Math.max(at, end))];
}

function markedName(mention, words, stressed, href) {
  const entity = entityAt(mention);
  const quoted = data.mentions.quoted[mention];
  const title = `${entity.label} · ${TYPE_NAMES[entity.type]}${quoted ? " · quoted, so not counted" : ""}`;
  const attributes = {
    href: href(entity),
    title,
    "data-type": entity.type,
    "data-mention": mention,
  };
  return h(`a.name${stressed ? ".lit" : ""}${quoted ? ".quoted" : ""}`, attributes, words);
}

function plainText(post, text, start, end) {
  const nodes = [];
  let at = start;
  for (const [from, to] of quotesIn(post)) {
    if (to <= at || from >= end) continue;
    const [first, last] = [Math.max(at, from), Math.min(end, to)];
    nodes.push(text.slice(at, first), h("span.quoted", text.slice(first, last)));
    at = last;
  }
  return [nodes, text.slice(at, end)];
}

/** The stretches of a long text to show first: those round the stressed names, or its opening. */
export function excerpts(post, text, lit) {
  if (text.length <= BRIEF) return [[0, text.length]];
  const stretches = [];
  for (const mention of mentionsIn(post).filter((m) => lit?.has(m))) {
    const start = wordEdge(text, data.mentions.start[mention] - CONTEXT, -1);
    const end = wordEdge(text, data.mentions.end[mention] + CONTEXT, 1);
    const last = stretches.at(-1);
    if (last && start <= last[1] && end - last[0] < EXCERPTS * BRIEF) last[1] = end;
    else if (stretches.push([Math.max(start, last?.[1] ?? 0), end]) === EXCERPTS) break;
  }
  return stretches.length ? stretches : [[0, wordEdge(text, BRIEF, 1)]];
}

function wordEdge(text, offset, step) {
  let at = Math.min(Math.max(offset, 0), text.length);
  for (let moved = 0; moved < 30 && at > 0 && at < text.length; moved++, at += step) {
    if (/\s/.test(text.slice(at, at + 1))) break;
  }
  return at;
}
