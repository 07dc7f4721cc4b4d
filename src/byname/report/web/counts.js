// Counting, by the definitions of `byname export`. Names in quoted text are never counted.

import { data, entityAt, isArticle, threadOf, threadTitle } from "./data.js";
import { conditionTests, readCondition } from "./columns.js";
import { TYPES, formatDay } from "./format.js";

const DAY = 86400;

/** What the filters let through, and every entity's counts within it. `words` tells the filters,
 * and `faults` those that cannot be applied. */
export const scope = {};

export function select(filters) {
  const { type, thread, from, to, where } = filters;
  const { time, firstMention } = data.posts;
  const { first, stop } = data.threadById.get(thread) ?? { first: 0, stop: data.posts.count };
  const [earliest, latest] = [dayStart(from) ?? -Infinity, (dayStart(to) ?? Infinity) + DAY];
  const dated = Number.isFinite(earliest) || Number.isFinite(latest);
  const conditions = where.map(readCondition);
  const [keepsPost, keepsMention] = conditionTests(conditions.filter(({ fault }) => !fault));
  const [posts, named, quoted] = [[], [], []];
  let undated = 0;
  for (let post = first; post < stop; post++) {
    if (!keepsPost(post)) continue;
    undated += dated && Number.isNaN(time[post]);
    if (dated && !(earliest <= time[post] && time[post] < latest)) continue;
    posts.push(post);
    for (let mention = firstMention[post]; mention < firstMention[post + 1]; mention++) {
      if (keepsMention(mention)) (data.mentions.quoted[mention] ? quoted : named).push(mention);
    }
  }
  const everyone = ranked(named);
  const admits = (entity) => !type || entity.type === type;
  const admitted = (list) => (type ? list.filter((mention) => admits(entityAt(mention))) : list);
  for (const key of Object.keys(scope)) delete scope[key]; // also what the views added to it
  Object.assign(scope, describeFilters(filters, conditions), {
    conditions,
    posts,
    undated,
    admits,
    isCounted: (mention) => !data.mentions.quoted[mention] && keepsMention(mention),
    comments: posts.filter((post) => !isArticle(post)),
    threads: [...new Set(posts.map(threadOf))],
    span: timeSpan(posts),
    byEntity: new Map(everyone.map((row) => [row.entity, row])),
    mentions: admitted(named),
    quoted: admitted(quoted),
    ranking: everyone.filter((row) => admits(row.entity)),
  });
}

function describeFilters({ type, thread, from, to }, conditions) {
  const [known, first, last] = [data.threadById.get(thread), dayStart(from), dayStart(to)];
  const isType = Object.hasOwn(TYPES, type);
  const words = [
    isType && TYPES[type],
    known && `in “${threadTitle(known)}”`,
    first !== null && `from ${formatDay(first)}`,
    last !== null && `to ${formatDay(last)}`,
    ...conditions.map((condition) => condition.words),
  ];
  const faults = [
    type && !isType && `There is no type “${type}”.`,
    thread && !known && `The project has no thread “${thread}”.`,
    ...[from, to].map((day) => day && dayStart(day) === null && `“${day}” is no day.`),
    first > (last ?? Infinity) && first !== null && "The first day is after the last.",
    ...conditions.map((condition) => condition.fault),
  ];
  return { words: words.filter(Boolean), faults: faults.filter(Boolean) };
}

function dayStart(day) {
  return /^\d{4}-\d\d-\d\d$/.test(day) && !Number.isNaN(Date.parse(day))
    ? Date.parse(day) / 1000
    : null;
}

/** The first and last time of some posts, or null if none has one. */
export function timeSpan(posts) {
  let [first, last] = [Infinity, -Infinity];
  for (const post of posts) {
    const time = data.posts.time[post];
    if (time < first) first = time;
    if (time > last) last = time;
  }
  return first <= last ? [first, last] : null;
}

export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}

/** The counts of some mentions, which must be in order. */
export function tally(list) {
  const row = {
    list,
    mentions: list.length,
    articleMentions: 0,
    articles: 0,
    comments: 0,
    threads: 0,
  };
  const authors = new Set();
  let [lastPost, lastThread] = [-1, -1];
  for (const mention of list) {
    const post = data.mentions.post[mention];
    const article = isArticle(post);
    row.articleMentions += article;
    if (post === lastPost) continue;
    row[article ? "articles" : "comments"]++;
    if (!article && data.posts.author[post] >= 0) authors.add(data.posts.author[post]);
    row.threads += data.posts.thread[post] !== lastThread;
    [lastPost, lastThread] = [post, data.posts.thread[post]];
  }
  row.commentMentions = row.mentions - row.articleMentions;
  row.authors = authors.size;
  return row;
}

/** A tally for each entity among some mentions, the most mentioned first. */
export function ranked(list) {
  const rows = Array.from(grouped(list, entityAt), ([entity, own]) =>
    Object.assign(tally(own), { entity }),
  );
  return rows.sort((a, b) => b.mentions - a.mentions || (a.entity.id < b.entity.id ? -1 : 1));
}

export const inComments = (list) => list.filter((m) => !isArticle(data.mentions.post[m]));
export const inArticles = (list) => list.filter((m) => isArticle(data.mentions.post[m]));
export const unquoted = (list) => list.filter((m) => !data.mentions.quoted[m]);
export const raisedOnly = (list, root) =>
  list.filter((m) => data.mentions.raised[m] && threadOf(data.mentions.post[m]).root === root);
export const postsOf = (list) => [...new Set(list.map((m) => data.mentions.post[m]))];

export function authorCount(comments) {
  const authors = new Set(comments.map((post) => data.posts.author[post]));
  return authors.size - authors.has(-1);
}
