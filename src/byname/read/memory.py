"""What reading learns from earlier readings, so that next week's export is read the same way."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from byname.model import Thread
from byname.read.options import ReadOptions

_OPTIONS = ("encoding", "sheet", "timezone", "keep_html")
_SAME_KIND = 2 / 3  # of their column names, that two files of one kind have in common


class Kind(NamedTuple):
    """A kind of file: its `family`, such as a layout's name, and the keys of its columns."""

    family: str
    keys: frozenset[str] = frozenset()

    @classmethod
    def parse(cls, text: str) -> "Kind":
        """Returns the kind that `str` wrote."""
        family, _, keys = text.partition(": ")
        return cls(family, frozenset(keys.split()))

    def __str__(self) -> str:
        return f"{self.family}: {' '.join(sorted(self.keys))}"


class Reading(NamedTuple):
    """How a kind of file was read: its layout, the column for each role, and the options."""

    layout: str | None
    columns: dict[str, str]
    options: dict[str, Any]

    def under(self, given: ReadOptions) -> ReadOptions:
        """Returns the given options, with the remembered ones where none is given."""
        lacking = (name for name in _OPTIONS if getattr(given, name) is None)
        return replace(
            given, **{name: self.options[name] for name in lacking if name in self.options}
        )


def to_remember(options: ReadOptions) -> dict[str, Any]:
    """Returns those of the options that are set, and that hold for every file of a kind."""
    return {name: value for name in _OPTIONS if (value := getattr(options, name))}


class Memory:
    """The memory of one call of `read`. A project subclasses it, to answer from what it holds.

    Attributes:
        learnt: The readings of this call, by kind.
        changed: Whether a kind was read in another way than before.
        pooled: The ids of this call's threads that a file's rows formed for want of an article.
        gathered: The sources whose thread ids byname worked out, as they were not thread JSON.
    """

    def __init__(self, readings: Mapping[str, Reading] | None = None) -> None:
        self._readings = {Kind.parse(kind): reading for kind, reading in (readings or {}).items()}
        self.learnt: dict[str, Reading] = {}
        self.changed = False
        self.pooled: set[str] = set()
        self.gathered: set[str] = set()

    def recall(self, kind: Kind) -> Reading:
        """Returns the reading of this kind, or of one with nearly its columns, or an empty one."""
        if kind in self._readings:
            return self._readings[kind]
        shares = {
            other: len(other.keys & kind.keys) / max(1, len(other.keys | kind.keys))
            for other, reading in self._readings.items()
            # A table of comments may have all the columns of its table of articles.
            if other.family == kind.family and not reading.options.get("articles")
        }
        best = max(shares, key=shares.__getitem__, default=None)
        return (
            self._readings[best] if best and shares[best] >= _SAME_KIND else Reading(None, {}, {})
        )

    def learn(self, kind: Kind, reading: Reading) -> None:
        """Notes how a kind was read. It is recalled from the next call on."""
        self.learnt[str(kind)] = reading
        self.changed |= self._readings.get(kind, reading) != reading

    def encodings(self) -> list[str]:
        """Returns the encodings that were given for any kind."""
        return sorted({r.options.get("encoding", "") for r in self._readings.values()} - {""})

    def column_names(self, role: str | None = None) -> Iterator[str]:
        """Yields the names of the columns that were read, for one role or for any."""
        for reading in self._readings.values():
            yield from (name for own, name in reading.columns.items() if role in (None, own))

    def pools(self) -> Iterable[Thread]:
        """Returns the threads that were `pooled` before."""
        return ()

    def threads_of(self, post_ids: Collection[str]) -> dict[str, str]:
        """Returns the thread of each of these posts that was read before, by the post's id."""
        return {}

    def is_taken(self, thread_id: str) -> bool:
        """Returns whether the id that is proposed for a new thread belongs to another."""
        return False

    def was_erased(self, thread: Thread) -> bool:
        """Returns whether these comments are those of a forgotten thread with this id."""
        return False
