"""The posts, entities and mentions that a query keeps, each with its groups."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Self
from warnings import warn

import polars as pl

from byname.analysis.columns import KEYS, Column, Columns, Level
from byname.analysis.conditions import holds
from byname.analysis.query import Query
from byname.errors import BynameError, BynameWarning
from byname.store import tables
from byname.store.sql import Connection

ALL = "all"  # a constant column, so that a table without groups has one group
ENTITY_FIELDS = ("entity", "name", "label", "type", "title", "wiki", "qid")

_NO_WATCHLIST = "the project has no watchlist; give yours with `byname run --kb FILE`"


class Selection:
    """A query applied to a project. Raises BynameError for a column that cannot be used so.

    In its frames the groups are the columns `by0`, `by1` and so on, until `finished` names them.

    Attributes:
        by: The columns that are grouped by, under those names.
        posts: The posts that are kept, with their groups and perhaps `weight`.
        entities: The entities that may be counted, with their groups.
    """

    def __init__(self, db: Connection, query: Query, *, all_columns: bool = False) -> None:
        self.db, self.query = db, query
        conditions = query.conditions
        names = [*query.groups, *(c.column for c in conditions), query.weight, query.roll_up]
        self.columns = Columns(db, query, None if all_columns else list(filter(None, names)))
        by = {column.name: column for column in map(self._shown, query.groups)}
        self.by = {f"by{n}": column for n, column in enumerate(by.values())}
        self._added = self.by | ({"weight": self._weight(query.weight)} if query.weight else {})
        self._conditions = [(c, self.columns.get(c.column)) for c in conditions]
        self._parent = self.columns.get(query.roll_up) if query.roll_up else None
        if self._parent and self._parent.level != "entity":
            raise BynameError(f"{self._parent.name} is no column of the watchlist; try --by")
        self.posts = self._apply("post", self._within_days()).with_columns(pl.lit(True).alias(ALL))
        self._members = self._apply("entity", self._candidates())
        self.entities = self._rolled_up(self._members)

    @property
    def keys(self) -> list[str]:
        """The columns that tell the groups apart."""
        return [ALL, *self.by]

    @property
    def post_keys(self) -> list[str]:
        """Those of `keys` that part the comments, and so the denominators of shares."""
        return [ALL, *self.keys_at("post")]

    @property
    def narrows_entities(self) -> bool:
        """Whether the query leaves out some entities, or some of a comment's."""
        q, levels = self.query, {column.level for _, column in self._conditions}
        return bool(q.own or q.types or q.roll_up or levels - {"post"})

    @cached_property
    def mentions(self) -> pl.DataFrame:
        """The mentions that count, with their posts' fields and their groups."""
        return self.keep(tables.counted_mentions(self.db))

    @cached_property
    def named(self) -> pl.DataFrame:
        """One row for each post, entity and group, with the number of `mentions`."""
        fields = ["thread", "comment", "author", "time", *self.post_keys]
        same = ["post", "entity", *self.keys_at("label"), *self.keys_at("entity")]
        weight = [pl.col("weight").first()] if self.query.weight else []
        counts = self.mentions.group_by(same).agg(*weight, mentions=pl.len())
        return counts.join(self.posts.select("post", *fields), on="post")

    def narrowed_to(self, entities: pl.Series) -> Self:
        """Returns the same selection with these entities only."""
        other, listed = copy(self), pl.col("entity").is_in(entities.implode())
        other.entities = self.entities.filter(listed)
        other.mentions, other.named = self.mentions.filter(listed), self.named.filter(listed)
        return other

    def keys_at(self, level: Level) -> list[str]:
        """Returns those of `keys` whose values belong to a post, a label or an entity."""
        return [key for key, column in self.by.items() if column.level == level]

    def keep(self, mentions: pl.DataFrame) -> pl.DataFrame:
        """Returns the mentions that the query keeps, with their posts' fields and their groups."""
        members = self._members.select(pl.exclude(*ENTITY_FIELDS[1:], "own", "mentioned"))
        kept = self._apply("label", mentions.join(members, on="entity").join(self.posts, on="post"))
        return kept.with_columns(entity="parent").drop("parent") if self._parent else kept

    def totals(self, **more: pl.Expr) -> pl.DataFrame:
        """Returns `all_comments` for each group of posts, parted further by `more` columns."""
        groups = self.posts.with_columns(**more).group_by(*self.post_keys, *more)
        return groups.agg(all_comments=pl.col("comment").sum())

    def groups(self) -> pl.DataFrame:
        """Returns the groups that have comments, apart from those of entities."""
        posts = (
            self.posts.filter("comment") if self.keys_at("post") else pl.DataFrame({ALL: [True]})
        )
        groups = posts.select(self.post_keys).unique()
        if labels := self.keys_at("label"):
            groups = groups.join(self.named.select(labels).unique(), how="cross")
        return groups

    def with_zeros(
        self, counts: pl.DataFrame, groups: pl.DataFrame, entities: Sequence[str] | pl.Series
    ) -> pl.DataFrame:
        """Returns `counts` with a row of zeros for each of these groups and entities it lacks."""
        listed = pl.col("entity").is_in(pl.Series(entities, dtype=pl.String).implode())
        rows = self.entities.filter(listed).select("entity", *self.keys_at("entity"))
        grid = groups.join(rows, how="cross")
        filled = counts.join(grid, on=grid.columns, how="full", nulls_equal=True, coalesce=True)
        return filled.with_columns(pl.selectors.numeric().exclude(grid.columns).fill_null(0))

    def leaders(self) -> pl.Series:
        """Returns the ids of the `top` most mentioned entities, the first one first.

        With `own`, those without a mention follow.
        """
        counts = self.named.group_by("entity").agg(pl.col("mentions").sum())
        if self.query.own:
            counts = self.entities.select("entity").unique().join(counts, "entity", "left")
        ranked = counts.sort("mentions", "entity", descending=[True, False], nulls_last=True)
        return ranked["entity"][: self.query.top]

    def described(self, frame: pl.DataFrame, *fields: str) -> pl.DataFrame:
        """Returns the frame with these fields of its entities."""
        known = self.entities.select("entity", *fields).unique("entity")
        return frame.join(known, on="entity", how="left", maintain_order="left")

    def finished(self, frame: pl.DataFrame, columns: Sequence[str]) -> pl.DataFrame:
        """Returns a table as users get it: its groups under their names, and then `columns`.

        A group whose name is one of the table's own gets `_column` after it.
        """
        same = {column.name for column in self.by.values() if column.built_in}
        own = [name for name in columns if name not in same]
        names = (f"{c.name}_column" if c.name in own else c.name for c in self.by.values())
        table = frame.select(*self.by, *own).cast({pl.UInt32: pl.Int64})
        return table.rename(dict(zip(self.by, names, strict=True)))

    def _shown(self, name: str) -> Column:
        column = self.columns.get(name)
        if column.private and not self.query.authors:
            raise BynameError(f"{column.name} could identify commenters; give --authors to use it")
        return column

    def _weight(self, name: str) -> Column:
        column = self._shown(name)
        values = column.values["value"]
        if not (values.dtype.is_numeric() or values.dtype == pl.Boolean):
            texts = values.drop_nulls().cast(pl.String)
            odd = texts.filter(texts.cast(pl.Float64, strict=False).is_null())
            example = f', and has "{odd[0]:.40}"' if len(odd) else ""
            raise BynameError(f"--weight needs numbers; {column.name} is no such column{example}")
        return column

    def _within_days(self) -> pl.DataFrame:
        posts, (first, last) = self.columns.posts, self.query.days
        if not (first or last):
            return posts
        if undated := posts.filter("comment")["time"].null_count():
            note = f"--from and --to leave out the comments without a time: {undated:,}."
            warn(note, BynameWarning, stacklevel=2)
        day = pl.col("time").dt.convert_time_zone(self.query.timezone).dt.date()
        return posts.filter(day >= first if first else True, day <= last if last else True)

    def _candidates(self) -> pl.DataFrame:
        known = self.columns.entities
        if self.query.own and not known["own"].any():
            raise BynameError(_NO_WATCHLIST)
        known = known.filter("own") if self.query.own else known
        if types := self.query.types:
            known = known.filter(pl.col("type").is_in(types))
        if self._parent:
            parents = self._parent.values.select("entity", parent=pl.col("value").cast(pl.String))
            known = known.join(parents.drop_nulls(), on="entity")
        return known

    def _rolled_up(self, members: pl.DataFrame) -> pl.DataFrame:
        if not self._parent:
            return members
        fields = dict.fromkeys(ENTITY_FIELDS[:3], "parent")
        blanks = dict.fromkeys(ENTITY_FIELDS[3:], pl.lit(None, pl.String))
        return members.select(*self.keys_at("entity"), **fields, **blanks).unique()

    def _apply(self, level: Level, rows: pl.DataFrame) -> pl.DataFrame:
        """The rows that meet the conditions of one level, with its groups and weight."""

        def joined(name: str, column: Column) -> pl.DataFrame:
            values = column.values.rename({"value": name})
            return rows.join(values, on=KEYS[level], how="left", maintain_order="left")

        for condition, column in self._conditions:
            if column.level == level:
                meets = holds(condition, column, self.columns, pl.col("cell"))
                rows = joined("cell", column).filter(meets).drop("cell")
        for name, column in self._added.items():
            if column.level == level:
                rows = joined(name, column)
        return rows
