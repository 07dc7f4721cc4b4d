// Counting, by the definitions of `byname export`. Names in quoted text are never counted.

import { data, entityAt, isArticle } from "./data.js";

const DAY = 86400;
const STRAGGLERS = 0.02; // of the posts, at either end

/** What the filters let through, and every entity's counts within it. */
export const scope = {};

export function select({ type, thread, from, to }) {
  const { time, firstMention } = data.posts;
  const { first, stop } = data.threadById.get(thread) ?? { first: 0, stop: data.posts.count };
  const [earliest, latest] = [dayStart(from) ?? -Infinity, (dayStart(to) ?? Infinity) + DAY];
  const dated = Number.isFinite(earliest) || Number.isFinite(latest);
  const posts = [];
  const named = [];
  const quoted = [];
  let undated = 0;
  for (let post = first; post < stop; post++) {
    undated += dated && Number.isNaN(time[post]);
    if (dated && !(earliest <= time[post] && time[post] < latest)) continue;
    posts.push(post);
    for (let mention = firstMention[post]; mention < firstMention[post + 1]; mention++) {
      (data.mentions.quoted[mention] ? quoted : named).push(mention);
    }
  }
  const everyone = ranked(named);
  const admits = (entity) => !type || entity.type === type;
  const admitted = (list) => (type ? list.filter((mention) => admits(entityAt(mention))) : list);
  Object.assign(scope, {
    posts,
    undated,
    admits,
    comments: posts.filter((post) => !isArticle(post)),
    span: timeSpan(posts),
    busySpan: busySpan(posts),
    byEntity: new Map(everyone.map((row) => [row.entity, row])),
    mentions: admitted(named),
    quoted: admitted(quoted),
    ranking: everyone.filter((row) => admits(row.entity)),
  });
}

function dayStart(day) {
  return Number.isNaN(Date.parse(day)) ? null : Date.parse(day) / 1000;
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

/** The time span without its stragglers, if those few would squeeze all the rest together. */
function busySpan(posts) {
  const times = Float64Array.from(posts, (post) => data.posts.time[post])
    .filter(Number.isFinite)
    .sort();
  const few = Math.floor(times.length * STRAGGLERS);
  const [first, last] = [times[few], times.at(-1 - few)];
  const near = times.filter((time) => 2 * first - last <= time && time <= 2 * last - first);
  return near.length ? [near[0], near.at(-1)] : null;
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
export const raisedOnly = (list) => list.filter((m) => data.mentions.raised[m]);
export const postsOf = (list) => [...new Set(list.map((m) => data.mentions.post[m]))];

export function authorCount(comments) {
  const authors = new Set(comments.map((post) => data.posts.author[post]));
  return authors.size - authors.has(-1);
}
