// The project in memory. Posts and mentions are numbers, and their fields are columns.
// Both are in order: thread by thread with the article first, and mentions post by post.

export const data = {};

const CACHED_PAGES = 200;
const MENTION_COLUMNS = ["start", "end", "entity", "quoted", "score"];
const pageCache = new Map();

/** The JSON in a stream of deflated bytes. */
export function inflated(stream) {
  return new Response(stream.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** The bytes of a text in base 64. */
export function decoded(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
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
    columns: null,
    successors: new Map(head.successors),
    missingParents: new Map(),
    entities: head.entities.map((row, place) => row && entityOf(row, place)),
    posts: columnsOf(postCount, ["part", "thread", "author", "parent", "firstMention"]),
    mentions: columnsOf(mentionCount, ["post", ...MENTION_COLUMNS]),
  });
  data.posts.time = new Float64Array(postCount);
  Object.assign(data.mentions, { spelling: [], reason: [], raised: new Uint8Array(mentionCount) });
  indexes.forEach((index, place) => addPart(head.parts[place], index));
  data.entityById = new Map(data.entities.filter(Boolean).map((entity) => [entity.id, entity]));
  data.threadById = new Map(data.threads.map((thread) => [thread.id, thread]));
  const authors = data.posts.author.subarray(0, postCount);
  data.authorCount = 1 + authors.reduce((last, author) => Math.max(last, author), -1);
  data.hasAuthors = authors.some((author, post) => author >= 0 && !isArticle(post));
  data.hasArticles = data.threads.some((thread) => thread.root);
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
  for (const [id, title, lang, size, root] of index.threads) {
    const thread = { number: threads.length, id, title, lang, root, first, stop: (first += size) };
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
  for (const column of MENTION_COLUMNS) {
    mentions[column].set(index.mentions[column], firstMention);
  }
  for (const [at, parent] of Object.entries(index.missingParents ?? {})) {
    data.missingParents.set(firstPost + Number(at), parent);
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

/** Marks what commenters name and their thread's root does not. Without one, nobody can tell. */
function markRaised(thread) {
  if (!thread.root) return;
  const { entity, raised } = data.mentions;
  const [article, comments, stop] = [thread.first, thread.first + 1, thread.stop].map(
    (post) => data.posts.firstMention[post],
  );
  const named = new Set(entity.subarray(article, comments));
  for (let mention = comments; mention < stop; mention++)
    raised[mention] = !named.has(entity[mention]);
}

export function range(start, stop) {
  const numbers = [];
  for (let number = start; number < stop; number++) numbers.push(number);
  return numbers;
}

export const threadOf = (post) => data.threads[data.posts.thread[post]];
export const isArticle = (post) => threadOf(post).first === post;
export const partOf = (post) => data.parts[data.posts.part[post]];
export const entityAt = (mention) => data.entities[data.mentions.entity[mention]];
export const threadTitle = (thread) => thread.title || thread.id;
export const authorName = (author) => data.head.authors?.[author] ?? `Commenter ${author + 1}`;

/** The mentions from one post up to another, also the quoted ones. */
export function mentionsIn(post, stop = post + 1) {
  return range(data.posts.firstMention[post], data.posts.firstMention[stop]);
}

export function quotesIn(post) {
  return partOf(post).quotes[post - partOf(post).firstPost] ?? [];
}

/** Calls `show` with a post's text, or else `fail`. Once its page is unpacked it does so at once,
 * since printing waits for nothing. */
export function withText(post, show, fail = () => {}) {
  const { name, firstPost, pages } = partOf(post);
  const number = pages.findLastIndex((first) => first <= post - firstPost);
  const key = `${name}/${number}`;
  if (!pageCache.has(key)) pageCache.set(key, { reading: Promise.resolve(data.read(key)) });
  const page = pageCache.get(key);
  if (pageCache.size > CACHED_PAGES) pageCache.delete(pageCache.keys().next().value);
  const showFrom = (texts) => show(texts[post - firstPost - pages[number]]);
  if (page.texts) showFrom(page.texts);
  else page.reading.then((texts) => showFrom((page.texts = texts)), fail);
}
