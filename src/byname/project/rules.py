"""Corrections applied to one post's mentions, oldest first. Nothing here touches the file."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from byname.project.pins import Offsets, locate, occurrences
from byname.store.corrections import Pin
from byname.store.mentions import MentionRow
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
                for entity in c.entities:
                    self._by_entity[entity].append(c.id)

    def __bool__(self) -> bool:
        return bool(self._all)

    def apply(
        self, thread: str, text: str, rows: Sequence[MentionRow], pins: Mapping[int, Sequence[Pin]]
    ) -> tuple[list[MentionRow], Counter[int]]:
        """The corrected mentions, in order like `rows`, and how many each correction applied to."""
        drafts = [_Draft(row, (row.entity,)) for row in rows]
        folded = fold(text) if self._additions else ""
        waiting = {number for key, number in self._additions if key in folded}
        waiting |= (pins.keys() & self._all.keys()) | self._concerning(drafts)
        effects = Counter[int]()
        while waiting:
            waiting.remove(number := min(waiting))
            correction = self._all[number]
            if correction.thread in (None, thread):
                places = {p for pin in pins.get(number, ()) if (p := locate(pin, text))}
                if count := _apply(correction, text, drafts, places):
                    effects[number] = count
                    waiting |= {later for later in self._concerning(drafts) if later > number}
        return [draft.row for draft in drafts if not draft.dropped], effects

    def _concerning(self, drafts: Iterable[_Draft]) -> set[int]:
        numbers = set[int]()
        for draft in drafts:
            numbers.update(self._by_spelling.get(draft.row.spelling, ()))
            for entity in draft.ids:
                numbers.update(self._by_entity.get(entity, ()))
        return numbers


def spelt(correction: Correction, surface: str) -> bool:
    """Whether these words have the correction's spelling, if it names one."""
    if correction.spelling is None:
        return True
    if correction.exact:
        return surface.split() == correction.spelling.split()
    return fold(surface) == fold(correction.spelling)


def _apply(correction: Correction, text: str, drafts: list[_Draft], pinned: set[Offsets]) -> int:
    narrowness = (correction.thread is not None) + (correction.post is not None)
    if correction.post is not None and correction.target:
        for place in sorted(pinned):  # a person saw a name here, whatever the linker sees now
            _insert(place, text, drafts, narrowness, force=True)
    elif correction.kind == "add" and correction.spelling:
        for place in occurrences(correction.spelling, text, exact=correction.exact):
            _insert(place, text, drafts, narrowness, force=False)
    chosen = [
        draft
        for draft in drafts
        if draft.row[:2] in pinned or _selects(correction, draft, narrowness)
    ]
    for draft in chosen:
        draft.dropped = correction.target is None
        draft.narrowness = max(draft.narrowness, narrowness)
        if correction.target:
            row = draft.row
            row = row if row.entity == correction.target.id else row.of(correction.target)
            kind = correction.type or row.type or "MISC"
            draft.row = row._replace(type=kind, score=1.0, reason="corrected")
            draft.ids = correction.target_ids
    return max(len(chosen), len(pinned))


def _selects(correction: Correction, draft: _Draft, narrowness: int) -> bool:
    if correction.post is not None or not spelt(correction, draft.row.surface):
        return False
    if correction.entities:
        return not draft.dropped and any(entity in correction.entities for entity in draft.ids)
    return draft.narrowness <= narrowness  # a rule for a spelling leaves its exceptions alone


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
