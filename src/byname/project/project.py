"""`Project`: one file with a discussion's threads, their mentions and people's corrections."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from byname.analysis import Query
from byname.errors import BynameError
from byname.files import replacing
from byname.linker import Linker
from byname.model import Thread
from byname.project import inputs, naming, reports, scopes, setups, watchlist
from byname.project.fixes import Fixes
from byname.store import entities, posts, queries
from byname.store.database import Database
from byname.store.setups import Setup, latest
from byname.store.sql import revision
from byname.store.values import Changes, ShownEntity, Size

if TYPE_CHECKING:
    from polars import DataFrame

    from byname.project.labelling import Labelled
    from byname.project.linking import Progress
    from byname.read import Notes, ReadOptions
    from byname.recognize import Recognizer


def _silent(unit: str, total: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda amount: None)


class Project:
    """A project file. It needs no closing, and threads and processes may use it at once.

    Args:
        path: The file, by convention `NAME.byname`. The first `add` makes it.
        recognizer: `spacy:PIPELINE`, or any `Recognizer`, in place of the bundled model.
    """

    def __init__(self, path: str | Path, *, recognizer: "Recognizer | str | None" = None) -> None:
        self.database = Database(Path(path))
        self._recognizer = recognizer
        self._linker: tuple[Setup | None, Linker] | None = None
        self.path = self.database.path
        self.fix = Fixes(self.database, lambda: self.linker().bases)

    def add(
        self,
        threads: Iterable[Thread | dict[str, Any] | str | Path] | str | Path = (),
        *,
        reading: "ReadOptions | None" = None,
        notes: "Notes | None" = None,
        kb: Sequence[str | Path] | None = None,
        lang: str | None = None,
        method: str | None = None,
        workers: int | None = None,
        cluster: str | None = None,
        progress: "Progress" = _silent,
    ) -> Changes:
        """Adds threads or those in files, links whatever is new, and returns what changed.

        `kb` and `method` are remembered, and giving others relinks the project. `lang` is the
        language of these threads, where they state none. Files, folders and zip files are read
        with `reading`, and as the project read their kind before; `notes` hears how. Raises
        BynameError, and adds nothing, for bad input or a missing base.
        """
        from byname.project import intake, linking, rereading
        from byname.project.memory import ProjectMemory
        from byname.read import ReadOptions, parse_thread, read

        given = [threads] if isinstance(threads, str | Path) else list(threads)
        files = [Path(file) for file in given if isinstance(file, str | Path)]
        reading = replace(reading or ReadOptions(), partial=True)
        last = self.setup() if self.database.exists() else None
        linker = setups.linker_for(last, self.path.parent, kb, method, self._recognizer)
        memory = ProjectMemory(self.database)
        parsed = (
            thread if isinstance(thread, Thread) else parse_thread(thread, partial=True)
            for thread in chain(given, read(files, reading, notes, memory))
            if not isinstance(thread, str | Path)
        )
        arrived, changes = intake.gathered(parsed, Linker(lang=lang).lang), Changes()
        del given
        self.database.create()
        applied = {correction.id for correction in self.fix.log() if correction.mentions}
        with self.database.writing() as db:
            setup = setups.adopt(db, linker, self._recognizer, self.path.parent, changes)
            inputs.note(db, self.path.parent, [*files, *map(Path, reading.articles), *linker.kb])
            watchlist.adopt(db, linker.bases)
            rereading.relocate(db, arrived, memory, changes)
            intake.take_all(db, arrived, changes)
            memory.save(db)
        linking.link_waiting(
            self.database, linker, setup, changes, progress, workers=workers, cluster=cluster
        )
        changes.stale = [c for c in self.fix.log() if c.state == "stale" and c.id in applied]
        return changes

    def forget(
        self,
        *,
        authors: Sequence[str] | str = (),
        threads: Sequence[str] | str = (),
        workers: int | None = None,
        progress: "Progress" = _silent,
        rewrite: Callable[[Path, bool], None] | None = None,
    ) -> Changes:
        """Erases these authors' and threads' text for good, and keeps it out of later additions.

        The project's reports hold the text too. They are deleted, or else `rewrite` gets each one's
        path and whether it named commenters. Raises BynameError, and erases nothing, if an author
        or a thread is unknown. Returns what changed.
        """
        from byname.project import forgetting, linking

        changes = Changes()
        with self.database.writing() as db:
            forgetting.erase(db, _listed(authors), _listed(threads), changes)
            reports.withdraw(db, self.path)
        try:
            if self.size().waiting or changes.forgotten_posts:
                linker = self.linker()
                with self.database.writing() as db:
                    setup = setups.adopt(db, linker, self._recognizer, self.path.parent, changes)
                linking.link_waiting(
                    self.database, linker, setup, changes, progress, workers=workers
                )
        except BynameError as error:
            raise BynameError(
                f"the text is erased, but its threads wait for `byname run`: {error}"
            ) from error
        finally:
            self.database.scrub()
        for report, named in self.reports(withdrawn=True).items():
            if rewrite:
                rewrite(report, named)
            else:
                report.unlink()
        return changes

    def threads(self, *, since: int = -1) -> Iterator[Thread]:
        """Yields the threads with corrected mentions; with `since`, those of a later revision."""
        for thread_id in self.thread_ids(since=since):
            with self.database.reading() as db:
                thread = queries.thread(db, thread_id)
            if thread:  # else it was forgotten meanwhile
                yield thread

    def thread(self, thread_id: str) -> Thread:
        """Returns one thread with its corrected mentions. Raises BynameError for an unknown id."""
        with self.database.reading() as db:
            if thread := queries.thread(db, thread_id):
                return thread
        raise scopes.no_thread(thread_id)

    def thread_ids(self, *, since: int = -1) -> list[str]:
        """Returns the sorted ids of the threads that `threads` yields."""
        with self.database.reading() as db:
            return posts.thread_ids(db, since)

    def catalog(self) -> dict[str, ShownEntity]:
        """Returns every entity that is mentioned, by id."""
        with self.database.reading() as db:
            return entities.catalog(db)

    def entity(self, entity: str) -> ShownEntity:
        """Returns the entity with this name, or this id now or before; else raises BynameError."""
        with self.database.reading() as db:
            current = naming.existing(db, entity).entity.id
            return entities.catalog(db, current)[current]

    def mentions(self, **options: Any) -> "DataFrame":
        """Returns one row a mention, with the words around it. See `table` for the options."""
        return self.table("mentions", **options)

    def comments(self, **options: Any) -> "DataFrame":
        """Returns one row a comment, with its source, its columns and its entities."""
        return self.table("comments", **options)

    def entities(self, **options: Any) -> "DataFrame":
        """Returns one row an entity, with its counts and doubts."""
        return self.table("entities", **options)

    def timeline(self, period: str = "day", **options: Any) -> "DataFrame":
        """Returns each entity's counts by hour, day, week, month or year."""
        return self.table("timeline", period=period, **options)

    def pairs(self, **options: Any) -> "DataFrame":
        """Returns how often each two entities are named in one post, and how unusual that is."""
        return self.table("pairs", **options)

    def table(self, name: str, **options: Any) -> "DataFrame":
        """Returns any table that `byname export` writes, as a Polars data frame.

        The options are the fields of `byname.analysis.Query`, such as `by`, `where` and `top`.
        Raises BynameError for an unknown table, column or value.
        """
        from byname.project import tables

        with self.database.reading() as db:
            return tables.table(db, name, Query(**options))

    def compare(
        self, by: str | Sequence[str], *, against: str | None = None, **options: Any
    ) -> "DataFrame":
        """Returns each entity's share in each group, and its difference from that in `against`.

        Both have 95% intervals. Raises BynameError unless `by` gives two or more groups.
        """
        from byname.analysis.compare import compare
        from byname.analysis.selection import Selection

        with self.database.reading() as db:
            return compare(Selection(db, Query(by=by, **options)), against)

    def plot(self, chart: str, path: str | Path, **options: Any) -> None:
        """Draws the `ranking`, `timeline` or `compare` chart as an SVG or PNG file.

        It takes a `title`, and the options of `table` and `compare`. Raises BynameError if there
        is nothing to draw, or too much for one chart.
        """
        from byname.analysis import charts

        format = charts.format_of(path := Path(path))
        title, against = options.pop("title", None), options.pop("against", None)
        with self.database.reading() as db:
            figure = charts.draw(db, chart, Query(**options), title=title, against=against)
        with replacing(path, project=self) as partial:
            charts.save(figure, partial, format)

    def label(self, labels: "str | Path | DataFrame") -> "Labelled":
        """Adds the columns of a file or a data frame to the comments that its rows name.

        Returns what was added and what was left out. Raises BynameError, and adds nothing, if no
        row names a comment or there is no column to add.
        """
        from byname.project import labelling

        sheet = labelling.read_sheet(labels)
        with self.database.deciding() as db:
            if isinstance(labels, str | Path):
                inputs.note(db, self.path.parent, [Path(labels)])
            return labelling.add(db, sheet)

    def remove_label(self, column: str) -> None:
        """Removes a column of labels. Raises BynameError if there is none with this name."""
        from byname.project import labelling

        with self.database.deciding() as db:
            labelling.remove(db, column)

    def size(self) -> Size:
        """Returns how many threads, comments, mentions and entities the project holds."""
        with self.database.reading() as db:
            return queries.size(db)

    def revision(self) -> int:
        """Returns a number that goes up with each change to the project. Cheap enough to poll."""
        with self.database.reading() as db:
            return revision(db)

    def snapshot(self) -> AbstractContextManager[None]:
        """Returns a context in which all reading on this thread sees one state of the project."""
        return self.database.snapshot()

    def setup(self) -> Setup | None:
        """Returns the versions of byname, the model and the bases behind the results."""
        with self.database.reading() as db:
            return latest(db)

    def linker(self) -> Linker:
        """Returns a linker with the project's method and bases, which must still be there."""
        setup = self.setup()
        if self._linker is None or self._linker[0] != setup:
            linker = setups.linker_for(setup, self.path.parent, None, None, self._recognizer)
            self._linker = setup, linker
        return self._linker[1]

    def reports(self, *, withdrawn: bool = False) -> dict[Path, bool]:
        """Returns the reports that are where they were written, and whether each names commenters.

        With `withdrawn`, only those that an unfinished `forget` left as placeholders.
        """
        with self.database.reading() as db:
            return (reports.withdrawn if withdrawn else reports.written)(db, self.path)

    def has_read(self, path: Path) -> bool:
        """Returns whether an existing file is one that the project reads or has read."""
        if not self.database.exists():
            return False
        with self.database.reading() as db:
            return inputs.has_read(db, self.path.parent, path)

    def note_input(self, path: Path) -> None:
        """Remembers that the project has read a file, so that no output replaces it."""
        with self.database.writing() as db:
            inputs.note(db, self.path.parent, [path])

    @contextmanager
    def writing_report(self, path: Path, *, authors: bool) -> Iterator[BinaryIO]:
        """Gives the file for a report, and remembers it so that `forget` can deal with it.

        Raises BynameError if `path` may not be replaced.
        """
        with replacing(path, project=self) as partial:
            if remember := self.database.writable and partial != path:  # which a pipe is
                with self.database.writing() as db:  # first, in case this process is killed
                    reports.note(db, self.path, path, authors=authors)
            with partial.open("wb") as file:
                yield file
            if remember:
                with self.database.writing() as db:
                    reports.claim(db, partial)


def _listed(values: Sequence[str] | str) -> Sequence[str]:
    return [values] if isinstance(values, str) else values
