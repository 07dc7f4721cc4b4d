// The first view: who leads, when, with whom.

import { data, isArticle } from "./data.js";
import { authorCount, scope } from "./counts.js";
import { doubtNotes } from "./doubts.js";
import { h } from "./dom.js";
import { formatDay, number } from "./format.js";
import { topPairs } from "./pairs.js";
import { figure, tile } from "./quotes.js";
import { raisedRows, raisedTable, rootKinds } from "./raised.js";
import { rankingTable, searchedText } from "./ranking.js";
import { savableCard } from "./saving.js";
import { linkTo } from "./state.js";
import { searchable } from "./table.js";
import { entityLink } from "./text.js";
import { timelineCard } from "./timeline.js";
import { pairTable } from "./together.js";

const LEADERS = 6;

export function overviewView() {
  const leaders = scope.ranking.slice(0, LEADERS).map(({ entity, list }) => ({
    label: entity.label,
    href: entityLink(entity),
    list,
    fields: { entity: entity.id, label: entity.label },
  }));
  const seeAll = (view) => h("a", { href: linkTo({ view }) }, "See all");
  const days = scope.span && [...new Set(scope.span.map(formatDay))].join(" to ");
  const [root] = rootKinds();
  return [
    h("div.heading", h("div", h("h1", data.head.title), h("p.lead", days)), totals()),
    timelineCard("The most mentioned, over time", leaders),
    savableCard(
      "Who and what is named",
      ...searchable("Find a name or spelling", searchedText, rankingTable),
      doubtNotes(),
    ),
    h(
      "div.columns",
      root &&
        savableCard(
          `Brought up, not in the ${root}`,
          seeAll("raised"),
          raisedTable(root, raisedRows(root).slice(0, LEADERS), ["comments", "authors"]),
        ),
      savableCard("Named together", seeAll("together"), pairTable(topPairs(LEADERS))),
    ),
  ];
}

function totals() {
  const { posts, comments, mentions, quoted, ranking } = scope;
  const articles = posts.filter(isArticle);
  return h(
    "div.tiles",
    data.hasArticles &&
      tile(
        "articles",
        figure(articles.length, "Articles", () => ({ posts: articles })),
      ),
    tile(
      "comments",
      figure(comments.length, "Comments", () => ({ posts: comments })),
    ),
    data.hasAuthors &&
      tile(
        "commenters",
        figure(authorCount(comments), "Commenters", () => ({ posts: comments, byAuthor: true })),
      ),
    tile(
      "mentions",
      figure(mentions.length, "Mentions", () => mentions),
    ),
    quoted.length > 0 &&
      tile(
        "quoted",
        figure(quoted.length, "Quoted, so not counted", () => quoted),
      ),
    tile(
      "names",
      figure(ranking.length, `One mention each of ${number(ranking.length)} names`, () =>
        ranking.map((row) => row.list[0]),
      ),
    ),
  );
}
