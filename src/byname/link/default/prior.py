"""The evidence for what a name means, before its thread is read.

It holds shares and ranks and no raw counts, so that one model serves bases of any size.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from byname.kb import OWN, STATED, Bases, Candidate, Page
from byname.link.default.candidates import SMALL, Found
from byname.link.default.kinds import CONCEPT, kind_of
from byname.text import fold
from byname.text.vocabulary import vocabulary

ABROAD = 0.25  # what a link in another language's Wikipedia counts for
OWN_FAME = 0.6  # a user's entity is taken to be as well known as a head of government
RANK_SCALE = math.log(10_000_000)  # turns a difference in fame into a ratio of ranks

_DIGIT = re.compile(r"\d")
_PARTS = {"part", "acronym", "first-name"}


class PriorEvidence(NamedTuple):
    """One row: a page for a name, or with `no_page` the name by itself."""

    # The page.
    fame: float = 0
    fame_at_home: float = 0
    obscure: float = 0
    is_person: float = 0
    is_place: float = 0
    is_work: float = 0
    is_concept: float = 0
    untyped: float = 0
    undescribed: float = 0
    type_agrees: float = 0
    type_differs: float = 0
    person_differs: float = 0
    team_for_place: float = 0
    # How the name leads to it.
    title: float = 0
    redirect: float = 0
    alias: float = 0
    curated: float = 0
    disambiguation: float = 0
    bare: float = 0
    squeezed: float = 0
    surname: float = 0
    acronym: float = 0
    first_name: float = 0
    part: float = 0
    word_for_part: float = 0
    only_abroad: float = 0
    respelt: float = 0
    ending: float = 0
    article: float = 0
    variant: float = 0
    misspelt: float = 0
    trimmed: float = 0
    needless_guess: float = 0
    full_name: float = 0
    adds_number: float = 0
    same_case: float = 0
    other_case: float = 0
    common_noun: float = 0
    # Against its rivals.
    anchor_share: float = 0
    anchor_trust: float = 0
    anchor_deficit: float = 0
    fame_share: float = 0
    fame_deficit: float = 0
    # The name, on the row without a page only.
    no_page: float = 0
    small_base: float = 0
    person: float = 0
    person_in_full: float = 0
    place: float = 0
    organisation: float = 0
    several_words: float = 0
    has_number: float = 0
    lower_case: float = 0
    capitals: float = 0
    short: float = 0
    frequent: float = 0
    ordinary: float = 0
    given_name: float = 0


class Name(NamedTuple):
    """A name as typed, with the recogniser's type if it gave one."""

    surface: str
    type: str | None
    lang: str

    @property
    def ordinary(self) -> float:
        """How much its words look like ordinary ones."""
        return min(vocabulary(self.lang).word(w).ordinary for w in self.surface.split() or [""])


def type_evidence(kind: str | None, wanted: str | None) -> tuple[bool, bool, bool, bool]:
    """Whether a page's kind is a mention's type, and if not, in which of three ways."""
    if kind is None or wanted is None or kind == wanted:
        return kind is not None and kind == wanted, False, False, False
    both = {kind, wanted}
    is_close = both in ({"ORG", "MISC"}, {CONCEPT, "MISC"})
    return False, not is_close, "PER" in both, (kind, wanted) == ("ORG", "LOC")


