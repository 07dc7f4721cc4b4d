"""The table `mentions`. Only `Ledger` writes it, so that no id is given or lost unrecorded."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Self

from byname.model import Entity
from byname.store import entities, posts
from byname.store.sql import Connection, chunks, column, to_json
from byname.store.values import Changes

CORRECTED = "corrected"  # the `reason` of a mention that a person decided on


class MentionRow(NamedTuple):
    """A row of `mentions`. `spelling` is folded; `found` is the id before any correction."""

    start: int
    end: int
    surface: str
    type: str | None
    entity: str
    name: str
    title: str | None
    wiki: str | None
    qid: str | None
    score: float | None
    reason: str | None
    quoted: bool
    spelling: str
    found: str | None

    def of(self, entity: Entity) -> Self:
        """Returns the same words as a mention of another entity."""
        return self._replace(
            entity=entity.id, name=entity.name, title=entity.title, wiki=entity.wiki, qid=entity.qid
        )


ROW_COLUMNS = ", ".join(f'"{name}"' for name in MentionRow._fields)
_INSERT = f"INSERT INTO mentions (post, {ROW_COLUMNS}) VALUES (?{', ?' * len(MentionRow._fields)})"


class _Edit(NamedTuple):
    thread: int
    post: int
    old: Sequence[MentionRow]
    new: Sequence[MentionRow]


class Ledger:
    """Rewrites posts' mentions within one transaction; `close` brings the entities up to date."""

    def __init__(self, db: Connection, changes: Changes) -> None:
        self._db, self._changes = db, changes
        self._entities, self._threads = set[str](), set[int]()
        self._moves = defaultdict[str, Counter[str]](Counter)

    def replace(self, thread: int, post: int, rows: Sequence[MentionRow]) -> None:
        """Gives a post these mentions."""
        self.replace_all([(thread, post, rows)])

    def replace_all(self, posts: Iterable[tuple[int, int, Sequence[MentionRow]]]) -> None:
        """Gives posts their mentions. Each comes once, as the arguments of `replace`."""
        for chunk in chunks(posts):
            old = _rows_by_post(self._db, [post for _, post, _ in chunk])
            changed = [_Edit(t, post, old[post], new) for t, post, new in chunk if old[post] != new]
            self._write(changed)
            for edit in changed:
                self._count(edit.old, edit.new)

    def _count(self, old: Sequence[MentionRow], rows: Sequence[MentionRow]) -> None:
        kept = set[int]()
        for before, after in counterparts(old, rows):
            kept.add(after.start)
            if before.entity != after.entity:
                self._moves[before.entity][after.entity] += 1
                self._changes.relinked_mentions += 1
        self._changes.new_mentions += len(rows) - len(kept)
        self._changes.removed_mentions += len(old) - len(kept)

    def shift(self, thread: int, post: int, text: str) -> None:
        """Keeps the mentions whose words an edit left, so that their ids can be forwarded."""
        old, rows, reached = rows_of(self._db, post), [], 0
        for row in old:
            if (start := text.find(row.surface, reached)) >= 0:
                reached = start + len(row.surface)
                rows.append(row._replace(start=start, end=reached))
        self._write([_Edit(thread, post, old, rows)])
        self._changes.removed_mentions += len(old) - len(rows)

    def _write(self, edits: Iterable[_Edit]) -> None:
        deleted, inserted = list[tuple[int, int]](), list[tuple[Any, ...]]()
        for thread, post, old, new in edits:
            kept = set(old).intersection(new) if old else ()
            deleted += [(post, row.start) for row in old if row not in kept]
            inserted += [(post, *row) for row in new if row not in kept]
            self._entities.update([row.entity for row in (*old, *new) if row not in kept])
            self._threads.add(thread)
        self._db.executemany("DELETE FROM mentions WHERE post = ? AND start = ?", deleted)
        self._db.executemany(_INSERT, inserted)

    def close(self) -> None:
        """Brings the entities and the threads' revisions up to date with what was written."""
        for entity in sorted(self._entities):
            self._describe(entity)
        posts.mark_changed(self._db, self._threads)

    def _describe(self, entity: str) -> None:
        """An entity is titled and typed as most of its mentions are, in whatever language."""
        pages, types = Counter[tuple[str, ...]](), Counter[str]()
        for *page, kind, count in self._db.execute(
            "SELECT name, title, wiki, qid, type, count(*) FROM mentions WHERE entity = ?"
            " GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5",
            (entity,),
        ):
            pages[tuple(page)] += count
            types[kind] += count
        if pages:
            self._db.execute(
                "INSERT INTO entities (id, name, title, wiki, qid, type, mentions)"
                " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE SET"
                " (name, title, wiki, qid, type, mentions, forward)"
                " = (?2, ?3, ?4, ?5, ?6, ?7, NULL)",
                (entity, *pages.most_common(1)[0][0], types.most_common(1)[0][0], pages.total()),
            )
            return
        successor = most_common(self._moves[entity])
        entities.set_forward(self._db, entity, successor)
        if successor:
            self._changes.forwards[entity] = successor


