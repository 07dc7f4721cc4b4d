"""The ids of rows and of their threads, as the file's maker had them."""

import re
from collections.abc import Mapping

from byname.read.fields.addresses import thread_address
from byname.read.fields.cells import MISSING
from byname.read.layouts.columns import RoleColumns
from byname.read.layouts.paths import reddit_id
from byname.read.values import digest

_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0+")  # pandas writes 12.0 in a column with gaps
_LONGEST_ID = 200


def plain_ids(columns: RoleColumns, name: str) -> list[str]:
    """Returns a column's cells as ids, undoing what a spreadsheet or data frame did to them."""
    return _plain(columns, columns.frame.column(name))


def role_ids(columns: RoleColumns, role: str) -> list[str]:
    """Returns the same as `plain_ids`, for a role."""
    typed_by_json = role in columns.fields and columns.layout and not columns.layout.tables
    return (
        _plain(columns, columns[role]) if role in columns and not typed_by_json else columns[role]
    )


def _plain(columns: RoleColumns, cells: list[str]) -> list[str]:
    from_reddit = not {"linkid", "subreddit"}.isdisjoint(columns.keys.values())
    respelt = {}
    for cell in set(cells):
        if cell.endswith("0") and (number := _WHOLE_NUMBER.fullmatch(cell)):
            respelt[cell] = number[1]
        elif len(cell) < 5 and cell and cell.lower() in MISSING:
            respelt[cell] = ""
        elif len(cell) > _LONGEST_ID and " " in cell:
            respelt[cell] = digest(cell)
        elif from_reddit and cell[2:3] == "_":
            respelt[cell] = reddit_id(cell)
    return list(map(respelt.get, cells, cells)) if respelt else cells


def thread_ids(columns: RoleColumns) -> list[str]:
    """Returns each row's thread: by the thread column, or else by the title or the article."""
    threads = role_ids(columns, "thread")
    if "thread" in columns.chosen:
        addresses = {link: thread_address(link) for link in set(threads)}
        threads = list(map(addresses.__getitem__, threads))
    for role in ("title", "article"):
        if role in columns and not all(threads):
            threads = [a or b for a, b in zip(threads, role_ids(columns, role), strict=True)]
    return threads


def heading_rows(threads: list[str]) -> list[int]:
    """Returns the rows that name a thread, if each stands for the blank rows below it too.

    That is how merged cells come out, and how people fill a sheet by hand.
    """
    if all(threads) or not threads[0]:
        return []
    heads = [row for row, thread in enumerate(threads) if thread]
    repeated = any(row and threads[row] == threads[row - 1] for row in heads)
    return [] if repeated else heads


def reply_tree_roots(parents: Mapping[str, str], threads: dict[str, str]) -> None:
    """Adds to `threads` each post that lacks one: that of its ancestor, or else its root's id."""
    for post in parents:
        path: dict[str, None] = {}
        while post not in threads and post not in path and parents.get(post):
            path[post] = None
            post = parents[post]
        threads.update(dict.fromkeys([*path, post], threads.get(post, post)))