def page_evidence(name: Name, found: Sequence[Found], bases: Bases) -> list[PriorEvidence]:
    """A row for each candidate."""
    uses = [_anchor_uses(f.candidate, name.lang) * (f.route in ("exact", "respelt")) for f in found]
    fames = [max([_fame(match.page) for match in f.candidate.matches]) for f in found]
    all_uses, top_uses, top_fame = sum(uses), max(uses, default=0), max(fames, default=0)
    all_fame = sum(math.exp(RANK_SCALE * fame) for fame in fames)
    several, has_number = " " in name.surface, any(map(str.isdigit, name.surface))
    ordinary = name.ordinary
    as_noun = ordinary * (name.type in (None, "MISC")) * (1 if name.surface.islower() else 0.3)
    as_typed = max(
        (2 * f for f, one in zip(fames, found, strict=True) if one.route == "exact"), default=0
    )
    rows = []
    for (candidate, route, misspelt), used, fame in zip(found, uses, fames, strict=True):
        page, matches = candidate
        sources = candidate.sources if route != "variant" else {"title"}
        home = [match for match in matches if match.page.wiki in (name.lang, OWN)]
        curated = [m.source in STATED and _is_curated(m.page, name.lang) for m in home]
        kind = CONCEPT if _is_linked_in_lower_case(candidate) else kind_of(page)
        agrees, differs, person_differs, team_for_place = type_evidence(kind, name.type)
        spelt = {match.name for match in matches if match.source != "redirect"}
        share = used / (all_uses + 1)
        rows.append(
            PriorEvidence(
                fame=2 * fame,
                fame_at_home=2 * max([0, *[_fame(match.page) for match in home]]),
                obscure=max(0, 1 - fame / 0.3),
                is_person=kind == "PER",
                is_place=kind == "LOC",
                is_work=kind == "MISC",
                is_concept=kind == CONCEPT,
                untyped=kind is None,
                undescribed=not page.description,
                type_agrees=agrees,
                type_differs=differs,
                person_differs=person_differs,
                team_for_place=team_for_place,
                title="title" in sources,
                redirect="redirect" in sources,
                alias="alias" in sources,
                curated=any(curated) and route != "variant",
                disambiguation="disambiguation" in sources,
                bare="bare" in sources,
                squeezed="squeezed" in sources,
                surname="surname" in sources,
                acronym="acronym" in sources,
                first_name="first-name" in sources,
                part="part" in sources,
                word_for_part=ordinary * (sources <= _PARTS),
                only_abroad=not home,
                respelt=route == "respelt",
                ending=route == "ending",
                article=route == "article",
                variant=route == "variant",
                misspelt=5 * misspelt,
                trimmed=route == "trimmed",
                needless_guess=as_typed * (route in ("ending", "misspelt", "variant")),
                full_name=several and route != "trimmed",
                adds_number=not has_number and bool(_DIGIT.search(page.title)),
                same_case=name.surface in spelt and not name.surface.islower(),
                other_case=_is_other_case(name.surface, spelt, sources),
                common_noun=as_noun * (kind == CONCEPT or (kind is None and "title" in sources)),
                anchor_share=share,
                anchor_trust=share * used / (used + 5),
                anchor_deficit=min(1, math.log10((top_uses + 2) / (used + 2)) / 2),
                fame_share=math.exp(RANK_SCALE * fame) / all_fame,
                fame_deficit=2 * (top_fame - fame),
            )
        )
    return rows


def no_page_evidence(name: Name, bases: Bases) -> PriorEvidence:
    """The row for the name as something without a page."""
    surface, words = name.surface, name.surface.split() or [""]
    first, last = bases.name_counts(surface) if len(words) == 1 else (0, 0)
    return PriorEvidence(
        no_page=1,
        small_base=all(base.about.pages < SMALL for base in bases.all),
        person=name.type == "PER",
        person_in_full=name.type == "PER" and len(words) > 1,
        place=name.type == "LOC",
        organisation=name.type == "ORG",
        several_words=len(words) > 1,
        has_number=any(map(str.isdigit, surface)),
        lower_case=surface.islower(),
        capitals=surface.isupper(),
        short=len(surface) < 4,
        frequent=(min(vocabulary(name.lang).word(fold(word)).zipf for word in words) - 2) / 3,
        ordinary=name.ordinary,
        given_name=first / (first + last + 1),
    )


def _fame(page: Page) -> float:
    return OWN_FAME if page.wiki == OWN else page.fame


def _is_curated(page: Page, lang: str) -> bool:
    return page.wiki == OWN or (page.origin == "starter" and page.wiki == lang)


def _anchor_uses(candidate: Candidate, lang: str) -> float:
    anchors = (match for match in candidate.matches if match.source == "anchor")
    return sum(match.uses * (1 if match.page.wiki == lang else ABROAD) for match in anchors)


def _is_linked_in_lower_case(candidate: Candidate) -> bool:
    """Wikipedia's authors write a common noun in lower case where they link it."""
    if candidate.page.type:
        return False
    anchors = [match for match in candidate.matches if match.source == "anchor"]
    return sum(match.uses * (1 if match.name.islower() else -1) for match in anchors) > 0


def _is_other_case(surface: str, spelt: set[str], sources: set[str]) -> bool:
    """ "Pep" is hardly PEP, and "AD" hardly Ad. Lower case may be either."""
    if surface.islower() or (surface.isupper() and len(surface) > 5):
        return False
    return all(name.isupper() != surface.isupper() for name in spelt) and bool(spelt or sources)
