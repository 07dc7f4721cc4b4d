"""The project's rows as data frames, for `analysis` to count. Posts and threads go by their key."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import orjson
import polars as pl

from byname.store.entities import KNOWN
from byname.store.queries import MENTION
from byname.store.sql import Connection

_CHUNK = 20_000  # rows that are Python objects at one time
_TITLE = 120  # characters
_TYPES: dict[str, Any] = {"": pl.String, "int": pl.Int64, "float": pl.Float64}


def posts(db: Connection) -> pl.DataFrame:
    """Returns each post's key, thread, position, id, author and time, in the order of the keys.

    All other frames of posts have these rows in this order.
    """
    query = "SELECT key, thread, position, id, author, time FROM posts ORDER BY key"
    frame = _frame(db, query, "post:int thread:int position:int id author time")
    time = pl.col("time").str.to_datetime("%Y-%m-%dT%H:%M:%S%.6fZ", time_unit="us", time_zone="UTC")
    return frame.with_columns(time)


def texts(db: Connection) -> pl.Series:
    """Returns each post's text."""
    return _frame(db, "SELECT text FROM posts ORDER BY key", "text").to_series()


def text_hashes(db: Connection) -> pl.Series:
    """Returns a number for each post that equal texts share, without holding all texts."""
    chunks = _chunks(db, "SELECT text FROM posts ORDER BY key", "text")
    return pl.concat(chunk.to_series().hash() for chunk in chunks)


def origins(db: Connection) -> pl.DataFrame:
    """Returns the `source` and the `row` that each post was read from."""
    return _frame(db, 'SELECT source, "row" FROM posts ORDER BY key', "source row:int")


def parents(db: Connection) -> pl.Series:
    """Returns the id of the post that each post answers."""
    query = (
        "SELECT iif(post, r.parent, p.parent) FROM posts p LEFT JOIN results r ON post = key"
        " ORDER BY key"
    )
    return _frame(db, query, "parent").to_series()


def kept_columns(db: Connection, wanted: Callable[[str], bool]) -> dict[str, pl.Series | None]:
    """Returns every column that was kept from the input, with each post's value if `wanted`."""
    cursor, done = db.execute("SELECT coalesce(columns, '{}') FROM posts ORDER BY key"), 0
    columns: dict[str, list[Any] | None] = {}
    while rows := [orjson.loads(cells) for (cells,) in cursor.fetchmany(_CHUNK)]:
        for name in dict.fromkeys(chain.from_iterable(rows)):
            if name not in columns:
                columns[name] = [None] * done if wanted(name) else None
        for name, values in columns.items():
            if values is not None:
                values += [row.get(name) for row in rows]
        done += len(rows)
    return {name: None if values is None else _series(values) for name, values in columns.items()}


def labels(db: Connection, name: str) -> pl.DataFrame:
    """Returns the `post`, the `entity` (null for the whole post) and the `value` of each label."""
    query = "SELECT post, nullif(entity, ''), value FROM labels WHERE name = ? ORDER BY 1, 2"
    frame = _frame(db, query, "post:int entity value", name)
    return frame.with_columns(value=_series(list(map(orjson.loads, frame["value"]))))


def mentions(db: Connection) -> pl.DataFrame:
    """Returns every mention with all its fields, quoted ones included."""
    query = f"SELECT post, quoted, {MENTION} FROM mentions m JOIN entities e ON e.id = m.entity"
    columns = "start:int end:int surface type entity name title wiki qid score:float reason"
    return _frame(db, query, f"post:int quoted:int {columns}").cast({"quoted": pl.Boolean})


def counted_mentions(db: Connection) -> pl.DataFrame:
    """Returns the post, entity, surface and score of each mention that is not quoted."""
    query = "SELECT post, entity, surface, score FROM mentions WHERE NOT quoted"
    return _frame(db, query, "post:int entity surface score:float")


def entities(db: Connection) -> pl.DataFrame:
    """Returns the mentioned entities."""
    query = f"SELECT {KNOWN} FROM entities WHERE mentions > 0"
    frame = _frame(db, query, "entity name title wiki qid type label")
    return frame.select("entity", "name", "label", "type", "title", "wiki", "qid")


def own_entities(db: Connection) -> tuple[pl.DataFrame, dict[str, pl.Series]]:
    """Returns the watchlist's entities as `entities` does, and its own columns for those rows."""
    query = "SELECT entity, name, name, type, title, wiki, qid, columns FROM watchlist ORDER BY key"
    frame = _frame(db, query, "entity name label type title wiki qid columns")
    rows = list(map(orjson.loads, frame["columns"]))
    names = dict.fromkeys(chain.from_iterable(rows))
    return frame.drop("columns"), {name: _series([r.get(name) for r in rows]) for name in names}


def threads(db: Connection) -> pl.DataFrame:
    """Returns each thread's key, id and language, and the first line of its article."""
    query = (
        f"SELECT key, id, lang, (SELECT substr(text, 1, {_TITLE}) FROM posts"
        " WHERE thread = threads.key AND position = 0) FROM threads"
    )
    frame = _frame(db, query, "key:int id lang title")
    return frame.with_columns(pl.col("title").str.extract(r"^\s*([^\r\n]*)"))


def forwards(db: Connection) -> pl.DataFrame:
    """Returns each id that the project once gave, with the id that it has now, if any."""
    query = (
        "WITH RECURSIVE chain (former, entity) AS ("
        " SELECT id, id FROM entities WHERE mentions = 0 UNION"
        " SELECT former, forward FROM chain JOIN entities ON id = entity WHERE forward IS NOT NULL)"
        " SELECT former, max(iif(mentions, id, NULL)) FROM chain JOIN entities ON id = entity"
        " GROUP BY former"
    )
    return _frame(db, query, "former entity").sort("former")


def _series(values: Sequence[Any]) -> pl.Series:
    """Files may disagree on a column's type. It is then of the type that holds them all."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {int, float}:
        return pl.Series(values, dtype=pl.Float64, strict=False)
    if len(kinds) == 1:
        return pl.Series(values, strict=False)
    as_text = (v if v is None or isinstance(v, str) else orjson.dumps(v).decode() for v in values)
    return pl.Series(list(as_text), dtype=pl.String)


def _frame(db: Connection, query: str, columns: str, *values: object) -> pl.DataFrame:
    return pl.concat(_chunks(db, query, columns, *values), rechunk=True)


def _chunks(db: Connection, query: str, columns: str, *values: object) -> Iterator[pl.DataFrame]:
    """A query's rows, after an empty frame. Columns are text unless marked `:int` or `:float`."""
    schema = {name: _TYPES[kind] for name, _, kind in (c.partition(":") for c in columns.split())}
    yield pl.DataFrame(schema=schema)
    cursor = db.execute(query, values)
    while rows := cursor.fetchmany(_CHUNK):
        yield pl.DataFrame(rows, schema, orient="row")
