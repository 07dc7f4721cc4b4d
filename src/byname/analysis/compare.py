"""Each entity's share in two or more groups, and how far it is from its share in the first."""

from warnings import warn

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from byname.analysis.counts import check_size, weighed
from byname.analysis.intervals import Group
from byname.analysis.selection import Selection
from byname.errors import BynameError, BynameWarning

NO_VALUE = "(none)"

_SHARE = ("share", "low", "high")
_DIFFERENCE = ("difference", "difference_low", "difference_high")


def compare(selection: Selection, against: str | None = None) -> pl.DataFrame:
    """Returns one row for each entity and group, the most mentioned entity first.

    Differences are from the group `against`, by default the first in sorted order. Comments
    without a value for a group are left out. Raises BynameError if there are not two groups.
    """
    s, leaders = selection, selection.leaders()
    groups = _groups(s, against)
    check_size(groups.height * len(leaders), "this comparison")
    # A comment without an author is taken to have one of its own.
    author = pl.col("author").rank("dense").cast(pl.Int64).fill_null(-pl.col("post"))
    comments = s.posts.filter("comment").with_columns(column=author.rank("dense") - 1)
    if comments["author"].null_count() == comments.height:
        note = "These comments have no authors, so the intervals take them to be independent."
        warn(note, BynameWarning, stacklevel=2)
    width = comments["column"].n_unique()
    rows = leaders.to_frame().with_row_index("rank")
    named = s.named.join(comments.select("post", "column"), on="post").join(rows, on="entity")
    named = named.join(groups, on=s.keys)
    hits, sizes = (
        named.partition_by("number", as_dict=True),
        comments.partition_by(s.post_keys, as_dict=True),
    )

    estimates, first = [], None
    for group in groups.iter_rows(named=True):
        cells = hits.get((group["number"],), named.clear())
        places = (cells["rank"].to_numpy(), cells["column"].to_numpy())
        writers = sizes[tuple(group[key] for key in s.post_keys)]["column"].to_numpy()
        counted = Group(
            csr_array((np.ones(cells.height), places), shape=(len(leaders), width)),
            np.bincount(writers, minlength=width).astype(float),
        )
        values = dict(zip(_SHARE, counted.share, strict=True))
        values |= dict(zip(_DIFFERENCE, counted.minus(first), strict=True)) if first else {}
        estimates.append(
            rows.with_columns(number=group["number"], all_comments=len(writers), **values)
        )
        first = first or counted

    counts = named.group_by("number", "rank").agg(
        comments=pl.len(), authors=pl.col("author").drop_nulls().n_unique(), **weighed(s)
    )
    table = (
        pl.concat(estimates, how="diagonal")
        .cast({"number": pl.UInt32, "all_comments": pl.Int64})
        .join(groups, on="number")
        .join(counts, on=["number", "rank"], how="left")
        .with_columns(
            pl.col("comments", "authors", *weighed(s)).fill_null(0),
            pl.col(*_SHARE, *_DIFFERENCE).round(6) + 0.0,
            against=pl.lit(groups["group"][0]),
        )
        .sort("rank", "number")
    )
    columns = (
        "entity", "name", "label", "type", "comments", "authors", "all_comments", *_SHARE,
        "against", *_DIFFERENCE, *weighed(s),
    )  # fmt: skip
    return s.finished(s.described(table, "name", "label", "type"), columns)


def group_name(table: pl.DataFrame, columns: list[str]) -> pl.Expr:
    """Returns what a table's group is called: its values in these columns, parted by commas."""
    parts = (
        pl.col(name).dt.to_string("%Y-%m-%d %H:%M")
        if table.schema[name] == pl.Datetime
        else pl.col(name).cast(pl.String)
        for name in columns
    )
    return pl.concat_str((part.fill_null(NO_VALUE) for part in parts), separator=", ")


def _groups(selection: Selection, against: str | None) -> pl.DataFrame:
    """The groups with their `number` and their name, `group`. The one to differ from is first."""
    by = list(selection.by)
    names = ", ".join(column.name for column in selection.by.values())
    if not by:
        raise BynameError("say what to compare, as in --by source or --by period")
    for key in selection.keys_at("entity"):
        name = selection.by[key].name
        raise BynameError(
            f"{name} describes entities, not comments; give --roll-up {name} and another --by"
        )
    groups = selection.groups().drop_nulls().sort(by)
    groups = groups.with_columns(group=group_name(groups, by))
    if groups.height < 2:
        has = f'only "{groups["group"][0]}"' if groups.height else "no value"
        raise BynameError(
            f"a comparison needs two groups, and these comments have {has} for {names}"
        )
    comments = selection.posts.filter("comment").select(selection.post_keys)
    if lacking := comments.height - comments.drop_nulls().height:
        warn(f"Left out, without {names}: {lacking:,} comments.", BynameWarning, stacklevel=3)
    if against is not None:
        chosen = pl.col("group").str.to_lowercase() == against.lower()
        if groups.filter(chosen).is_empty():
            listed = "; ".join(groups["group"].head(12))
            raise BynameError(
                f'there is no group "{against}" to compare against; there are {listed}'
            )
        groups = groups.sort(~chosen, maintain_order=True)
    return groups.with_row_index("number")
