"""Tells tables of articles from tables of comments, and finds the column that joins them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from byname.errors import BynameError
from byname.read.formats.table import listed
from byname.read.layouts import column_names as names
from byname.read.layouts.columns import RoleColumns
from byname.read.layouts.ids import plain_ids, thread_ids

_ARTICLES = re.compile(r"articles|artikelen|artikels|articoli|stories|submissions|videos|posts")
_COMMENTS = re.compile(r"comment|reactie|replies")


def settle_kinds(tables: Sequence[RoleColumns]) -> None:
    """Sets `holds_articles` where it is open, from each table and from those beside it."""
    possible = [t for t in tables if t.holds_articles is None and _could_hold_articles(t)]
    # For each header, the threads that its tables name, and how much it is like that of articles.
    referred = defaultdict[tuple[frozenset[str], int], set[str]](set)
    for table in tables if possible else ():
        if not table.holds_articles:
            likeness = _likeness(table) if table in possible else -1
            referred[frozenset(table.keys.values()), likeness].update(thread_ids(table))
    for table in possible:
        keys = {key for name in _keys(table) for key in plain_ids(table, name)} - {""}
        table.holds_articles = _evidently_articles(table) or any(
            header != set(table.keys.values())
            and likeness < _likeness(table)
            and not keys.isdisjoint(threads)
            for (header, likeness), threads in referred.items()
        )
    for table in tables:
        table.holds_articles = bool(table.holds_articles)


def choose_for_articles(table: RoleColumns, wanted: set[str], earlier: str | None = None) -> None:
    """Settles the columns of a table of articles. Raises if it has no text or nothing to join on.

    Its thread is the column that has most of the `wanted` ids, or else the `earlier` choice.
    """
    chosen, cells = table.chosen, table.frame.column
    keys = sorted(_keys(table), key=lambda name: name != earlier)
    if table.rivals and "article" not in chosen:
        chosen["article"] = max(table.rivals, key=lambda name: sum(map(len, cells(name))))
    if not table.nests and not (keys and table.has_text()):
        raise BynameError(
            "articles need a title or a body, and an id or address (--title-column, "
            f"--article-column, --thread-column); {listed(table.frame.header)}"
        )
    if "text" in chosen:
        chosen.setdefault("article", chosen.pop("text"))
    if keys:
        chosen["thread"] = max(keys, key=lambda n: len(wanted.intersection(plain_ids(table, n))))
    for role in ("id", "parent"):
        chosen.pop(role, None)
    for role in ("author", "time"):
        if f"article_{role}" in chosen:
            chosen[role] = chosen.pop(f"article_{role}")


def _could_hold_articles(table: RoleColumns) -> bool:
    """It must have one row a thread. Titles may repeat, if the ids differ."""
    of_comments = (
        "parent" in table
        or table.key("id") in names.COMMENT_ID
        or table.key("text") in (*names.SURE_TEXT, *names.COMMENT_TEXT)
        or ("article" in table and "text" in table)
    )
    if of_comments or not _keys(table):
        return False
    by_id = "id" in table and "title" in table and table.key("thread") in ("", *names.LOOSE_THREAD)
    return _all_differ(thread_ids(table)) or (by_id and _all_differ(table["id"]))


def _all_differ(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    return len(set(filled)) == len(filled)


def _evidently_articles(table: RoleColumns) -> bool:
    one_a_thread = _all_differ(thread_ids(table)) or bool(table.named(names.COMMENT_COUNT))
    body_alone = "article" in table and "text" not in table
    return one_a_thread and (_named_for_articles(table) or body_alone)


def _named_for_articles(table: RoleColumns) -> bool:
    name = (table.frame.part or Path(table.frame.name).name).lower()
    return "title" in table and bool(_ARTICLES.search(name)) and not _COMMENTS.search(name)


def _likeness(table: RoleColumns) -> int:
    return ("title" in table) + ("article" in table) + _named_for_articles(table)


def _keys(table: RoleColumns) -> list[str]:
    """The columns that comments could refer to an article by, the likeliest first."""
    own = [table.chosen[role] for role in ("thread", "id", "title") if role in table.chosen]
    columns = dict.fromkeys([*own, *table.named([*names.NAMES["thread"], "id"])])
    title = table.chosen.get("title")
    return sorted(columns, key=lambda name: name == title or "id" not in table.keys[name])
