"""The pages that names may mean, from all bases, for a batch of names at once."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from byname.arrays import Array, maxima, positions, ranks, stacked
from byname.kb import OWN, Bases
from byname.kb.index import RECORD, STEM, buckets, source_bits, title_hash
from byname.kb.opening import open_index
from byname.kb.values import STARTER
from byname.link.spellings import Form, lookup_forms
from byname.model import Entity
from byname.text import fold, language
from byname.text.spelling import edit_budget, may_be_misspelt

CANDIDATE = np.dtype(
    [
        ("entity", "<i8"),  # equal for one thing in all bases; for NIL, the hash of its name
        ("base", "i1"),  # the first that has it, or NIL
        ("page", "<u4"),
        ("starter", "i1"),  # the starter base that has it, or -1
        ("starter_page", "<u4"),
        ("form", "u1"),
        ("edits", "u1"),
        ("starter_sources", "<u2"),
        ("base_sources", "<u2"),
        ("native", "?"),  # a base in the text's language has this name for it
        ("own", "?"),  # the user stated this name for it
        ("starter_popularity", "u1"),
        *((name, RECORD[name]) for name in RECORD.names[4:] if name != "sources"),  # type: ignore[index]
    ]
)
NIL = -1
TITLE = source_bits("title", "bare")
NAMING = source_bits("title", "bare", "redirect", "alias")
KNOWN = NAMING | source_bits("surname")

MOST_CANDIDATES = 48
MOST_NEAR = 3  # spellings that one misspelling may stand for
CACHED = 20_000  # answers of each kind
CACHED_NAMES = 50_000  # with their candidates: the corpus step asks for them all again

Key = TypeVar("Key", bound=Hashable)
Name = tuple[str, str]  # a key and its language


class CandidateSource:
    """Looks names up in the indexes of `bases`, and remembers the answers."""

    def __init__(self, bases: Bases) -> None:
        self.bases = bases
        self._indexes = [open_index(base) for base in bases.all]
        self._langs = np.array([base.lang for base in bases.all], object)
        self._is_own = self._langs == OWN
        self._is_starter = np.array([base.about.origin == STARTER for base in bases.all], bool)
        self._caches: defaultdict[str, dict[Any, Any]] = defaultdict(dict)

    def get_candidates(self, names: Sequence[Name]) -> tuple[Array, Array]:
        """Returns the `CANDIDATE`s of all `names`, and for each the position of its name."""
        found = self._cached("candidates", names, self._look_up, CACHED_NAMES)
        return _unpacked(found, CANDIDATE)

    def sources(self, keys: Collection[str], *, everywhere: bool = False) -> dict[str, int]:
        """Returns the `source_bits` by which each key leads to any page.

        Large bases have a page for nearly any word, so they count only if `everywhere`.
        """

        def look_up(new: list[str]) -> list[int]:
            bits = np.zeros(len(new), np.uint16)
            for base in np.flatnonzero(self._is_starter | self._is_own | everywhere):
                records, owners = self._indexes[base].candidates(new)
                np.bitwise_or.at(bits, owners, records["sources"])
            return list(bits.tolist())

        return dict(zip(keys, self._cached(f"sources {everywhere}", keys, look_up), strict=True))

    def context_words(self, candidates: Array) -> tuple[Array, Array]:
        """Returns the `STEM`s of all `candidates`, and for each the row of its candidate."""
        columns = (
            candidates[name].tolist() for name in ("base", "page", "starter", "starter_page")
        )
        pages = list(zip(*columns, strict=True))
        return _unpacked(self._cached("words", pages, self._read_words), STEM)

    def links(self, candidates: Array, *, of_own: bool) -> tuple[Array, Array]:
        """Returns the codes of the pages that `candidates` link with, or `of_own` pages.

        For each code it also gives the row of its candidate.
        """

        def look_up(new: list[tuple[int, int]]) -> list[bytes]:
            found = {
                base: self.bases.all[base].codes([n for b, n in new if b == base], of_own=of_own)
                for base in {base for base, _ in new}
            }
            return [found[base].get(page, b"") for base, page in new]

        pages = list(zip(candidates["base"].tolist(), candidates["page"].tolist(), strict=True))
        return _unpacked(self._cached(f"links {of_own}", pages, look_up), np.dtype("<u4"))

    @cached_property
    def has_links(self) -> bool:
        """Whether any base has links between its pages."""
        return any(base.query("SELECT 1 FROM links LIMIT 1") for base in self.bases.all)

    def entities(self, pages: Sequence[tuple[int, int, str]]) -> list[tuple[Entity, str]]:
        """Returns the entity and description of each (base, page, language to title it in)."""

        def look_up(new: list[tuple[int, int, str]]) -> list[tuple[Entity, str]]:
            found = {
                (base, page.number): page
                for base in {base for base, _, _ in new}
                for page in self.bases.all[base].pages(n for b, n, _ in new if b == base)
            }
            return [
                (self.bases.entity(found[b, n], lang), found[b, n].description)
                for b, n, lang in new
            ]

        return self._cached("entities", pages, look_up)

    def is_phrase(self, hashes: Array) -> Array:
        """Returns whether the starter base has a name with each of these `longer_phrase` hashes."""
        phrases, sieve = self._phrases
        found = sieve[hashes % len(sieve)]
        found[found] = positions(phrases, hashes[found]) >= 0
        return np.asarray(found)

    @cached_property
    def _phrases(self) -> tuple[Array, Array]:
        found = [self._indexes[base].phrases() for base in np.flatnonzero(self._is_starter)]
        phrases, sieve = np.concatenate([np.zeros(0, np.int64), *found]), np.zeros(1 << 21, bool)
        sieve[phrases % len(sieve)] = True
        return np.sort(phrases, kind="stable"), sieve

    @cached_property
    def own_names(self) -> list[str]:
        """The folded names that the user stated for their own entities."""
        bases = (base for base in self.bases.all if base.lang == OWN)
        keys = dict.fromkeys(key for base in bases for key in base.keys("", -1))
        return [key for key in keys if self.bases.is_own(key)]

    def _cached(
        self, cache: str, keys: Collection[Key], look_up: Callable[[list[Key]], list[Any]],
        most: int = CACHED,
    ) -> list[Any]:  # fmt: skip
        if len(known := self._caches[cache]) > most:
            known = self._caches[cache] = {}
        if new := [key for key in dict.fromkeys(keys) if key not in known]:
            known.update(zip(new, look_up(new), strict=True))
        return [known[key] for key in keys]

    def _read_words(self, candidates: list[tuple[int, int, int, int]]) -> list[bytes]:
        pages = [dict.fromkeys([(c[2], c[3]), (c[0], c[1])]) for c in candidates]
        wanted = defaultdict(list)
        for base, page in {page for both in pages for page in both}:
            wanted[base].append(page)
        words = {b: self._indexes[b].words(wanted[b]) if b >= 0 else {} for b in wanted}
        return [b"".join([words[base].get(page, b"") for base, page in both]) for both in pages]

    def _look_up(self, names: list[Name]) -> list[bytes]:
        """Each name's packed candidates. Only a name that no base states may be misspelt."""
        forms = [
            (position, key, form, 0)
            for position, name in enumerate(names)
            for key, form in lookup_forms(*name).items()
        ]
        rows, owners = self._matches(names, forms)
        is_known = (rows["form"] <= Form.SPELT_OUT) & (rows["starter_sources"] > 0)
        is_known |= (rows["form"] == Form.EXACT) & (rows["base_sources"] & NAMING > 0)
        unknown = np.setdiff1d(np.arange(len(names)), owners[is_known]).tolist()
        more_rows, more_owners = self._matches(names, self._near(names, unknown))
        rows, owners = _merged(stacked(rows, more_rows), np.append(owners, more_owners))
        packed = rows.tobytes()
        edges = np.searchsorted(owners, np.arange(len(names) + 1)) * CANDIDATE.itemsize
        return [packed[start:end] for start, end in pairwise(edges.tolist())]

    def _near(self, names: list[Name], unknown: list[int]) -> list[tuple[int, str, Form, int]]:
        """The well-known names that are spelt nearly like each unknown one that is no real word."""
        by_lang = defaultdict(list)
        for position in unknown:
            key, lang = names[position]
            if 4 < len(key) < 30 and not language(lang).vocabulary.word(key).in_dictionary:
                by_lang[lang].append((position, key, buckets(key)))
        forms = []
        for lang, wanted in by_lang.items():
            marks = list({mark for _, _, marks in wanted for mark in marks})
            bases = np.flatnonzero((self._langs == lang) | self._is_own)
            shelves = [self._indexes[base].spellings(marks) for base in bases]
            for position, key, some in wanted:
                near = [name for shelf in shelves for mark in some for name in shelf.get(mark, ())]
                most = min(edit_budget(key), 2)
                hits = process.extract(
                    key, near, scorer=OSA.distance, score_cutoff=most, limit=None
                )
                for edits, name in sorted({(int(hit[1]), hit[0]) for hit in hits})[:MOST_NEAR]:
                    if may_be_misspelt(key, name, lang):
                        forms.append((position, name, Form.MISSPELT, edits))
        return forms

    def _matches(
        self, names: list[Name], forms: list[tuple[int, str, Form, int]]
    ) -> tuple[Array, Array]:
        """A candidate for each record of each form in each base, and its name's position."""
        if not forms or not self._indexes:
            return np.zeros(0, CANDIDATE), np.zeros(0, np.int64)
        of_form, keys, kinds, edits = zip(*forms, strict=True)
        found = [index.candidates(list(keys)) for index in self._indexes]
        base = np.repeat(np.arange(len(found)), [len(records) for records, _ in found])
        records, form = (np.concatenate(column) for column in zip(*found, strict=True))
        owners, rows = np.array(of_form)[form], np.zeros(len(form), CANDIDATE)
        for name in ("entity", "page", "type", "topic", "country", "share", "uses", "case"):
            rows[name] = records[name]
        rows["base"], rows["form"], rows["edits"] = (
            base,
            np.array(kinds)[form],
            np.array(edits)[form],
        )
        is_own, is_starter = self._is_own[base], self._is_starter[base]
        is_small = is_own | is_starter
        rows["starter_sources"] = records["sources"] * is_small
        rows["base_sources"] = records["sources"] * ~is_small
        rows["starter_popularity"] = np.where(is_own, 255, records["popularity"] * is_starter)
        rows["popularity"] = records["popularity"] * ~is_small
        rows["starter"], rows["starter_page"] = np.where(is_starter, base, -1), records["page"]
        langs = np.array([lang for _, lang in names], object)
        rows["native"] = is_own | (self._langs[base] == langs[owners])
        rows["own"] = is_own & (records["sources"] & NAMING > 0) & (rows["form"] <= Form.SQUEEZED)
        if not is_starter.all():
            self._identify(rows, records, is_own)
        return rows, owners

    def _identify(self, rows: Array, records: Array, is_own: Array) -> None:
        """Gives a page that the starter base has too its entity there, and what that knows."""
        for row in np.flatnonzero(is_own).tolist():
            records[row] = self._own_records.get(int(records["title"][row]), records[row])
        rows["entity"] = records["entity"]
        marks, pages, bases = self._starter_pages
        for name in ("entity", "title", "qid"):
            same = positions(marks, records[name].astype(np.int64))
            at = np.flatnonzero((same >= 0) & (rows["starter"] < 0))
            same = same[at]
            for field in ("entity", "type", "topic", "country"):
                rows[field][at] = pages[field][same]
            rows["starter"][at], rows["starter_page"][at] = bases[same], pages["page"][same]
            rows["starter_popularity"][at] = np.where(is_own[at], 255, pages["popularity"][same])

    @cached_property
    def _own_records(self) -> dict[int, Any]:
        """For the title of an own entity that has a page, that page's record."""
        versions, records = [base.version for base in self.bases.all], {}
        for own, page in self.bases.own_pages.items():
            found, _ = self._indexes[versions.index(page.base)].candidates([fold(page.title)])
            for record in found[found["page"] == page.number]:
                records[title_hash(OWN, own.title)] = record
        return records

    @cached_property
    def _starter_pages(self) -> tuple[Array, Array, Array]:
        """The sorted hashes and QIDs of the starter's pages, with their records and bases."""
        found = [index.pages() for index in self._indexes]
        pages = np.concatenate(found)
        bases = np.repeat(np.arange(len(found), dtype=np.int8), [len(some) for some in found])
        marks, first = np.unique(np.append(pages["title"], pages["qid"]), return_index=True)
        first = first[marks > 0] % max(len(pages), 1)
        return marks[marks > 0], pages[first], bases[first]


