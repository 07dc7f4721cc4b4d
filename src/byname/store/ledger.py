"""The only writer of `mentions` and `entities`, so that no id is given or lost unrecorded."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from byname.people.persons import commonest
from byname.store.database import Connection, one, revision
from byname.store.rules import Row
from byname.store.values import Changes

ROW_COLUMNS = ", ".join(f'"{name}"' for name in Row._fields)


class Ledger:
    """Rewrites posts' mentions within one transaction; `close` brings the entities up to date."""

    def __init__(self, db: Connection, changes: Changes) -> None:
        self._db, self._changes = db, changes
        self._entities, self._threads = set[str](), set[int]()
        self._moves = defaultdict[str, Counter[str]](Counter)

    def replace(self, thread: int, post: int, rows: Sequence[Row]) -> None:
        """Gives a post these mentions."""
        old = rows_of(self._db, post)
        if old == rows:
            return
        self.write(thread, post, old, rows)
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
        self.write(thread, post, old, rows)
        self._changes.removed_mentions += len(old) - len(rows)

    def write(self, thread: int, post: int, old: Sequence[Row], rows: Sequence[Row]) -> None:
        gone, new = set(old).difference(rows), set(rows).difference(old)
        self._db.executemany(
            "DELETE FROM mentions WHERE post = ? AND start = ?", [(post, r.start) for r in gone]
        )
        self._db.executemany(
            f"INSERT INTO mentions (post, {ROW_COLUMNS}) VALUES (?{', ?' * len(Row._fields)})",
            [(post, *row) for row in sorted(new)],
        )
        self._entities.update(row.entity for row in (*gone, *new))
        self._threads.add(thread)

    def close(self) -> None:
        for entity in sorted(self._entities):
            self._describe(entity)
        current = revision(self._db)
        self._db.executemany(
            "UPDATE threads SET revision = ? WHERE key = ?", [(current, t) for t in self._threads]
        )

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
        successor = commonest(self._moves[entity].elements())
        self._db.execute(
            "UPDATE entities SET mentions = 0, forward = ? WHERE id = ?", (successor, entity)
        )
        if successor:
            self._changes.forwards[entity] = successor


def rows_of(db: Connection, post: int) -> list[Row]:
    query = f"SELECT {ROW_COLUMNS} FROM mentions WHERE post = ? ORDER BY start"
    return list(map(Row._make, db.execute(query, (post,))))


def counterparts(old: Sequence[Row], new: Sequence[Row]) -> Iterator[tuple[Row, Row]]:
    """Each old mention with the first new one that overlaps it."""
    for row in old:
        index = bisect_right(new, row.start, key=lambda other: other.end)
        if index < len(new) and new[index].start < row.end:
            yield row, new[index]


def forwarded(db: Connection, entity: str) -> str:
    """The current id for one that the project once gave. Only dead ids forward, so this ends."""
    while successor := one(db, "SELECT forward FROM entities WHERE id = ?", entity):
        entity = successor
    return entity
