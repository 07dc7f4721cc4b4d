"""Corrections applied to one post's mentions, oldest first. Nothing here touches the file."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from byname.project.pins import Offsets, locate, occurrences
from byname.store.corrections import Pin
from byname.store.mentions import CORRECTED, MentionRow
from byname.store.values import Correction
from byname.text import fold


@dataclass(slots=True)
class _Draft:
    """A mention while corrections pass over it."""

    row: MentionRow
    ids: tuple[str, ...]  # that its entity has had
    dropped: bool = False
    narrowness: int = 0  # of the narrowest correction so far


class Rules:
    """The corrections in force, indexed so that a post meets only those that may concern it."""

    def __init__(self, corrections: Iterable[Correction]) -> None:
        self._all = {c.id: c for c in corrections if not c.undone_at and c.kind != "rename"}
        self._kept = {c.now.linked_as: c.now for c in self._all.values() if c.now.linked_as}
        self._by_spelling = defaultdict[str, list[int]](list)
        self._by_entity = defaultdict[str, list[int]](list)
        self._additions = list[tuple[str, int]]()
        for c in self._all.values():
            if c.post is not None:
                continue  # its pins bring it up
            if c.kind == "add":
                self._additions.append((fold(c.spelling or ""), c.id))
            elif c.spelling:
                self._by_spelling[fold(c.spelling)].append(c.id)
            else:
                for entity in c.now.entities:
                    self._by_entity[entity].append(c.id)
                for spelling in c.now.spellings:
                    self._by_spelling[spelling].append(c.id)

    def __bool__(self) -> bool:
        return bool(self._all)

    def apply(
        self, thread: str, text: str, rows: Sequence[MentionRow], pins: Mapping[int, Sequence[Pin]]
    ) -> tuple[list[MentionRow], dict[int, set[Offsets]]]:
        """Corrects the mentions of a post in the thread with the id `thread`.

        Returns them in order, and by the number of each correction where it applied.
        """
        drafts = list(map(self._draft, rows))
        folded = fold(text) if self._additions else ""
        waiting = {number for key, number in self._additions if key in folded}
        waiting |= (pins.keys() & self._all.keys()) | self._concerning(drafts)
        effects = {}
        while waiting:
            waiting.remove(number := min(waiting))
            correction = self._all[number]
            if correction.thread in (None, thread) and (
                places := _apply(correction, text, drafts, pins.get(number, ()))
            ):
                effects[number] = places
                waiting |= {later for later in self._concerning(drafts) if later > number}
        return [draft.row for draft in drafts if not draft.dropped], effects

    def _draft(self, row: MentionRow) -> _Draft:
        if (kept := self._kept.get(row.entity)) and kept.target:
            return _Draft(row.of(kept.target), kept.target_ids)
        return _Draft(row, (row.entity,))

    def _concerning(self, drafts: Iterable[_Draft]) -> set[int]:
        numbers = set[int]()
        for draft in drafts:
            numbers.update(self._by_spelling.get(draft.row.spelling, ()))
            for entity in draft.ids:
                numbers.update(self._by_entity.get(entity, ()))
        return numbers


def spelt(correction: Correction, surface: str) -> bool:
    """Returns whether these words have the correction's spelling, if it names one."""
    if correction.spelling is None:
        return True
    if correction.exact:
        return surface.split() == correction.spelling.split()
    return fold(surface) == fold(correction.spelling)


def _apply(
    correction: Correction, text: str, drafts: list[_Draft], pins: Sequence[Pin]
) -> set[Offsets]:
    narrowness = (correction.thread is not None) + (correction.post is not None)
    located = {at: pin.spared for pin in pins if (at := locate(pin, text))}
    pinned = {at for at, spared in located.items() if not spared}
    if correction.post is not None and correction.target:
        for place in sorted(pinned):  # a person saw a name here, whatever the linker sees now
            _insert(place, text, drafts, narrowness, force=True)
    elif correction.kind == "add" and correction.spelling:
        for place in occurrences(correction.spelling, text, exact=correction.exact):
            _insert(place, text, drafts, narrowness, force=False)
    places = set(pinned)
    for draft in drafts:
        place = draft.row[:2]
        if place in pinned or (place not in located and _selects(correction, draft, narrowness)):
            places.add(place)
            _change(correction, draft, narrowness)
    return places


def _selects(correction: Correction, draft: _Draft, narrowness: int) -> bool:
    """Whether a correction takes in a mention that it has no pin for."""
    if correction.post is not None or not spelt(correction, draft.row.surface):
        return False
    now, is_exception = correction.now, draft.narrowness > narrowness
    if not now.entities:
        return not is_exception
    if draft.dropped:
        return False
    is_own = any(entity in now.entities for entity in draft.ids)
    if draft.row.spelling not in now.spellings:
        return is_own
    is_free = draft.row.reason != CORRECTED or draft.row.found in now.entities
    return (is_own or is_free) and not is_exception


def _change(correction: Correction, draft: _Draft, narrowness: int) -> None:
    row, target = draft.row, correction.now.target
    if correction.kind == "type":
        draft.row = row._replace(type=correction.type)
        return
    draft.dropped, draft.narrowness = target is None, max(draft.narrowness, narrowness)
    if target:
        row = row if row.entity == target.id else row.of(target)
        draft.row = row._replace(
            type=correction.type or row.type or "MISC", score=1.0, reason=CORRECTED
        )
        draft.ids = correction.now.target_ids


def _insert(
    place: Offsets, text: str, drafts: list[_Draft], narrowness: int, *, force: bool
) -> None:
    """Makes a mention of `place`, instead of shorter ones; with `force`, instead of any."""
    start, end = place
    first = bisect_right(drafts, start, key=lambda draft: draft.row.end)
    last = bisect_left(drafts, end, key=lambda draft: draft.row.start)
    for draft in drafts[first:last]:
        longer = not draft.dropped and (draft.row.start < start or end < draft.row.end)
        if draft.row[:2] == place or (not force and (longer or draft.narrowness > narrowness)):
            return
    surface = text[start:end]
    row = MentionRow(
        start, end, surface, None, "", "", None, None, None, 1, "", False, fold(surface), None
    )
    drafts[first:last] = [_Draft(row, ())]
