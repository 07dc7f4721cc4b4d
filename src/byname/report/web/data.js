// The project in memory. Posts and mentions are numbers, and their fields are columns.
// Both are in order: thread by thread with the article first, and mentions post by post.

export const data = {};

const CACHED_PAGES = 200;
const pageCache = new Map();

/** The JSON in a stream of deflated bytes. */
export function inflated(stream) {
  return new Response(stream.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** Fills `data`. `read(name)` gives the head, a part's index or a page of its texts. */
export async function loadData(read) {
  const head = await read("head");
  const indexes = await Promise.all(head.parts.map((name) => read(`${name}`)));
  const sum = (size) => indexes.reduce((total, index) => total + size(index), 0);
  const postCount = sum((index) => index.posts.time.length);
  const mentionCount = sum((index) => index.mentions.post.length);
  Object.assign(data, {
    head,
    read,
    parts: [],
    threads: [],
    entities: head.entities.map((row, place) => row && entityOf(row, place)),
    posts: columnsOf(postCount, ["part", "thread", "author", "parent", "firstMention"]),
    mentions: columnsOf(mentionCount, ["post", "start", "end", "entity", "quoted", "score"]),
  });
  data.posts.time = new Float64Array(postCount);
  Object.assign(data.mentions, { spelling: [], reason: [], raised: new Uint8Array(mentionCount) });
  indexes.forEach((index, place) => addPart(head.parts[place], index));
  data.entityById = new Map(data.entities.filter(Boolean).map((entity) => [entity.id, entity]));
  data.threadById = new Map(data.threads.map((thread) => [thread.id, thread]));
  indexMentions();
  data.threads.forEach(markRaised);
  pageCache.clear();
}

function entityOf([id, name, title, wiki, qid, type, label], place) {
  return { number: place, id, name, title, wiki, qid, type: type ?? "MISC", label };
}

function columnsOf(count, names) {
  return { count, ...Object.fromEntries(names.map((name) => [name, new Int32Array(count + 1)])) };
}

function addPart(name, index) {
  const { posts, mentions, parts, threads } = data;
  const firstMention = mentions.spelling.length;
  const firstPost = threads.length ? threads.at(-1).stop : 0;
  let first = firstPost;
  for (const [id, title, lang, size] of index.threads) {
    const thread = { number: threads.length, id, title, lang, first, stop: (first += size) };
    posts.thread.fill(thread.number, thread.first, thread.stop);
    threads.push(thread);
  }
  posts.part.fill(parts.length, firstPost, first);
  posts.author.set(index.posts.author, firstPost);
  posts.time.set(
    index.posts.time.map((time) => time ?? NaN),
    firstPost,
  );
  posts.parent.set(
    index.posts.parent.map((back, at) => firstPost + at - back),
    firstPost,
  );
  for (const column of ["start", "end", "entity", "quoted", "score"]) {
    mentions[column].set(index.mentions[column], firstMention);
  }
  const spellings = index.spellings.map((spelling) => spelling.replace(/\s+/g, " "));
  index.mentions.post.forEach((post, at) => {
    mentions.post[firstMention + at] = firstPost + post;
    mentions.spelling.push(spellings[index.mentions.spelling[at]]);
    mentions.reason.push(index.reasons[index.mentions.reason[at]]);
  });
  parts.push({ name, firstPost, firstMention, pages: index.pages, quotes: index.quotes });
}

function indexMentions() {
  const { posts, mentions } = data;
  for (let post = 0, mention = 0; post <= posts.count; post++) {
    while (mention < mentions.count && mentions.post[mention] < post) mention++;
    posts.firstMention[post] = mention;
  }
}

/** Marks what commenters name and their article does not. Without an article, nobody can tell. */
function markRaised(thread) {
  if (!thread.title) return;
  const { entity, raised } = data.mentions;
  const [article, comments, stop] = [thread.first, thread.first + 1, thread.stop].map(
    (post) => data.posts.firstMention[post],
  );
  const named = new Set(entity.subarray(article, comments));
  for (let mention = comments; mention < stop; mention++)
    raised[mention] = !named.has(entity[mention]);
}

export function range(start, stop) {
  return Array.from({ length: stop - start }, (_, at) => start + at);
}

export const threadOf = (post) => data.threads[data.posts.thread[post]];
export const isArticle = (post) => threadOf(post).first === post;
export const partOf = (post) => data.parts[data.posts.part[post]];
export const entityAt = (mention) => data.entities[data.mentions.entity[mention]];
export const threadTitle = (thread) => thread.title || thread.id;

/** The mentions from one post up to another, also the quoted ones. */
export function mentionsIn(post, stop = post + 1) {
  return range(data.posts.firstMention[post], data.posts.firstMention[stop]);
}

export function quotesIn(post) {
  return partOf(post).quotes[post - partOf(post).firstPost] ?? [];
}

export async function textOf(post) {
  const { name, firstPost, pages } = partOf(post);
  const page = pages.findLastIndex((first) => first <= post - firstPost);
  const key = `${name}/${page}`;
  if (!pageCache.has(key)) pageCache.set(key, data.read(key));
  if (pageCache.size > CACHED_PAGES) pageCache.delete(pageCache.keys().next().value);
  return (await pageCache.get(key))[post - firstPost - pages[page]];
}
