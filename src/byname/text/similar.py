"""Names that are spelt nearly alike."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein


def is_within(a: str, b: str, edits: int) -> bool:
    """Whether so many edits turn one string into the other. It stops once they are spent."""
    return Levenshtein.distance(a, b, score_cutoff=edits) <= edits


class SimilarNames:
    """An index of names by first letter, so that a search compares few of them."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._known: set[str] = set()
        self._shelves: defaultdict[str, list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        if name and name not in self._known:
            self._known.add(name)
            self._shelves[name[0]].append(name)

    def near(self, name: str, edits: int) -> list[tuple[int, str]]:
        """The distance and name of those that begin alike and are within `edits`, nearest first."""
        shelf = self._shelves.get(name[:1])
        if not shelf:
            return []
        hits = process.extract(
            name, shelf, scorer=Levenshtein.distance, score_cutoff=edits, limit=None
        )
        return sorted((int(distance), other) for other, distance, _ in hits)
