// The view that lists the threads.

import { data, isArticle, threadOf, threadTitle } from "./data.js";
import { authorCount, grouped, ranked, scope, timeSpan } from "./counts.js";
import { card, h } from "./dom.js";
import { folded, formatDay } from "./format.js";
import { threadLink } from "./post.js";
import { figure } from "./quotes.js";
import { entityName } from "./ranking.js";
import { linkTo } from "./state.js";
import { dataTable, searchable } from "./table.js";

export function threadsView() {
  const named = grouped(scope.mentions, (mention) => threadOf(data.mentions.post[mention]));
  const rows = Array.from(grouped(scope.posts, threadOf), ([thread, posts]) => {
    const comments = posts.filter((post) => !isArticle(post));
    const [title, list, began] = [
      threadTitle(thread),
      named.get(thread) ?? [],
      timeSpan(posts)?.[0],
    ];
    return { thread, title, list, began, comments, authors: authorCount(comments) };
  }).sort((a, b) => b.comments.length - a.comments.length);
  const table = (search) => {
    const wanted = folded(search);
    const found = wanted
      ? rows.filter(({ thread }) => folded(`${thread.title} ${thread.id}`).includes(wanted))
      : rows;
    return dataTable("threads", THREAD_COLUMNS, found, { nothing: "No threads found." });
  };
  return [
    h("h1", "Threads"),
    card("Articles and their comments", ...searchable("Find a title", table)),
  ];
}

function threadCount(label, amount, evidence) {
  return {
    label,
    sort: amount,
    cell: (row) => figure(amount(row), row.title, () => evidence(row)),
  };
}

function threadSubject({ thread, title, list }) {
  const leaders = ranked(list)
    .slice(0, 4)
    .map(({ entity }) => entityName(entity, threadLink(thread, { entity: entity.id })));
  return [h("a.title", { href: threadLink(thread) }, title), h("div.pair.small", leaders)];
}

const THREAD_COLUMNS = [
  { label: "Article", kind: "subject", cell: threadSubject },
  {
    label: "Began",
    sort: (row) => row.began ?? 0,
    cell: ({ began }) => began !== undefined && formatDay(began),
  },
  threadCount(
    "Comments",
    (row) => row.comments.length,
    (row) => ({ posts: row.comments }),
  ),
  threadCount(
    "Authors",
    (row) => row.authors,
    (row) => ({ posts: row.comments, byAuthor: true }),
  ),
  threadCount(
    "Mentions",
    (row) => row.list.length,
    (row) => row.list,
  ),
  { label: "", cell: ({ thread }) => h("a", { href: linkTo({ thread: thread.id }) }, "Only this") },
];
