"""What goes into a base and what a look-up gives back. Tuples, because look-ups make many."""

import re
import zlib
from typing import NamedTuple

from byname.errors import BynameError
from byname.ids import PIVOT, page_id

OWN = "local"  # the `wiki` of a user's own entities, which have no Wikipedia page
STARTER = "starter"  # the `origin` of the bundled bases
FETCHED = "api"  # the `origin` of a base that grows as a wiki is asked
MAX_NAME = 100  # characters; a longer anchor or title is a sentence

# How a name leads to a page. The position in SOURCES is what a file stores.
STATED = ("title", "redirect", "alias", "disambiguation", "anchor")
DERIVED = ("bare", "squeezed", "surname", "acronym", "first-name", "part")
SOURCES = STATED + DERIVED


class About(NamedTuple):
    """What a base says of itself."""

    lang: str  # a Wikipedia edition, or OWN
    origin: str  # dump, tables, api or starter
    date: str = ""
    version: str = ""  # derived from the content
    pages: int = 0
    people: int = 0  # the pages that the counts of first names and surnames come from


class Entry(NamedTuple):
    """A page as a source gives it to the writer: a row of `entities.tsv`."""

    title: str
    qid: str | None = None
    type: str | None = None
    popularity: int = 1
    english_title: str | None = None
    description: str = ""


class Page(NamedTuple):
    """One entity as one base knows it.

    `popularity` is on its own base's scale. `scaled_popularity` can be compared between bases: it
    falls with the logarithm of the page's rank, from 1 for the first to 0 for the ten millionth.
    `code` is the same in each base that knows the thing's English title, and is what links hold.
    """

    wiki: str
    title: str
    qid: str | None
    type: str | None
    popularity: int
    scaled_popularity: float
    english_title: str | None
    description: str
    code: int
    origin: str
    base: str  # the base's version
    number: int  # the page's place in that base


class Match(NamedTuple):
    """One way in which a name leads to a page. `name` is spelt as the base has it."""

    page: Page
    name: str
    source: str
    uses: int  # for an anchor, how many pages link the name to this page


class Candidate(NamedTuple):
    """One thing that a name may mean, with the evidence of all bases.

    `page` is from the first base that matched, with gaps filled from the other matches.
    """

    page: Page
    matches: tuple[Match, ...]

    @property
    def sources(self) -> set[str]:
        """The `SOURCES` through which the name leads to it."""
        return {match.source for match in self.matches}


class Context(NamedTuple):
    """What surrounds a page: the `code`s that it links to and from, and folded words."""

    links: frozenset[int]
    backlinks: frozenset[int]
    words: frozenset[str]


def is_edition(lang: str) -> bool:
    """Returns whether a code is shaped like that of a Wikipedia edition."""
    return re.fullmatch(r"[a-z]{2,3}(?:-[a-z]{1,10}){0,2}|simple", lang) is not None


def check_edition(lang: str) -> str:
    """Returns a language code in lower case, safe to put in an address and a file name.

    Raises BynameError if it is not shaped like the code of a Wikipedia edition.
    """
    if not is_edition(lang.lower()):
        raise BynameError(f"{lang!r} is no Wikipedia language code, such as en, nl or it")
    return lang.lower()


def code_of(wiki: str, title: str, english_title: str | None = None) -> int:
    """Returns a page's `code`: a number that needs no look-up, so links compare across bases."""
    key = page_id(PIVOT, english_title) if english_title else page_id(wiki, title)
    return zlib.crc32(key.encode(errors="replace"))
