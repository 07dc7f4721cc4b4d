"""A project's answers as data frames. Equal projects give equal frames, row for row.

Only `mentions` holds names in quoted text; the counts leave them out.
"""

from collections.abc import Callable
from typing import Any

import polars as pl

from byname.errors import BynameError
from byname.store.entities import KNOWN
from byname.store.queries import MENTION, MENTIONS
from byname.store.sql import Connection

PERIODS = {"hour": "1h", "day": "1d", "week": "1w", "month": "1mo"}
MOST_PAIRS = 20_000_000
_CHUNK = 50_000  # rows that are Python objects at one time
_SPELLINGS = 20  # listed for an entity
_TITLE = 120  # characters


def mentions(db: Connection) -> pl.DataFrame:
    """One row a mention, by thread, time, post and offset."""
    query = (
        "SELECT t.id, p.id, p.time, iif(p.position, 'comment', 'article'), m.quoted,"
        f" {MENTION} FROM threads t JOIN posts p ON p.thread = t.key {MENTIONS}"
    )
    columns = (
        "thread post time role quoted:int start:int end:int surface type entity name title wiki qid"
        " score:float reason"
    )
    frame = _frame(db, query, columns).with_columns(pl.col("quoted") > 0)
    return frame.sort("thread", "role", "time", pl.col("post").str.len_chars(), "post", "start")


def entities(db: Connection) -> pl.DataFrame:
    """One row an entity, the most mentioned first. `share` is of all comments."""
    posts, counted = _posts(db), _counted(db)
    comment = pl.col("position") > 0
    counts = (
        counted.join(posts, on="post")
        .group_by("entity")
        .agg(
            mentions=pl.len(),
            article_mentions=(~comment).sum(),
            comment_mentions=comment.sum(),
            articles=pl.col("post").filter(~comment).n_unique(),
            comments=pl.col("post").filter(comment).n_unique(),
            authors=pl.col("author").filter(comment).drop_nulls().n_unique(),
            threads=pl.col("thread").n_unique(),
            first=pl.col("time").min(),
            last=pl.col("time").max(),
        )
    )
    share = (pl.col("comments") / max(1, posts.filter(comment).height)).round(6)
    spellings = (
        counted.group_by("entity", pl.col("surface").str.replace_all(r"\s+", " "))
        .len()
        .sort("len", "surface", descending=[True, False])
        .group_by("entity")
        .agg(spellings=pl.col("surface").head(_SPELLINGS).str.join(" | "))
    )
    return _signed(
        _known(db)
        .join(counts, on="entity", how="left")
        .with_columns(pl.col(pl.UInt32).fill_null(0))
        .select(pl.exclude("first", "last"), share.alias("share"), "first", "last")
        .join(spellings, on="entity", how="left")
        .sort("mentions", "entity", descending=[True, False])
    )


def timeline(db: Connection, period: str = "day") -> pl.DataFrame:
    """One row for each period in UTC and entity named in it. Undated posts come last."""
    if period not in PERIODS:
        raise BynameError(f'there is no period "{period}"; choose from {", ".join(PERIODS)}')
    start = pl.col("time").dt.truncate(PERIODS[period])
    posts = _posts(db).with_columns(period=start if period == "hour" else start.dt.date())
    comment = pl.col("position") > 0
    totals = posts.group_by("period").agg(total=comment.sum())
    share = (pl.col("comments") / pl.col("total").clip(1)).round(6)
    counts = ("mentions", "articles", "comments", "authors")
    return _signed(
        _counted(db)
        .join(posts, on="post")
        .group_by("period", "entity")
        .agg(
            mentions=pl.len(),
            articles=pl.col("post").filter(~comment).n_unique(),
            comments=pl.col("post").filter(comment).n_unique(),
            authors=pl.col("author").filter(comment).drop_nulls().n_unique(),
        )
        .join(totals, on="period", nulls_equal=True)
        .join(_known(db), on="entity")
        .select("period", "entity", "name", *counts, share.alias("share"))
        .sort("period", "mentions", "entity", descending=[False, True, False], nulls_last=True)
    )


