"""What the bases say of names and pages, worked out once and kept between threads."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary, proxy

import numpy as np

from byname.kb import OWN, Bases, Page, bare_title
from byname.link.default.candidates import LONGEST_NAME, CandidateFinder, Found, small_bases
from byname.link.default.network import Floats, Network
from byname.link.default.prior import Name, PriorEvidence, no_page_evidence, page_evidence
from byname.link.default.referents import Referent, referent_of
from byname.text import fold
from byname.text.spelling import tokens
from byname.text.variants import Tokens
from byname.text.vocabulary import vocabulary
from byname.text.words import find_words

SHORTLIST = 8
LEAST_CHANCE = 0.008


class Meaning(NamedTuple):
    """A page that a name may stand for, with its chance before the thread is read."""

    page: Page
    chance: float
    evidence: Floats  # a row of PriorEvidence
    reason: str
    name: Tokens  # of its title


@dataclass(frozen=True, slots=True)
class Meanings:
    """A name's likeliest pages, the best first, and the case for its having none."""

    pages: list[Meaning]
    no_page: float
    no_page_evidence: Floats = field(repr=False)
    is_own: bool = False


UNKNOWN = Meanings([], 1, np.array(PriorEvidence(no_page=1), np.float32))


class Lexicon:
    """The bases as one language and one model see them."""

    def __init__(self, bases: Bases, lang: str, prior: Network) -> None:
        self.bases, self.lang, self.prior = bases, lang, prior
        self.word = vocabulary(lang).word
        self._finder, self._small = CandidateFinder(bases, lang), small_bases(bases, lang)
        self.meanings = lru_cache(6144)(self._meanings)
        self.referent = lru_cache(4096)(self._referent)
        self.famous_names = lru_cache(32_768)(self._famous_names)
        self.knows = self._finder.knows

    def evidence(self, name: Name) -> tuple[list[Found], list[PriorEvidence]]:
        """A name's candidates and their rows, followed by the row for no page."""
        is_initial = len(name.surface.rstrip(".")) == 1 and name.type in ("PER", None)
        is_name = len(name.surface) <= LONGEST_NAME and not is_initial
        found = self._finder.find(name.surface) if is_name else []
        rows = page_evidence(name, found, self.bases)
        return found, [*rows, no_page_evidence(name, self.bases)]

    def _meanings(self, surface: str, kind: str | None) -> Meanings:
        found, rows = self.evidence(Name(surface, kind, self.lang))
        table = np.array(rows, np.float32)
        (chances,) = self.prior.choices(table, [len(rows)])
        best = sorted(range(len(found)), key=lambda i: -chances[i])[:SHORTLIST]
        pages = [
            _meaning(found[i], chances[i], table[i].copy())
            for i in best
            if chances[i] > LEAST_CHANCE or i == best[0]
        ]
        is_own = bool(found) and self.bases.is_own(surface)
        return Meanings(pages, chances[-1], table[-1].copy(), is_own)

    def _referent(self, page: Page) -> Referent:
        return referent_of(page, self.bases, self.lang)

    def _famous_names(self, word: str) -> tuple[Tokens, ...]:
        """The words of each name in the small bases that begins with this folded word."""
        keys = {key for base in self._small for key in base.keys(f"{word} ", 5000)}
        if any(base.matches(word, 1, last_source="surname") for base in self._small):
            keys.add(word)
        return tuple(tuple(key[a:b] for a, b in find_words(key)) for key in sorted(keys))


_lexicons: "WeakKeyDictionary[Bases, dict[tuple[str, Network], Lexicon]]" = WeakKeyDictionary()


def lexicon_for(bases: Bases, lang: str, prior: Network) -> Lexicon:
    """The lexicon of these bases, which lives as long as they do."""
    known = _lexicons.setdefault(bases, {})
    if (lang, prior) not in known:
        known[lang, prior] = Lexicon(proxy(bases), lang, prior)
    return known[lang, prior]


_REASONS = {
    "respelt": "respelt", "misspelt": "misspelling", "variant": "variant", "trimmed": "shorter name"
}  # fmt: skip


def _meaning(found: Found, chance: float, evidence: Floats) -> Meaning:
    page, matches = found.candidate
    source = matches[0].source.replace("-", " ").replace("bare", "title")
    reason = "own entity" if page.wiki == OWN else _REASONS.get(found.route, source)
    return Meaning(page, chance, evidence, reason, tokens(fold(bare_title(page.title))))
