// The view of one thread, whole. A click on a name gathers the posts that have it.

import { data, entityAt, mentionsIn, range, textOf, threadTitle } from "./data.js";
import { grouped, postsOf, ranked, unquoted } from "./counts.js";
import { card, emptyNote, fill, h, pager } from "./dom.js";
import { counted } from "./format.js";
import { byTime, postByline, postCard, postList, threadLink } from "./post.js";
import { countColumn, entityName } from "./ranking.js";
import { state } from "./state.js";
import { dataTable } from "./table.js";
import { codePoints, entityLink, markedText } from "./text.js";

const DEEPEST_INDENT = 5;
const COMMENTS_AT_ONCE = 50;

/** A thread that is `alone` has no project round it to link to. */
export function threadView(thread = data.threadById.get(state.open), { alone = false } = {}) {
  if (!thread) return emptyNote("The project has no such thread.");
  const href = (entity) => threadLink(thread, { entity: entity.id });
  const list = unquoted(mentionsIn(thread.first, thread.stop));
  const chosen = data.entityById.get(state.entity);
  const names = [
    { label: "Name", kind: "subject", cell: ({ entity }) => entityName(entity, href(entity)) },
    { ...countColumn("articleMentions", "Mentions in"), label: "Article" },
    { ...countColumn("commentMentions", "Mentions in"), label: "Comments" },
  ];
  const posts = chosen
    ? gathered(thread, chosen, list, href, alone)
    : [articleCard(thread, href), replyTree(thread, href)];
  return h(
    "div.columns.wide-left",
    h("div.stack", posts),
    card(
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
  textOf(thread.first).then((whole) => {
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
    const element = postCard(post, { href, whole: true, inThread: true });
    element.style.setProperty("--depth", Math.min(depth, DEEPEST_INDENT));
    element.classList.toggle("reply", depth > 0);
    element.classList.toggle("target", post === target);
    return element;
  };
  // A comment far down a long thread opens with only a few before it.
  const skipped = Math.max(0, order.findIndex(([post]) => post === target) - 2);
  const earlier =
    skipped > 0 &&
    h("a", { href: threadLink(thread) }, `Show the ${counted(skipped, "comment")} above`);
  const list = h("div.posts");
  const more = pager(list, order.slice(skipped), render, { size: COMMENTS_AT_ONCE, eager: true });
  return card(counted(order.length, "comment"), earlier, list, more);
}

/** Comments and their depths: each followed by its replies, oldest first. */
function depthFirst(thread) {
  const replies = grouped(
    byTime(range(thread.first + 1, thread.stop)),
    (post) => data.posts.parent[post],
  );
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
    "p.facts",
    h("a", { href: threadLink(thread) }, "← The whole thread"),
    !alone && h("a", { href: entityLink(entity) }, `${entity.label} in all threads`),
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
