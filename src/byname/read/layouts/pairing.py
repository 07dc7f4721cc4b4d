"""Tells tables of articles from tables of comments, and joins the two."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from byname.errors import BynameError
from byname.read.export import Export
from byname.read.formats.source import error_at, located
from byname.read.formats.tables import listed
from byname.read.layouts import column_names as names
from byname.read.layouts.columns import Columns
from byname.read.options import Notes, ReadOptions
from byname.read.rows import ids, read_articles, read_comments, thread_ids

_ARTICLES = re.compile(r"articles|artikelen|artikels|articoli|stories|submissions|videos|posts")
_COMMENTS = re.compile(r"comment|reactie|replies")


def read_tables(
    tables: Sequence[Columns], articles: Sequence[Columns], options: ReadOptions, notes: Notes
) -> Iterator[tuple[Columns, Export]]:
    """Reads each table as what it is. Those in `articles` are known to hold articles."""
    threads = {table: set(thread_ids(table)) - {""} for table in tables}
    articles = [*articles, *(table for table in tables if _holds_articles(table, threads))]
    comments = [table for table in tables if table not in articles]
    _check_given(comments, articles)
    for table in comments:
        with located(table.table.name):
            table.require_text()
        notes.say(f"{table.table.name}: comments with {table.describe()}")
        yield table, read_comments(table, options, notes)
    wanted = {thread for table in comments for thread in threads[table]}
    for table in articles:
        with located(table.table.name):
            _choose_for_articles(table, wanted)
        notes.say(f"{table.table.name}: articles with {table.describe()}")
        if wanted and wanted.isdisjoint(thread_ids(table)):
            notes.say(f"{table.table.name}: no comment refers to these articles (--thread-column)")
        yield table, read_articles(table, options, notes)


def _holds_articles(table: Columns, threads: dict[Columns, set[str]]) -> bool:
    """It must have one row a thread, and its name, its columns or another table must agree."""
    if not _could_hold_articles(table):
        return False
    if _named_for_articles(table) or ("article" in table.chosen and "text" not in table.chosen):
        return True
    keys = {key for at in _keys(table) for key in ids(table, table.cells[at])}
    return any(
        not keys.isdisjoint(theirs)
        and set(other.keys) != set(table.keys)
        and (not _could_hold_articles(other) or _likeness(other) < _likeness(table))
        for other, theirs in threads.items()
    )


def _could_hold_articles(table: Columns) -> bool:
    of_comments = (
        "parent" in table.chosen
        or table.name("id") in names.COMMENT_ID
        or table.name("text") in (*names.SURE_TEXT, *names.COMMENT_TEXT)
        or {"article", "text"} <= table.chosen.keys()
    )
    if of_comments or not _keys(table):
        return False
    threads = [thread for thread in thread_ids(table) if thread]
    return len(set(threads)) == len(threads)


def _named_for_articles(table: Columns) -> bool:
    name = Path(table.table.name).name.lower().rpartition(", sheet ")[2]
    return "title" in table.chosen and bool(_ARTICLES.search(name)) and not _COMMENTS.search(name)


def _likeness(table: Columns) -> int:
    return ("title" in table.chosen) + ("article" in table.chosen) + _named_for_articles(table)


def _keys(table: Columns) -> list[int]:
    """The columns that comments could refer to an article by, the likeliest first."""
    own = [table.chosen[role] for role in ("thread", "id", "title") if role in table.chosen]
    columns = dict.fromkeys([*own, *table.named([*names.NAMES["thread"], "id"])])
    return sorted(
        columns, key=lambda at: at == table.chosen.get("title") or "id" not in table.keys[at]
    )


def _choose_for_articles(table: Columns, wanted: set[str]) -> None:
    """Settles the columns of a table of articles; its thread is what comments refer to."""
    keys = _keys(table)
    if table.rivals and "article" not in table.chosen:
        table.chosen["article"] = max(table.rivals, key=lambda at: sum(map(len, table.cells[at])))
    if not keys or table.chosen.keys().isdisjoint({"title", "article", "text"}):
        raise BynameError(
            "articles need a title or a body, and an id or address (--title-column, "
            f"--article-column, --thread-column); {listed(table.table.header)}"
        )
    key = max(keys, key=lambda at: len(wanted.intersection(ids(table, table.cells[at]))))
    if "text" in table.chosen:
        table.chosen.setdefault("article", table.chosen.pop("text"))
    table.chosen.pop("id", None)
    table.chosen["thread"] = key
    for role in ("author", "time"):
        if f"article_{role}" in table.chosen:
            table.chosen[role] = table.chosen.pop(f"article_{role}")


def _check_given(comments: Sequence[Columns], articles: Sequence[Columns]) -> None:
    """Refuses a column that was given but is not there, unless the articles' table has it."""
    for table in comments or articles:
        for role, name in table.absent.items():
            if role not in ("title", "article") or all(role in other.absent for other in articles):
                problem = f"there is no column {name!r} (--{role}-column)"
                raise error_at(table.table.name, None, f"{problem}; {listed(table.table.header)}")
