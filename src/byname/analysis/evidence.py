"""The text behind the counts: each mention with the words around it, and each comment."""

from collections.abc import Iterator
from warnings import warn

import polars as pl

from byname.analysis.columns import Column, reading_order
from byname.analysis.selection import Selection
from byname.errors import BynameWarning
from byname.privacy.masking import Masked, masked_posts
from byname.store import tables

CONTEXT = 80  # characters on each side of a name, at most
MENTION_COLUMNS = (
    "thread", "post", "time", "role", "quoted", "start", "end", "surface", "type", "entity", "name",
    "title", "wiki", "qid", "score", "reason", "context",
)  # fmt: skip
COMMENT_COLUMNS = (
    "thread", "post", "parent", "time", "author", "lang", "source", "row", "repeat", "text",
    "entities", "names",
)  # fmt: skip

_SEPARATOR = " | "
_SLICE = 50_000  # mentions whose contexts are made at one time


def mentions(selection: Selection) -> pl.DataFrame:
    """Returns one row a mention, quoted ones too, by group, thread, time, post and offset."""
    s = selection
    kept = _leading(s, s.keep(tables.mentions(s.db)))
    if s.query.roll_up:
        kept = kept.with_columns(name="entity")
    texts, masks = _texts(s, kept)
    inside = kept.filter(pl.col("post").is_in(list(masks))).select("post", "start", "end")
    moved = pl.DataFrame(
        [(post, start, *masks[post].moved(start, end)) for post, start, end in inside.iter_rows()],
        dict.fromkeys(("post", "start", "from", "to"), pl.Int64),
        orient="row",
    )
    table = kept.join(texts, on="post").join(moved, on=["post", "start"], how="left")
    context = _context(pl.coalesce("from", "start"), pl.coalesce("to", "end"))
    role = pl.when("comment").then(pl.lit("comment")).otherwise(pl.lit("article"))
    parts = (part.with_columns(context=context).drop("text") for part in table.iter_slices(_SLICE))
    table = pl.concat(parts) if table.height else table.with_columns(context=context)
    table = _with_ids(s, table.with_columns(role=role), "start")
    return s.finished(table, [*MENTION_COLUMNS, *(["weight"] if s.query.weight else [])])


def comments(selection: Selection) -> pl.DataFrame:
    """Returns one row a comment: where it is from, its text, its entities and the user's columns.

    If the query picks entities, these are the comments that name any of them. The selection must
    have been made with `all_columns`.
    """
    s, columns, found = selection, selection.columns, tables.mentions(selection.db)
    named = _leading(s, s.keep(found.filter(~pl.col("quoted")).select("post", "entity", "start")))
    keys = ["post", *s.keys_at("label"), *s.keys_at("entity")]
    named = s.described(
        named.sort("start").unique([*keys, "entity"], keep="first", maintain_order=True), "label"
    )
    users = list(_shown(s))
    for number, column in enumerate(users):
        if column.level == "label":
            values = column.values.select("post", "entity", pl.col("value").alias(f"own{number}"))
            named = named.join(values, on=["post", "entity"], how="left", maintain_order="left")
    labelled = [pl.format("{}: {}", "label", n).alias(n) for n in named.columns if n[:3] == "own"]
    weight = [pl.col("weight").sum()] if s.query.weight and "weight" not in s.posts else []
    lists = (
        named.with_columns(labelled)
        .group_by(keys)
        .agg(*weight, pl.col("^own.*$").drop_nulls(), entities="entity", names="label")
        .with_columns(pl.col(pl.List(pl.String)).list.join(_SEPARATOR).replace("", None))
    )
    is_narrow = s.narrows_entities or s.query.top
    table = s.posts.filter("comment").join(lists, "post", "inner" if is_narrow else "left")
    fields = columns.posts.select(
        "post",
        tables.parents(s.db),
        *columns.origins,
        *(columns.built_in(name).values["value"].alias(name) for name in ("author", "repeat")),
        *(c.values["value"].alias(f"own{n}") for n, c in enumerate(users) if c.level == "post"),
    )
    table = table.drop("author").join(fields, "post").join(_texts(s, table)[0], "post")
    table = _with_ids(s, table)
    names = {name: columns.name_of(name) for name in ("lang", "source", "repeat")}
    own = [names.get(name, name) for name in (*COMMENT_COLUMNS, *["weight"] * bool(s.query.weight))]
    result = s.finished(table.rename(names), own)
    return result.hstack(
        [
            table[f"own{n}"].alias(f"{c.name}_column" if c.name in result.columns else c.name)
            for n, c in enumerate(users)
        ]
    )


def _shown(selection: Selection) -> Iterator[Column]:
    """The comments' own columns, apart from those that lead the table as groups."""
    grouped = {column.name for column in selection.by.values()}
    users = [c for c in selection.columns.users() if c.level != "entity" and c.name not in grouped]
    hidden = [] if selection.query.authors else [c.name for c in users if c.private]
    if hidden:
        note = f"Left out, as they could identify commenters: {', '.join(hidden)}."
        warn(f"{note} --authors shows them.", BynameWarning, stacklevel=2)
    return (column for column in users if column.name not in hidden)


def _leading(selection: Selection, mentions: pl.DataFrame) -> pl.DataFrame:
    if not selection.query.top:
        return mentions
    return mentions.filter(pl.col("entity").is_in(selection.leaders().implode()))


def _texts(selection: Selection, rows: pl.DataFrame) -> tuple[pl.DataFrame, dict[int, Masked]]:
    """The texts of these rows' posts, and the masks of those that name a commenter."""
    texts = selection.columns.posts.select("post", tables.texts(selection.db))
    texts = texts.join(rows, on="post", how="semi")
    if selection.query.authors:
        return texts, {}
    masks = dict(masked_posts(selection.db, set(rows["thread"])))
    masked = pl.DataFrame([(p, m.text) for p, m in masks.items()], texts.schema, orient="row")
    return texts.update(masked, on="post"), masks


def _context(start: pl.Expr, end: pl.Expr) -> pl.Expr:
    """Whole words before and after a name, on one line, with … where the text goes on."""
    text, first = pl.col("text"), (start - CONTEXT).clip(0)
    before, after = text.str.slice(first, start - first), text.str.slice(end, CONTEXT + 1)
    cut_before = before.str.replace(r"^\S*\s|^", "… ")
    cut_after = after.str.replace(r"\s\S*$|$", " …")
    words = pl.concat_str(
        pl.when(first > 0).then(cut_before).otherwise(before),
        text.str.slice(start, end - start),
        pl.when(after.str.len_chars() > CONTEXT).then(cut_after).otherwise(after),
    )
    return words.str.replace_all(r"\s\s+|[^\S ]", " ").str.strip_chars()


def _with_ids(selection: Selection, table: pl.DataFrame, *last: str) -> pl.DataFrame:
    """The rows in reading order, with the ids of threads and posts in place of their keys."""
    threads = selection.columns.threads.select("lang", thread="key", thread_id="id")
    table = table.join(threads, on="thread")
    order = [*reading_order("thread_id", "comment", "time"), *map(pl.col, last)]
    nulls_last = [True] * len(selection.by) + [False] * len(order)
    table = table.sort(*selection.by, *order, nulls_last=nulls_last)
    return table.with_columns(thread="thread_id", post="id")
