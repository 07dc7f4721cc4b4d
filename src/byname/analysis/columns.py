"""The columns that tables are grouped, filtered and weighed by: built in, kept, or labels."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from datetime import UTC, datetime
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

import polars as pl

from byname.analysis.query import PERIODS, Query
from byname.errors import BynameError
from byname.store import labels, tables
from byname.store.digests import Digests
from byname.store.sql import Connection

Level = Literal["post", "label", "entity"]
KEYS: dict[Level, list[str]] = {"post": ["post"], "label": ["post", "entity"], "entity": ["entity"]}
BUILT_IN = ("thread", "source", "lang", "period", "author", "repeat", "role", "type", "entity")
SHADOWED = "byname_"  # before a built-in name that one of the user's columns has too

_SAMPLE = 5000  # values that tell whether a column could identify a commenter


class Column(NamedTuple):
    """A column, under the name that the user knows.

    Attributes:
        level: Whether a value belongs to a post, to a post and an entity, or to an entity.
        values: The `KEYS` of that level, and `value`. For posts, the rows are `Columns.posts`'.
        built_in: Which built-in column it is, if any.
        private: Whether it could identify a commenter.
    """

    name: str
    level: Level
    values: pl.DataFrame
    built_in: str | None = None
    private: bool = False


class Columns:
    """A project's posts, entities and columns, each read at its first use.

    Args:
        db: The project, in a transaction that lasts as long as this is used.
        query: Gives the period, the time zone, and whether authors are named.
        wanted: The names that `get` will be asked for; None for any.
    """

    def __init__(
        self, db: Connection, query: Query | None = None, wanted: Collection[str] | None = None
    ) -> None:
        self.db, self._query = db, query or Query()
        self._wanted = None if wanted is None else {name.casefold() for name in wanted}

    @cached_property
    def posts(self) -> pl.DataFrame:
        """The keys `post` and `thread`, and `position`, `id`, `author`, `time` and `comment`."""
        return tables.posts(self.db).with_columns(comment=pl.col("position") > 0)

    @cached_property
    def threads(self) -> pl.DataFrame:
        """Each thread's `key`, `id`, `lang` and `title`."""
        return tables.threads(self.db)

    @cached_property
    def entities(self) -> pl.DataFrame:
        """The entities that are mentioned or on the watchlist, with `own` and `mentioned`."""
        mentioned, own = tables.entities(self.db), self._watchlist[0]
        both = pl.concat([mentioned, own]).unique("entity", keep="first")
        return both.with_columns(
            own=pl.col("entity").is_in(own["entity"].implode()),
            mentioned=pl.col("entity").is_in(mentioned["entity"].implode()),
        )

    @cached_property
    def origins(self) -> pl.DataFrame:
        """Each post's `source` and `row`. A source has only as many folders as tell it apart."""
        origins = tables.origins(self.db)
        paths = origins["source"].drop_nulls().unique().to_list()
        return origins.with_columns(pl.col("source").replace(_shortest(paths)))

    @cached_property
    def repeats(self) -> pl.Series:
        """Whether each post is a comment with exactly the text of an earlier one."""
        posts = self.posts.with_columns(
            text=tables.text_hashes(self.db), name=self._of_thread("id")
        )
        copies = posts.filter("comment").filter(pl.col("text").is_duplicated())
        in_order = copies.sort(*reading_order("time", "name"), nulls_last=True)
        later = in_order.filter(~pl.col("text").is_first_distinct())
        return self.posts["post"].is_in(later["post"].implode())

    @property
    def every(self) -> str:
        """The length of a period, as Polars writes it."""
        return PERIODS[self._query.period]

    def period_of(self, time: pl.Expr) -> pl.Expr:
        """Returns the period of a time: its first day, or for hours the time at which it begins."""
        local = time.dt.convert_time_zone(self._query.timezone)
        return (local if self._query.period == "hour" else local.dt.date()).dt.truncate(self.every)

    def period_at(self, time: datetime) -> pl.Expr:
        """Returns the period of one time, which is in the query's zone if it names none."""
        zoned = time if time.tzinfo else time.replace(tzinfo=ZoneInfo(self._query.timezone))
        return self.period_of(pl.lit(zoned.astimezone(UTC)))

    def pseudonyms(self, authors: pl.Series) -> pl.Series:
        """Returns a pseudonym for each name, which is the same for as long as the project lasts."""
        digest, names = Digests(self.db, "forgotten").digest, authors.drop_nulls().unique()
        aliases = [f"author-{digest('pseudonym', name).hex()[:12]}" for name in names]
        return authors.replace(names, pl.Series(aliases, dtype=pl.String))

    def users(self) -> list[Column]:
        """Returns the kept columns, the labels and the watchlist's columns, private ones too."""
        return [read(name) for name, read in self._readers.items()]

    def of_watchlist(self) -> list[Column]:
        """Returns the watchlist's own columns."""
        return list(map(self._watchlist_column, self._watchlist[1]))

    def name_of(self, built_in: str) -> str:
        """Returns what a built-in column is called in this project."""
        is_taken = built_in != "author" and any(built_in == n.casefold() for n in self._readers)
        return SHADOWED + built_in if is_taken else built_in

    def get(self, name: str) -> Column:
        """Returns the column with this name, in any letter case. Raises BynameError if none has."""
        key = name.casefold()
        found = (
            [name] if name in self._readers else [n for n in self._readers if n.casefold() == key]
        )
        if found and key != "author":
            return self._readers[found[0]](found[0])
        if (built_in := key.removeprefix(SHADOWED)) in BUILT_IN:
            return self.built_in(built_in)._replace(name=key)
        names = ", ".join([*self._readers, *map(self.name_of, BUILT_IN)])
        raise BynameError(f'the project has no column "{name}"; it has {names}')

    def built_in(self, name: str) -> Column:
        """Returns one of the `BUILT_IN` columns."""
        values: pl.Expr | pl.Series
        match name:
            case "type" | "entity":
                return Column(name, "entity", self.entities.select("entity", value=name), name)
            case "thread" | "lang":
                values = self._of_thread("id" if name == "thread" else name)
            case "source":
                values = self.origins["source"]
            case "period":
                values = self.period_of(pl.col("time"))
            case "author":
                authors = self.posts["author"]
                values = authors if self._query.authors else self.pseudonyms(authors)
            case "role":
                values = pl.when("comment").then(pl.lit("comment")).otherwise(pl.lit("article"))
            case _:
                values = self.repeats
        return Column(name, "post", self.posts.select("post", value=values), name)

    @cached_property
    def _readers(self) -> dict[str, Callable[[str], Column]]:
        """Of two columns with one name, a label comes first and the watchlist's last."""
        readers = dict.fromkeys(self._kept, self._kept_column)
        readers |= dict.fromkeys(labels.names(self.db), self._label_column)
        return readers | {n: self._watchlist_column for n in self._watchlist[1] if n not in readers}

    @cached_property
    def _kept(self) -> dict[str, pl.Series | None]:
        wanted = self._wanted
        return tables.kept_columns(self.db, lambda n: wanted is None or n.casefold() in wanted)

    @cached_property
    def _watchlist(self) -> tuple[pl.DataFrame, dict[str, pl.Series]]:
        own, columns = tables.own_entities(self.db)
        return self._forwarded(own), columns

    def _kept_column(self, name: str) -> Column:
        """An article has the value that all its comments have, and comments have their article's
        if none of them has one: so `outlet` works in whichever table it stood."""
        value, comment = pl.col("value"), pl.col("comment")
        posts = self.posts.with_columns(value=self._kept[name])
        shared = (
            posts.drop_nulls("value")
            .group_by("thread", "comment")
            .agg(inherited=value.first(), distinct=value.n_unique())
            .filter(pl.len().over("thread") == 1)
            .filter(distinct=1)
            .select("thread", ~comment, "inherited")
        )
        filled = posts.join(shared, on=["thread", "comment"], how="left", maintain_order="left")
        values = filled.select("post", value.fill_null(pl.col("inherited")))
        return Column(name, "post", values, private=_could_identify(name, posts))

    def _label_column(self, name: str) -> Column:
        given = _one_spelling(tables.labels(self.db, name))
        whole = given.filter(pl.col("entity").is_null()).drop("entity")
        private = _could_identify(name, given.join(self.posts, on="post"))
        if whole.height == given.height:
            values = self.posts.select("post").join(whole, "post", "left", maintain_order="left")
            return Column(name, "post", values, private=private)
        specific = self._forwarded(given.drop_nulls("entity"))
        named = tables.counted_mentions(self.db).select("post", "entity") if whole.height else None
        others = [] if named is None else [named.join(whole, on="post")]
        values = pl.concat([specific, *others]).unique(KEYS["label"], keep="first")
        return Column(name, "label", values, private=private)

    def _watchlist_column(self, name: str) -> Column:
        own, columns = self._watchlist
        values = _one_spelling(own.select("entity", value=columns[name]).drop_nulls())
        return Column(name, "entity", values.unique("entity", keep="first"))

    def _forwarded(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The frame with the ids that its entities have now."""
        if frame.is_empty():
            return frame
        forwards = tables.forwards(self.db).drop_nulls()
        return frame.with_columns(pl.col("entity").replace(forwards["former"], forwards["entity"]))

    def _of_thread(self, field: str) -> pl.Series:
        values = self.threads.select(field, thread="key")
        posts = self.posts.select("thread").join(values, "thread", "left", maintain_order="left")
        return posts[field]


def reading_order(*first: str) -> list[pl.Expr]:
    """Returns what to sort posts by: these columns, and then their ids with 2 before 10."""
    return [*map(pl.col, first), pl.col("id").str.len_chars(), pl.col("id")]


def _one_spelling(typed: pl.DataFrame) -> pl.DataFrame:
    """Values that were typed by hand, each in the letter case that most of its kind have."""
    if typed.schema["value"] != pl.String:
        return typed
    value = pl.col("value")
    return typed.with_columns(value.mode().min().over(value.str.to_lowercase()))


def _shortest(paths: list[str]) -> dict[str, str]:
    """Each path's shortest ending that no other has. The rest would show the user's own folders."""
    endings = {
        path: [path[m.end() :] for m in re.finditer(r"^|[/\\]", path)][::-1] for path in paths
    }
    uses = Counter(chain.from_iterable(map(set, endings.values())))
    return {path: next((e for e in own if uses[e] == 1), path) for path, own in endings.items()}


def _could_identify(name: str, posts: pl.DataFrame) -> bool:
    from byname.read import could_identify

    filled = posts.drop_nulls("value")
    sample = filled.gather_every(1 + filled.height // _SAMPLE)
    return could_identify(name, sample["value"].to_list(), sample["author"].to_list())
