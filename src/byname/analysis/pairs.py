"""Who is named with whom, and whether that is more often than chance."""

from dataclasses import replace
from warnings import warn

import polars as pl

from byname.analysis.counts import entities, ranked, weighed
from byname.analysis.query import Query
from byname.analysis.selection import Selection
from byname.errors import BynameError, BynameWarning
from byname.store.sql import Connection

MOST_NAMES = 200  # entities in one post; with more it is a list, and says nothing of its pairs
MOST_PAIRS = 20_000_000  # within all posts together

_LISTED = 3  # posts in a message


def pairs(selection: Selection) -> pl.DataFrame:
    """Returns one row for each group and two entities that a post names, the commonest first.

    `lift` is how many times as many comments name both as would by chance, and `npmi` puts that
    between -1 and 1. Posts with more than `MOST_NAMES` entities are left out, with a
    BynameWarning. Raises BynameError past `MOST_PAIRS`.
    """
    s, comment = selection, pl.col("comment")
    known = s.entities.select("entity", "name").unique("entity").sort("entity").with_row_index("a")
    lists = _lists(s)
    named = s.named.join(lists, on="post", how="anti").join(
        known.select("entity", "a"), on="entity"
    )
    comments = s.posts.join(lists, on="post", how="anti").filter(comment)
    totals = comments.group_by(s.post_keys).agg(total=pl.len())
    each = named.group_by(*s.keys, "a").agg(comments_a=comment.sum())
    other = named.lazy().select("post", *s.keys, b="a")
    counts = (
        named.lazy()
        .join(other, on=["post", *s.keys], nulls_equal=True)
        .filter(pl.col("a") < pl.col("b"))
        .group_by(*s.keys, "a", "b")
        .agg(
            posts=pl.len(),
            articles=(~comment).sum(),
            comments=comment.sum(),
            threads=pl.col("thread").n_unique(),
            **weighed(s),
        )
        .collect()
        .join(each, on=[*s.keys, "a"], nulls_equal=True)
        .join(each.rename({"a": "b", "comments_a": "comments_b"}), [*s.keys, "b"], nulls_equal=True)
        .join(totals, on=s.post_keys, how="left", nulls_equal=True)
    )
    together, a, b = (pl.col(n) / pl.col("total") for n in ("comments", "comments_a", "comments_b"))
    lift = pl.when(together > 0).then(together / a / b)
    npmi = pl.when(together == 1).then(1.0).otherwise(lift.log() / -together.log())
    table = ranked(s, counts, "posts", "a", "b", top=s.query.top)
    table = table.with_columns(
        lift=lift.round(3),
        npmi=npmi.round(3),
        **{
            f"{field}_{side}": known[field].gather(table[side])
            for side in "ab"
            for field in ("entity", "name")
        },
    )
    columns = (
        "entity_a", "name_a", "entity_b", "name_b", "posts", "articles", "comments", "threads",
        "comments_a", "comments_b", "lift", "npmi", *weighed(s),
    )  # fmt: skip
    return s.finished(table, columns)


def network(db: Connection, query: Query) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Returns the tables `entities` and `pairs` for the query's `top` entities.

    Raises BynameError if the query has groups.
    """
    if query.groups:
        raise BynameError("a network has no groups; choose one with --where, or export pairs")
    selection = Selection(db, replace(query, top=None))
    if query.top:
        selection = selection.narrowed_to(selection.leaders()[: query.top])
    return entities(selection), pairs(selection)


def _lists(selection: Selection) -> pl.DataFrame:
    """The posts that name too many entities."""
    names = pl.col("names")
    sizes = selection.named.group_by("post").agg(names=pl.len().cast(pl.Int64))
    lists, rest = sizes.filter(names > MOST_NAMES), sizes.filter(names <= MOST_NAMES)
    if rest.select((names * (names - 1) // 2).sum()).item() > MOST_PAIRS:
        raise BynameError(
            f"posts name more than {MOST_PAIRS:,} pairs of entities, which is byname's limit; "
            f"narrow them with --type, --own or --where. Most are in {_largest(selection, rest)}"
        )
    if lists.height:
        note = f"Left out of the pairs, for naming more than {MOST_NAMES} entities"
        warn(f"{note}: {_largest(selection, lists)}.", BynameWarning, stacklevel=3)
    return lists


def _largest(selection: Selection, sizes: pl.DataFrame) -> str:
    threads = selection.columns.threads.select(thread="key", name="id")
    posts = sizes.join(selection.posts, on="post").join(threads, on="thread")
    first = posts.sort("names", "post", descending=[True, False]).head(_LISTED)
    rows = first.select("id", "name", "names").rows()
    listed = ", ".join(f"post {post} of thread {name} ({n:,} entities)" for post, name, n in rows)
    return listed + (f" and {posts.height - _LISTED:,} more" if posts.height > _LISTED else "")
