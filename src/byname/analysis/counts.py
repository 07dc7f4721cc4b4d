"""Who is named how often: in all, by period and by thread. Quoted names are never counted."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time
from warnings import warn

import polars as pl

from byname.analysis import doubts
from byname.analysis.selection import ENTITY_FIELDS, Selection
from byname.errors import BynameError, BynameWarning

MOST_ZEROS = 1_000_000  # rows that a table is filled up to: as many as a spreadsheet holds

_SPELLINGS = 20  # listed for an entity
_COMMENT = pl.col("comment")
_COUNTS = {
    "mentions": pl.col("mentions").sum(),
    "articles": (~_COMMENT).sum(),
    "comments": _COMMENT.sum(),
    "authors": pl.col("author").filter(_COMMENT).drop_nulls().n_unique(),
}
_SHARE = (pl.col("comments") / pl.col("all_comments").clip(1)).round(6)


def entities(selection: Selection) -> pl.DataFrame:
    """Returns one row for each group and entity, the most mentioned first in each group."""
    s, query, keys = selection, selection.query, [*selection.keys, "entity"]
    counts = s.named.group_by(keys).agg(
        **_COUNTS | weighed(s),
        article_mentions=pl.col("mentions").filter(~_COMMENT).sum(),
        comment_mentions=pl.col("mentions").filter(_COMMENT).sum(),
        threads=pl.col("thread").n_unique(),
        first=pl.col("time").min(),
        last=pl.col("time").max(),
    )
    if query.own:
        check_size(s.groups().height * s.entities.height, "--own")
        counts = s.with_zeros(counts, s.groups(), s.entities["entity"])
    elif not (s.by or query.conditions or query.roll_up or any(query.days)):
        only_quoted = s.entities.filter("mentioned")["entity"]
        counts = s.with_zeros(counts, s.groups(), only_quoted)
    for more in (_spellings(s), doubts.signs(s)):
        counts = counts.join(more, on=keys, how="left", nulls_equal=True)
    table = _with_shares(s, counts).with_columns(doubts=doubts.listed())
    table = s.described(ranked(s, table, "mentions", "entity", top=query.top), *ENTITY_FIELDS[1:])
    columns = (
        *ENTITY_FIELDS, "mentions", "article_mentions", "comment_mentions", "articles", "comments",
        "authors", "threads", "share", "first", "last", "spellings", "all_comments",
        "spelling_counts", "confidence", "top_author_share", "repeat_share", "doubts", *weighed(s),
    )  # fmt: skip
    return s.finished(table, columns).with_columns(_watchlist_columns(s, table, columns))


def timeline(selection: Selection) -> pl.DataFrame:
    """Returns one row for each group, period and entity. Undated posts come last.

    Every period from the first to the last is there. Past `MOST_ZEROS` rows, only the leading
    entities get rows for the periods that do not name them.
    """
    s, leaders = selection, selection.leaders()
    period = s.columns.period_of(pl.col("time"))
    named = s.named.filter(pl.col("entity").is_in(leaders.implode())).with_columns(period=period)
    counts = named.group_by(*s.keys, "period", "entity").agg(**_COUNTS | weighed(s))
    groups, periods = s.groups(), _periods(s)
    room = MOST_ZEROS // max(1, groups.height * periods.height)
    if room < len(leaders):
        note = (
            f"To keep the timeline short, only its first {room:,} entities have rows for the "
            "periods in which they are not named. Narrow it with --top or a longer --period."
        )
        warn(note, BynameWarning, stacklevel=2)
    if room:
        grid = groups.join(periods, how="cross")
        for key in (key for key, column in s.by.items() if column.built_in == "period"):
            grid = grid.with_columns(pl.col("period").alias(key)).unique()
        counts = s.with_zeros(counts, grid, leaders[:room])
    table = _with_shares(s, counts, period=period).sort(
        *s.by, "period", -pl.col("mentions").cast(pl.Int64), "entity", nulls_last=True
    )
    columns = ("period", "entity", "name", *_COUNTS, "share", "all_comments", "label", *weighed(s))
    return s.finished(s.described(table, "name", "label"), columns)


def threads(selection: Selection) -> pl.DataFrame:
    """Returns one row for each group and thread. `top` keeps those with the most comments."""
    s, posts = selection, selection.posts
    if s.narrows_entities or s.keys != s.post_keys or (s.query.weight and "weight" not in posts):
        sums = (
            pl.col(name).sum().over("post", *s.keys) for name in weighed(s) if name not in posts
        )
        posts = s.named.with_columns(sums).unique(["post", *s.keys])
    elif s.keys_at("post"):  # an article is in a group only together with comments
        has_comments = _COMMENT.any().over("thread", *s.keys) | ~_COMMENT.any().over("thread")
        posts = posts.filter(has_comments)
    counts = posts.group_by(*s.keys, key="thread").agg(
        comments=_COUNTS["comments"],
        authors=_COUNTS["authors"],
        first=pl.col("time").min(),
        last=pl.col("time").max(),
        **weighed(s),
    )
    table = counts.join(s.columns.threads.rename({"id": "thread"}), on="key")
    if s.query.top:
        table = ranked(s, table, "comments", "thread", top=s.query.top)
    else:
        table = table.sort(*s.by, "thread", nulls_last=True)
    columns = ("thread", "lang", "title", "comments", "authors", "first", "last", *weighed(s))
    return s.finished(table, columns)


def weighed(selection: Selection) -> dict[str, pl.Expr]:
    """Returns the sum of the comments' weights as the column `weight`, if the query has one."""
    total = pl.col("weight").filter(_COMMENT).sum().round(9)
    return {"weight": total} if selection.query.weight else {}


