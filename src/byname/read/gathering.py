"""Threads from tables and exports, whose parts may lie in several files."""

from collections.abc import Callable, Sequence

from byname.model import Thread
from byname.read.formats.source import InputError, error_at, located
from byname.read.formats.table import listed
from byname.read.layouts.columns import RoleColumns
from byname.read.layouts.guessing import unread
from byname.read.layouts.ids import reply_tree_roots, role_ids, thread_ids
from byname.read.layouts.pairing import choose_for_articles, settle_kinds
from byname.read.loading import kind_of, reading_of
from byname.read.memory import Memory, to_remember
from byname.read.merging import merge
from byname.read.options import Notes, ReadOptions
from byname.read.pools import Pools
from byname.read.row_values import RowValues
from byname.read.rows import article_threads, comment_threads
from byname.read.threads import complete
from byname.read.values import ROOT


class Gathering:
    """Makes the threads of all frames. A later file's version of a post replaces an earlier one."""

    def __init__(
        self,
        options: ReadOptions,
        notes: Notes,
        memory: Memory,
        bad_row: Callable[[InputError], None],
    ) -> None:
        self._options, self._notes, self._memory, self._bad_row = options, notes, memory, bad_row
        self._threads: dict[str, Thread] = {}

    def threads(self, frames: list[RoleColumns]) -> list[Thread]:
        """Returns the threads, and empties `frames`. Raises if a frame lacks what it needs."""
        settle_kinds(frames)
        _check_given(frames)
        row_threads = self._comment_threads([c for c in frames if not c.holds_articles])
        wanted = set[str]().union(*row_threads.values())
        pooling = sum("" in threads for threads in row_threads.values())
        pools = Pools(self._memory, wanted, several=pooling > 1) if pooling else None
        frames.reverse()
        while frames:
            columns = frames.pop()
            own = row_threads.pop(columns, None)
            self._add(
                columns,
                self._article_threads(columns, wanted) if own is None else own,
                wanted,
                pools,
            )
        threads = [t for t in self._threads.values() if len(t.posts) > 1 or t.posts[0].text]
        if self._options.partial:
            return threads
        if orphans := sum(map(_orphans, threads)):
            self._notes.say(
                f"replies whose parent is missing, now under their article: {orphans:,}"
            )
        return list(map(complete, threads))

    def _comment_threads(self, frames: Sequence[RoleColumns]) -> dict[RoleColumns, list[str]]:
        """Each row's thread. A reply tree may run through several files, and earlier runs."""
        for columns in (c for c in frames if c.frame.lines or not c.layout):
            with located(columns.frame.name):
                columns.require_text()
        threads = {columns: thread_ids(columns) for columns in frames}
        trees = [c for c in frames if c.layout and c.layout.reply_trees and "" in threads[c]]
        parents, roots = dict[str, str](), dict[str, str]()
        for columns in (c for c in frames if trees and c.layout and c.layout.reply_trees):
            ids = role_ids(columns, "id")
            parents.update(zip(ids, role_ids(columns, "parent"), strict=True))
            roots.update(pair for pair in zip(ids, threads[columns], strict=True) if pair[1])
        if missing := set(parents.values()) - parents.keys() - {""}:
            roots |= self._memory.threads_of(missing)
        reply_tree_roots(parents, roots)
        for columns in trees:
            threads[columns] = [roots[post] for post in role_ids(columns, "id")]
        return threads

    def _article_threads(self, columns: RoleColumns, wanted: set[str]) -> list[str]:
        if columns.is_guessed and not columns.nests:
            with located(columns.frame.name):
                choose_for_articles(columns, wanted, columns.recalled.columns.get("thread"))
            if wanted and wanted.isdisjoint(thread_ids(columns)):
                columns.frame.remarks.append(
                    "no comment refers to these articles (--thread-column)"
                )
        return thread_ids(columns)

    def _add(
        self, columns: RoleColumns, threads: list[str], wanted: set[str], pools: Pools | None
    ) -> None:
        frame, layout = columns.frame, columns.layout
        self._tell_choice(columns)
        if not columns.holds_articles:
            frame.remarks += unread(columns) if frame.lines else ["it has no rows"]
        values = RowValues(columns, threads, self._bad_row)
        self._memory.gathered.add(frame.name)
        if frame.lines:
            self._memory.learn(kind_of(columns), reading_of(columns, values.clock.order))
        top = None if self._options.partial else ROOT
        for thread in (
            article_threads(values) if columns.holds_articles else comment_threads(values, top)
        ):
            if layout and layout.discussed_only and thread.id not in wanted:
                frame.left_out["pages without comments"] += 1
            elif thread.id:
                self._merge(thread, columns)
            elif pools:
                for part in pools.place(thread, frame):
                    rows = f"{len(part.posts) - 1:,} rows name no article"
                    frame.remarks.append(
                        f"{rows}, and go in the thread {part.id!r} (--thread-column)"
                    )
                    self._merge(part, columns)
        for remark in frame.remarks:
            self._notes.say(f"{frame.name}: {remark}")
        self._notes.leave_out(frame.name, frame.left_out)

    def _tell_choice(self, columns: RoleColumns) -> None:
        name = columns.frame.name
        if columns.layout and name not in self._memory.gathered:
            self._notes.say(f"{name}: recognised as {columns.layout.name}")
        if columns.chosen:
            kind = "articles" if columns.holds_articles else "comments"
            self._notes.say(f"{name}: {kind} with {columns.describe()}")
        given = to_remember(self._options)
        if again := [
            f"{n} = {v}" for n, v in to_remember(columns.options).items() if n not in given
        ]:
            self._notes.say(f"{columns.frame.name}: read as before, with {', '.join(again)}")

    def _merge(self, thread: Thread, columns: RoleColumns) -> None:
        if known := self._threads.get(thread.id):
            with located(columns.frame.name):
                merged = merge(known, thread)
            again = len(known.posts) + len(thread.posts) - 1 - len(merged.posts)
            columns.frame.left_out["earlier copies of its comments"] += again
            thread = merged
        self._threads[thread.id] = thread


def _check_given(frames: Sequence[RoleColumns]) -> None:
    """Refuses a column that was given but is not there, unless the articles' table has it.

    The options may be meant for another file than one with a known layout.
    """
    articles = [columns for columns in frames if columns.holds_articles]
    any_guessed = any(columns.is_guessed for columns in frames)
    for columns in [c for c in frames if not c.holds_articles] or articles:
        for role, name in columns.absent.items() if columns.is_guessed or not any_guessed else ():
            if role not in ("title", "article") or all(role in other.absent for other in articles):
                problem = f"there is no column {name!r} (--{role}-column)"
                raise error_at(
                    columns.frame.name, None, f"{problem}; {listed(columns.frame.header)}"
                )


def _orphans(thread: Thread) -> int:
    present = {None, *(post.id for post in thread.posts)}
    return sum(post.parent not in present for post in thread.posts)