def rows_of(db: Connection, post: int) -> list[MentionRow]:
    """Returns a post's mentions in their order."""
    return _rows_by_post(db, [post])[post]


def _rows_by_post(db: Connection, keys: list[int]) -> defaultdict[int, list[MentionRow]]:
    query = (
        f"SELECT post, {ROW_COLUMNS} FROM mentions"
        " WHERE post IN (SELECT value FROM json_each(?)) ORDER BY post, start"
    )
    found = defaultdict[int, list[MentionRow]](list)
    for row in db.execute(query, (to_json(keys),)):
        found[row[0]].append(MentionRow._make(row[1:]))
    return found


def counterparts(
    old: Sequence[MentionRow], new: Sequence[MentionRow]
) -> Iterator[tuple[MentionRow, MentionRow]]:
    """Yields each old mention with the first new one that overlaps it."""
    for row in old:
        index = bisect_right(new, row.start, key=lambda other: other.end)
        if index < len(new) and new[index].start < row.end:
            yield row, new[index]


def most_common(counts: Counter[str]) -> str | None:
    """Returns the id with the highest count, the first by alphabet in a tie; None if empty."""
    return min(counts, key=lambda entity: (-counts[entity], entity), default=None)


def rows_with(
    db: Connection, field: Literal["entity", "spelling"], value: str, thread_id: str | None = None
) -> list[tuple[int, MentionRow]]:
    """Returns the mentions, in one thread or in all, that have a value, with their posts' keys."""
    rows = _having(db, f"post, {ROW_COLUMNS}", field, value, thread_id)
    return [(post, MentionRow._make(row)) for post, *row in rows]


def posts_with(
    db: Connection, field: Literal["entity", "spelling"], value: str, thread_id: str | None = None
) -> set[int]:
    """Returns the keys of the posts, in one thread or in all, with a mention that has a value."""
    return {post for (post,) in _having(db, "post", field, value, thread_id)}


def _having(
    db: Connection, columns: str, field: str, value: str, thread_id: str | None
) -> Iterator[tuple[Any, ...]]:
    query = f"SELECT {columns} FROM mentions WHERE {field} = ?"
    if thread_id is None:
        return db.execute(query, (value,))
    query += " AND post IN (SELECT key FROM posts WHERE thread = ?)"
    return db.execute(query, (value, posts.thread_key(db, thread_id)))


def entities_spelt(db: Connection, spelling: str) -> list[str]:
    """Returns the ids of the entities that have a mention with this folded spelling."""
    return column(db, "SELECT DISTINCT entity FROM mentions WHERE spelling = ?", spelling)


def uncorrected_totals(db: Connection) -> Counter[str]:
    """Returns how many of the present mentions had each id before any correction."""
    query = "SELECT found, count(*) FROM mentions WHERE found IS NOT NULL GROUP BY found"
    return Counter[str](dict(db.execute(query)))