def pairs(db: Connection) -> pl.DataFrame:
    """One row for each two entities that a post names together, the commonest first."""
    known = _known(db).sort("entity").with_row_index("number")
    named = _counted(db).join(known, on="entity").select("post", "number").unique()
    each = pl.col("len").cast(pl.Int64)
    if named.group_by("post").len().select((each * (each - 1) // 2).sum()).item() > MOST_PAIRS:
        raise BynameError(
            f"posts name more than {MOST_PAIRS:,} pairs of entities, which is byname's limit; "
            "a very long article is the likely cause"
        )
    comment = pl.col("position") > 0
    counts = (
        named.lazy()
        .join(named.lazy(), on="post", suffix="_b")
        .filter(pl.col("number") < pl.col("number_b"))
        .join(_posts(db).lazy().select("post", "thread", "position"), on="post")
        .group_by("number", "number_b")
        .agg(
            posts=pl.len(),
            articles=(~comment).sum(),
            comments=comment.sum(),
            threads=pl.col("thread").n_unique(),
        )
        .sort("posts", "number", "number_b", descending=[True, False, False])
        .collect()
    )
    first, second = (known[counts[side]] for side in ("number", "number_b"))
    return _signed(
        counts.select(
            first["entity"].alias("entity_a"), first["name"].alias("name_a"),
            second["entity"].alias("entity_b"), second["name"].alias("name_b"),
            pl.exclude("number", "number_b"),
        )
    )  # fmt: skip


def threads(db: Connection) -> pl.DataFrame:
    """One row a thread, with the first line of its article."""
    query = (
        f"SELECT t.id, lang, max(iif(position, '', substr(text, 1, {_TITLE}))), count(*) - 1,"
        " count(DISTINCT iif(position, author, NULL)), min(time), max(time)"
        " FROM threads t JOIN posts ON thread = t.key GROUP BY t.key"
    )
    frame = _frame(db, query, "thread lang title comments:int authors:int first last")
    return frame.with_columns(pl.col("title").str.extract(r"^\s*([^\r\n]*)")).sort("thread")


def forwards(db: Connection) -> pl.DataFrame:
    """One row for each id that the project once gave, with the id that it has now, if any."""
    query = (
        "WITH RECURSIVE chain (former, entity) AS ("
        " SELECT id, id FROM entities WHERE mentions = 0 UNION"
        " SELECT former, forward FROM chain JOIN entities ON id = entity WHERE forward IS NOT NULL)"
        " SELECT former, max(iif(mentions, id, NULL)) FROM chain JOIN entities ON id = entity"
        " GROUP BY former"
    )
    return _frame(db, query, "former entity").sort("former")


TABLES: dict[str, Callable[..., pl.DataFrame]] = {
    table.__name__: table for table in (mentions, entities, timeline, pairs, threads, forwards)
}


def _known(db: Connection) -> pl.DataFrame:
    query = f"SELECT {KNOWN} FROM entities WHERE mentions > 0"
    frame = _frame(db, query, "entity name title wiki qid type label")
    return frame.select("entity", "name", "label", "type", "title", "wiki", "qid")


def _posts(db: Connection) -> pl.DataFrame:
    query = "SELECT key, thread, position, author, time FROM posts"
    return _frame(db, query, "post:int thread:int position:int author time")


def _counted(db: Connection) -> pl.DataFrame:
    query = "SELECT post, entity, surface FROM mentions WHERE NOT quoted"
    return _frame(db, query, "post:int entity surface")


def _signed(frame: pl.DataFrame) -> pl.DataFrame:
    """Counts that a user can subtract."""
    return frame.with_columns(pl.col(pl.UInt32).cast(pl.Int64))


def _frame(db: Connection, query: str, columns: str) -> pl.DataFrame:
    """A query's rows. Columns are text unless marked; `time`, `first` and `last` are times."""
    types: dict[str, Any] = {"": pl.String, "int": pl.Int64, "float": pl.Float64}
    schema = {name: types[kind] for name, _, kind in (c.partition(":") for c in columns.split())}
    cursor, parts = db.execute(query), [pl.DataFrame(schema=schema)]
    while rows := cursor.fetchmany(_CHUNK):
        parts.append(pl.DataFrame(rows, schema, orient="row"))
    times = pl.col(schema.keys() & {"time", "first", "last"})
    parsed = times.str.to_datetime("%Y-%m-%dT%H:%M:%S%.6fZ", time_unit="us", time_zone="UTC")
    return pl.concat(parts).with_columns(parsed)
