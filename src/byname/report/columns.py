"""The columns that the page filters and compares by, as `byname.analysis` defines them.

A column is packed as its sorted values, and a code for each post, label or entity: 1 for the first
value, 0 for none. The page makes the columns `thread`, `author` and `period` itself.
"""

from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import polars as pl

from byname.analysis import doubts, pairs
from byname.analysis.columns import Column, Columns
from byname.store.sql import Connection

MOST_TEXTS = 1000  # different ones in a column; with more it is no category
LONGEST_TEXT = 200  # characters

_VALUE = pl.col("value")


def packed_columns(
    db: Connection, entity_numbers: Mapping[str, int], redact: Callable[[str], str] | None
) -> dict[str, Any]:
    """Returns the fields of the report's head that come from the analysis.

    Args:
        db: The project.
        entity_numbers: The number that each entity has in the report, in their order.
        redact: Takes commenters' names out of a value. With it, the columns that could identify
            a commenter are left out.
    """
    columns = Columns(db)
    threads = columns.threads.select(thread="key", name="id")
    posts = columns.posts.join(threads, on="thread").sort("name", "position").select("post")
    entities = pl.DataFrame({"entity": list(entity_numbers)}, {"entity": pl.String})
    packed = [
        _packed(column, rows)
        for column in _columns(columns)
        if not (redact and column.private)
        if (rows := _shown(_aligned(column, posts, entities), redact)) is not None
    ]
    return {
        "columns": packed,
        "builtInNames": {name: columns.name_of(name) for name in ("thread", "period")},
        "doubts": {"part": doubts.PART, "fewest": doubts.FEWEST},
        "mostNames": pairs.MOST_NAMES,
    }


def _columns(columns: Columns) -> Iterator[Column]:
    """The user's columns and the built-in ones, except where all posts have the same value."""
    for column in columns.users():
        is_constant = column.level == "post" and column.values["value"].n_unique() < 2
        if not is_constant and column.name.casefold() != "author":
            yield column
    for name in ("source", "lang", "repeat"):
        column = columns.built_in(name)._replace(name=columns.name_of(name))
        if column.values["value"].drop_nulls().n_unique() > 1:
            yield _without_folders(column) if name == "source" else column


def _without_folders(sources: Column) -> Column:
    """A report is sent to others, so it has no more of a path than tells the files apart."""
    paths = sources.values["value"].drop_nulls().unique()
    steps = paths.str.replace_all("\\", "/", literal=True).str.split("/")
    depth = 1
    while (names := steps.list.tail(depth).list.join("/")).n_unique() < steps.n_unique():
        depth += 1
    return sources._replace(values=sources.values.with_columns(_VALUE.replace(paths, names)))


def _aligned(column: Column, posts: pl.DataFrame, entities: pl.DataFrame) -> pl.DataFrame:
    """The column's `value` for each of the report's posts or entities, or for each label."""
    if column.level == "label":
        return (
            column.values.join(posts.with_row_index("posts"), on="post")
            .join(entities.with_row_index("entities"), on="entity")
            .sort("posts", "entities")
        )
    rows = posts if column.level == "post" else entities
    return rows.join(column.values, on=column.level, how="left", maintain_order="left")


def _shown(rows: pl.DataFrame, redact: Callable[[str], str] | None) -> pl.DataFrame | None:
    """The rows with numbers or redacted texts as values; None for an empty column or free text."""
    if rows["value"].is_null().all():
        return None
    if rows["value"].dtype.is_numeric():
        return rows
    rows = rows.cast({"value": pl.String})
    texts = rows["value"].drop_nulls().unique()
    if len(texts) > MOST_TEXTS or (texts.str.len_chars() > LONGEST_TEXT).any():
        return None
    return rows.with_columns(_VALUE.replace(texts, list(map(redact, texts)))) if redact else rows


def _packed(column: Column, rows: pl.DataFrame) -> dict[str, Any]:
    values = rows["value"].drop_nulls().unique().sort()
    width = next(width for width in (1, 2, 4) if len(values) < 256**width)
    codes = rows["value"].rank("dense").fill_null(0).to_numpy().astype(f"<u{width}")
    places = ("posts", "entities") if column.level == "label" else ()
    return {
        "name": column.name,
        "level": column.level,
        "builtIn": column.built_in,
        "numeric": values.dtype.is_numeric(),
        "values": values.to_list(),
        "width": width,
        "packed": b64encode(codes.tobytes()).decode(),
    } | {name: rows[name].to_list() for name in places}
