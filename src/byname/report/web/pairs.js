// Who is named in the same post as whom.

import { data, entityAt, isArticle, mentionsIn } from "./data.js";
import { postsOf, scope } from "./counts.js";

/** The posts that name so many entities that they are lists, and say nothing of any pair. */
export function listPosts() {
  const { firstMention } = data.posts;
  const entitiesIn = (post) =>
    [...new Set(mentionsIn(post).filter(scope.isCounted).map(entityAt))].filter(scope.admits);
  const isList = (post) =>
    firstMention[post + 1] - firstMention[post] > data.head.mostNames &&
    entitiesIn(post).length > data.head.mostNames;
  return (scope.lists ??= new Set(scope.posts.filter(isList)));
}

const pairedPosts = (list) => postsOf(list).filter((post) => !listPosts().has(post));

/** For a row of the ranking, each entity that shares a post with it, and in how many. */
export function partnersOf(row) {
  const { entity } = data.mentions;
  const { firstMention } = data.posts;
  const partners = new Map();
  for (const post of pairedPosts(row.list)) {
    const kind = isArticle(post) ? "articles" : "comments";
    for (let mention = firstMention[post]; mention < firstMention[post + 1]; mention++) {
      if (!scope.isCounted(mention) || entity[mention] === row.entity.number) continue;
      const other = entityAt(mention);
      if (!partners.has(other))
        partners.set(other, { a: row.entity, b: other, articles: 0, comments: 0 });
      const pair = partners.get(other);
      pair[kind] += pair.last !== post;
      pair.last = post;
    }
  }
  return partners;
}

const postsWith = (row) => row.comments + row.articles;

export function commonestFirst(pairs) {
  return pairs.sort((x, y) => postsWith(y) - postsWith(x) || y.comments - x.comments);
}

/** The commonest pairs. No pair is commoner than its rarer half, so rare entities go unread. */
export function topPairs(limit) {
  const done = new Set();
  let best = [];
  for (const row of scope.ranking.toSorted((x, y) => postsWith(y) - postsWith(x))) {
    if (best.length === limit && postsWith(row) <= postsWith(best.at(-1))) break;
    done.add(row.entity);
    const fresh = [...partnersOf(row).values()].filter(({ b }) => !done.has(b) && scope.admits(b));
    if (fresh.length) best = commonestFirst(best.concat(fresh)).slice(0, limit);
  }
  return best;
}

/** The mentions of both, in the posts that name both. */
export function mentionsOfPair({ a, b }) {
  return pairedPosts(scope.byEntity.get(a).list).flatMap((post) => {
    const both = mentionsIn(post)
      .filter(scope.isCounted)
      .filter((m) => entityAt(m) === a || entityAt(m) === b);
    return both.some((m) => entityAt(m) === b) ? both : [];
  });
}