def _with_shares(selection: Selection, counts: pl.DataFrame, **more: pl.Expr) -> pl.DataFrame:
    """Returns the counts with `all_comments` of their group, and their `share` of those."""
    on = [*selection.post_keys, *more]
    joined = counts.join(selection.totals(**more), on=on, how="left", nulls_equal=True)
    return joined.with_columns(pl.col("all_comments").fill_null(0)).with_columns(share=_SHARE)


def check_size(rows: int, what: str) -> None:
    """Raises BynameError if a row for each group and entity would make too long a table."""
    if rows > 5 * MOST_ZEROS:
        raise BynameError(f"{what} would give {rows:,} rows; give fewer groups or entities")


def ranked(
    selection: Selection, table: pl.DataFrame, count: str, *then: str, top: int | None
) -> pl.DataFrame:
    """Returns the `top` rows of each group, by the highest count and `then` by other columns."""
    groups, rest = ([_order(table[name]) for name in names] for names in (selection.by, then))
    table = table.sort(*groups, -pl.col(count).cast(pl.Int64), *rest, nulls_last=True)
    return table.filter(pl.int_range(pl.len()).over(selection.keys) < top) if top else table


def _order(values: pl.Series) -> pl.Series:
    """Numbers that sort as the values do, and several times as fast as texts."""
    if values.dtype != pl.String:
        return values
    return values.cast(pl.Enum(values.drop_nulls().unique().sort())).to_physical()


def _watchlist_columns(
    selection: Selection, table: pl.DataFrame, taken: Sequence[str]
) -> Iterator[pl.Series]:
    """With `own`, the list's columns for a table's rows, apart from those that it has."""
    if selection.query.own and not selection.query.roll_up:
        grouped = [column.name for column in selection.by.values()]
        for column in selection.columns.of_watchlist():
            if column.name not in (*taken, *grouped):
                rows = table.join(column.values, "entity", "left", maintain_order="left")
                yield rows["value"].alias(column.name)


def _spellings(selection: Selection) -> pl.DataFrame:
    keys, surface = [*selection.keys, "entity"], pl.col("surface")
    return (
        selection.mentions.group_by(*keys, surface.str.replace_all(r"\s+", " "))
        .agg(uses=pl.len(), score=pl.col("score").fill_null(1).sum())
        .sort("uses", "surface", descending=[True, False])
        .with_columns(counted=pl.format("{} ({})", surface, "uses"))
        .group_by(keys)
        .agg(
            spellings=surface.head(_SPELLINGS),
            spelling_counts=pl.col("counted").head(_SPELLINGS),
            confidence=(pl.col("score").sum().round(6) / pl.col("uses").sum()).round(3),
        )
        .with_columns(pl.col("spellings", "spelling_counts").list.join(" | "))
    )


def _periods(selection: Selection) -> pl.DataFrame:
    """Every period from the first post, or `--from`, to the last post, or `--to`."""
    columns = selection.columns
    periods = selection.posts.select(period=columns.period_of(pl.col("time"))).to_series()
    first, last = selection.query.days
    ends = [periods.min(), periods.max()]
    for side, (day, clock) in enumerate(((first, time.min), (last, time.max))):
        if day:
            ends[side] = pl.select(columns.period_at(datetime.combine(day, clock))).item()
    if None in ends:
        return periods.clear().to_frame()
    start, end = (pl.lit(value, periods.dtype) for value in ends)
    steps = pl.date_range if periods.dtype == pl.Date else pl.datetime_range
    return pl.select(period=steps(start, end, columns.every))