def _unpacked(packed: list[bytes], record: np.dtype[Any]) -> tuple[Array, Array]:
    """The records in all of `packed`, and for each the position that it came from."""
    sizes = np.fromiter(map(len, packed), np.int64, len(packed)) // record.itemsize
    return np.frombuffer(b"".join(packed), record), np.repeat(np.arange(len(packed)), sizes)


def _merged(rows: Array, owners: Array) -> tuple[Array, Array]:
    """One row for each name and entity, by its least changed form, sorted by name.

    A name that is stated for own entities keeps only those.
    """
    if not len(rows):
        return rows, owners
    order = np.lexsort((rows["base"], rows["edits"], rows["form"], rows["entity"], owners))
    rows, owners = rows.take(order), owners[order]
    is_first = np.append(True, (np.diff(owners) != 0) | (np.diff(rows["entity"]) != 0))
    starts, merged = np.flatnonzero(is_first), rows.compress(is_first)
    counts = rows["form"] == merged["form"][np.cumsum(is_first) - 1]
    for name in ("starter_sources", "base_sources", "case", "native", "own"):
        merged[name] = np.bitwise_or.reduceat(rows[name] * counts, starts)
    for name in ("share", "uses"):
        merged[name] = np.maximum.reduceat(rows[name] * counts, starts)
    for name in ("starter_popularity", "popularity", "topic", "country"):
        merged[name] = np.maximum.reduceat(rows[name], starts)
    merged["type"] = np.minimum.reduceat(rows["type"] - 1, starts) + 1  # 0, unknown, wraps round
    owners = owners[is_first]
    has_own = maxima(owners, merged["own"], owners[-1] + 1)[owners] > 0
    is_named = (merged["starter_sources"] | merged["base_sources"]) & NAMING > 0
    strength = np.maximum(merged["starter_popularity"], merged["popularity"]) + 200.0 * is_named
    kept = (ranks(owners, strength) < MOST_CANDIDATES) & (merged["own"] | ~has_own)
    return merged.compress(kept), owners[kept]
