// The view that lists the threads.

import { data, isArticle, threadOf, threadTitle } from "./data.js";
import { authorCount, grouped, ranked, scope, timeSpan } from "./counts.js";
import { h } from "./dom.js";
import { formatDay, isoTime } from "./format.js";
import { threadLink } from "./post.js";
import { figure } from "./quotes.js";
import { entityName } from "./ranking.js";
import { savableCard } from "./saving.js";
import { linkTo } from "./state.js";
import { dataTable, searchable } from "./table.js";

export const threadFields = ({ id, title }) => ({ thread: id, title });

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
  const table = (keep) =>
    dataTable("threads", threadColumns(), rows, { nothing: "No threads found.", keep });
  const textOf = ({ thread }) => `${thread.title} ${thread.id}`;
  return [
    h("h1", "Threads"),
    savableCard("Articles and their comments", ...searchable("Find a title", textOf, table)),
  ];
}

function threadCount(label, amount, evidence) {
  return {
    label,
    key: label.toLowerCase(),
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

const threadColumns = () => [
  {
    label: "Article",
    kind: "subject",
    cell: threadSubject,
    fields: ({ thread }) => threadFields(thread),
  },
  scope.span && {
    label: "Began",
    key: "first",
    sort: (row) => row.began ?? 0,
    cell: ({ began }) => began !== undefined && formatDay(began),
    fields: ({ began }) => ({ first: began !== undefined && isoTime(began) }),
  },
  threadCount(
    "Comments",
    (row) => row.comments.length,
    (row) => ({ posts: row.comments }),
  ),
  data.hasAuthors &&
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
  {
    label: "",
    kind: "count.screen-only",
    cell: ({ thread }) => h("a", { href: linkTo({ thread: thread.id }) }, "Only this"),
  },
];
