// The evidence behind a number, in a panel beside it.

import { data, isArticle } from "./data.js";
import { authorCount, postsOf } from "./counts.js";
import { fill, h } from "./dom.js";
import { counted, number } from "./format.js";
import { byTime, postList } from "./post.js";

const quotesHeading = h("div");
const quotesBody = h("div.scroll", { tabindex: -1 });

export const quotesPanel = h(
  "dialog.quotes",
  {
    "aria-label": "Quotes",
    onclick: ({ target }) =>
      (target === quotesPanel || target.closest("a, .close")) && quotesPanel.close(),
  },
  h("header", quotesHeading, h("button.close", { "aria-label": "Close" }, "×")),
  quotesBody,
);

/** What the panel shows, so that the review page can show it again after a correction. */
export const shownQuotes = {};

/** Evidence is mentions, or `{mentions, posts, byAuthor}`, which lists posts author by author. */
export function showQuotes(title, evidence) {
  const {
    mentions = [],
    byAuthor,
    ...given
  } = Array.isArray(evidence) ? { mentions: evidence } : evidence;
  Object.assign(shownQuotes, { title, mentions, posts: given.posts, byAuthor });
  const posts = byTime(given.posts ?? postsOf(mentions));
  if (byAuthor) posts.sort((a, b) => (data.posts.author[a] >>> 0) - (data.posts.author[b] >>> 0));
  fill(quotesHeading, h("h2", title), h("p.summary", evidenceSummary(mentions, posts)));
  fill(quotesBody, postList(posts, { lit: new Set(mentions), eager: true }));
  if (!quotesPanel.open) quotesPanel.showModal();
  quotesBody.scrollTop = 0;
  quotesBody.focus();
}

function evidenceSummary(mentions, posts) {
  const comments = posts.filter((post) => !isArticle(post));
  const amounts = {
    mention: mentions.length,
    article: posts.length - comments.length,
    comment: comments.length,
    commenter: authorCount(comments),
  };
  const present = Object.entries(amounts).filter(([, amount]) => amount);
  return present.map(([noun, amount]) => counted(amount, noun)).join(" · ");
}

/** A number that opens its quotes. `evidence` is called only then. */
export function figure(value, title, evidence, shown = number(value)) {
  if (!value) return h("span.figure.zero", "0");
  return h("button.figure", { title, onclick: () => showQuotes(title, evidence()) }, shown);
}

export function tile(label, content) {
  const noun = content.textContent === "1" ? label.replace(/^(\w+)s$/, "$1") : label;
  return h("div.tile", content, h("span.label", noun));
}
