// The view of one thread, whole. A click on a name gathers the posts that have it.

import { authorName, data, entityAt, mentionsIn, range, withText, threadTitle } from "./data.js";
import { postsOf, ranked, unquoted } from "./counts.js";
import { card, emptyNote, fill, h, pager } from "./dom.js";
import { counted } from "./format.js";
import { byTime, postByline, postCard, postList, readyForPrint, threadLink } from "./post.js";
import { countColumn, entityName, nameColumn } from "./ranking.js";
import { savableCard } from "./saving.js";
import { linkTo, state } from "./state.js";
import { dataTable } from "./table.js";
import { codePoints, markedText } from "./text.js";

const DEEPEST_INDENT = 5;
const COMMENTS_AT_ONCE = 50;
const RECALLED = 60; // characters of the comment that a deep reply answers

/** A thread that is `alone` has no project round it to link to. */
export function threadView(thread = data.threadById.get(state.open), { alone = false } = {}) {
  if (!thread) return emptyNote("The project has no such thread.");
  const href = (entity) => threadLink(thread, { entity: entity.id });
  const list = unquoted(mentionsIn(thread.first, thread.stop));
  const chosen = data.entityById.get(state.entity);
  const names = [
    { ...nameColumn, cell: ({ entity }) => entityName(entity, href(entity)) },
    thread.root && { ...countColumn("articleMentions", "Mentions in"), label: "Article" },
    { ...countColumn("commentMentions", "Mentions in"), label: "Comments" },
  ];
  const posts = chosen
    ? gathered(thread, chosen, list, href, alone)
    : [articleCard(thread, href), replyTree(thread, href)];
  return h(
    "div.columns.wide-left",
    h("div.stack", posts),
    savableCard(
      "Named in this thread",
      null,
      dataTable("thread", names, ranked(list), { size: 15, nothing: "No names." }),
    ),
  );
}

function articleCard(thread, href) {
  const [heading, body] = [
    h("h1", { dir: "auto" }, threadTitle(thread)),
    h("div.text", { dir: "auto" }),
  ];
  withText(thread.first, (whole) => {
    const text = codePoints(whole);
    const [title, blank] = /^(\s*[^\n]*)(\s*)/
      .exec(whole)
      .slice(1)
      .map((line) => codePoints(line).length);
    const isTitle = thread.title && !thread.title.endsWith("…");
    fill(
      heading,
      isTitle ? markedText(thread.first, text, [0, title], { href }) : !thread.title && thread.id,
    );
    fill(
      body,
      markedText(thread.first, text, [isTitle ? title + blank : 0, text.length], { href }),
    );
  });
  const header = h("header", postByline(thread.first), h("code", thread.id));
  return h(
    "article.card.post.article",
    { lang: thread.lang, "data-post": thread.first },
    header,
    heading,
    body,
  );
}

function replyTree(thread, href) {
  const order = depthFirst(thread);
  if (!order.length) return null;
  const target = thread.first + Number(state.post ?? 0);
  const render = ([post, depth]) => {
    const element =
      post < 0
        ? h("article.post.missing", "A comment that was deleted or is not in the project")
        : postCard(post, { href, whole: true, inThread: true });
    if (depth > DEEPEST_INDENT) element.firstChild.after(answeredLink(thread, post));
    element.style.setProperty("--depth", Math.min(depth, DEEPEST_INDENT));
    element.classList.toggle("reply", depth > 0);
    element.classList.toggle("target", post === target);
    return element;
  };
  // A comment far down a long thread opens with only a few before it.
  const found = order.findIndex(([post]) => post === target);
  const skipped = found < COMMENTS_AT_ONCE ? 0 : found - 2;
  const commentsIn = (part) => part.map(([post]) => post).filter((post) => post >= 0);
  const above = counted(commentsIn(order.slice(0, skipped)).length, "comment");
  const earlier = skipped > 0 && [
    h("a.screen-only", { href: threadLink(thread) }, `Show the ${above} above`),
    h("span.paper-only", `Without the first ${above}`),
  ];
  const [list, shown] = [h("div.posts"), order.slice(skipped)];
  const printed = readyForPrint(commentsIn(shown));
  const more = pager(list, shown, render, { size: COMMENTS_AT_ONCE, eager: true, printed });
  return card(counted(commentsIn(order).length, "comment"), earlier, list, more);
}

/** Says what a reply answers, where it is too deep for its indent to do so. */
function answeredLink(thread, post) {
  const parent = data.posts.parent[post];
  const opening = h("q", { dir: "auto" });
  const recall = (text) =>
    fill(opening, codePoints(text).slice(0, RECALLED), codePoints(text).length > RECALLED && "…");
  withText(parent, recall);
  const href = threadLink(thread, { post: parent - thread.first });
  const author = data.posts.author[parent];
  return h("a.answers", { href }, "Reply to ", author >= 0 && `${authorName(author)}: `, opening);
}

/** Comments and their depths: each followed by its replies, oldest first.
 * A number below 0 stands for a missing comment, which comes where its first reply would. */
function depthFirst(thread) {
  const replies = new Map([[thread.first, []]]);
  const attach = (post, parent) => replies.get(parent)?.push(post) ?? replies.set(parent, [post]);
  for (const post of byTime(range(thread.first + 1, thread.stop))) {
    const isOrphan = data.missingParents.has(post);
    const parent = isOrphan ? -1 - data.missingParents.get(post) : data.posts.parent[post];
    if (isOrphan && !replies.has(parent)) attach(parent, thread.first);
    attach(post, parent);
  }
  const order = [];
  for (const waiting = [[thread.first, -1]]; waiting.length;) {
    const [post, depth] = waiting.pop();
    if (post !== thread.first) order.push([post, depth]);
    for (const reply of replies.get(post)?.toReversed() ?? []) waiting.push([reply, depth + 1]);
  }
  return order;
}

function gathered(thread, entity, list, href, alone) {
  const own = list.filter((mention) => entityAt(mention) === entity);
  const links = h(
    "p.facts.screen-only",
    h("a", { href: threadLink(thread) }, "← The whole thread"),
    !alone &&
      h(
        "a",
        { href: linkTo({ view: "entity", entity: entity.id, thread: null }) },
        `${entity.label} in all threads`,
      ),
  );
  const posts = postList(byTime(postsOf(own)), {
    lit: new Set(own),
    href,
    inThread: true,
    eager: true,
  });
  return [
    h("div", h("h1", threadTitle(thread)), links),
    card(`${entity.label}: ${counted(postsOf(own).length, "post")}`, null, posts),
  ];
}
