// One article or comment as a card, and lists of them.

import { authorName, data, isArticle, withText, threadOf, threadTitle } from "./data.js";
import { emptyNote, fill, h, pager } from "./dom.js";
import { formatMoment } from "./format.js";
import { linkTo } from "./state.js";
import { codePoints, excerpts, markedText } from "./text.js";

const MOST_PRINTED = 5000; // posts of a thread; a note tells of any more

export const threadLink = (thread, view) => linkTo({ view: "thread", open: thread.id, ...view });

export function postByline(post) {
  const [author, time] = [data.posts.author[post], data.posts.time[post]];
  const name = author < 0 ? null : data.head.authors?.[author];
  return [
    isArticle(post)
      ? [h("span.tag", "Article"), name && h("b", name)]
      : h("b", author < 0 ? "Comment" : authorName(author)),
    !Number.isNaN(time) && h("time", { title: "UTC" }, formatMoment(time)),
  ];
}

/** Options: those of `markedText`, `whole` for no excerpts, `inThread` for no link. */
export function postCard(post, options = {}) {
  const thread = threadOf(post);
  const body = h("div.text", { lang: thread.lang, dir: "auto" });
  const source =
    !options.inThread &&
    h("a.source", { href: threadLink(thread, { post: post - thread.first }) }, threadTitle(thread));
  withText(
    post,
    (text) => showText(body, post, codePoints(text), options),
    (error) => fill(body, emptyNote(error.message)),
  );
  return h("article.post", { "data-post": post }, h("header", postByline(post), source), body);
}

function showText(body, post, text, options) {
  const stretches = options.whole ? [[0, text.length]] : excerpts(post, text, options.lit);
  const shown = stretches.map((stretch) => [
    stretch[0] > 0 && " … ",
    markedText(post, text, stretch, options),
  ]);
  const cutShort = stretches.at(-1)[1] < text.length;
  const showAll = () => showText(body, post, text, { ...options, whole: true });
  const partial = cutShort || stretches.length > 1 || stretches[0][0] > 0;
  fill(
    body,
    shown,
    cutShort && " …",
    partial && h("button.link", { onclick: showAll }, "Show all"),
  );
}

/** Oldest first; those without a time come last, as they arrived. */
export function byTime(posts) {
  const timeOf = (post) =>
    Number.isNaN(data.posts.time[post]) ? Number.MAX_VALUE : data.posts.time[post];
  return posts.toSorted((a, b) => timeOf(a) - timeOf(b));
}

/** Options: those of `postCard`, and `size` and `eager` for its pager. */
export function postList(posts, options = {}) {
  if (!posts.length) return emptyNote("No posts.");
  const list = h("div.posts");
  const render = (post) => postCard(post, options);
  const printed = options.inThread ? readyForPrint(posts) : 0;
  return [
    list,
    pager(list, posts, render, { size: options.size ?? 25, eager: options.eager, printed }),
  ];
}

/** Unpacks texts ahead, since printing does not wait for them. Gives how many can be printed. */
export function readyForPrint(posts) {
  for (const post of posts.slice(0, MOST_PRINTED)) withText(post, () => {});
  return MOST_PRINTED;
}
