"""A fetched base: all that a wiki was asked and has answered, from which the base is written."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import NamedTuple, Self

from byname.errors import BynameError
from byname.kb.base import KnowledgeBase
from byname.kb.derived import bare_title
from byname.kb.opening import bases_folder
from byname.kb.sources.graph import add_graph
from byname.kb.values import FETCHED, MAX_NAME, About, Entry
from byname.kb.writer import NameRow, writing
from byname.text import fold, language, name_words

LONGEST_ACRONYM = 5

_NO_TITLE = re.compile(r"[#<>\[\]|{}@\x00-\x1f\ud800-\udfff\ufffd]|://")


class Question(NamedTuple):
    """A name to look up. It is also searched for, together with each name `beside` it."""

    name: str
    beside: Sequence[str] = ()


class Article(NamedTuple):
    """What a base keeps of a page."""

    entry: Entry
    words: str
    titles: dict[str, str]  # in the other languages
    redirects: list[str]
    links: list[str]
    nicknames: Sequence[str] = ()  # passages that hold them


class Listing(NamedTuple):
    """A disambiguation or surname page: the name, and the titles that it may mean."""

    name: str
    entries: list[str]


def fetched_path(lang: str) -> Path:
    """Returns where the installed base of fetched pages for an edition is, or would be."""
    return bases_folder() / f"{lang}.fetched.kb"


def spellings(name: str, lang: str) -> list[str]:
    """Returns the titles that a name may have: a title's case matters, a commenter's does not."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not name or len(name) > MAX_NAME or _NO_TITLE.search(name):
        return []
    small = name_words("particles") | language(lang).words("stopwords")
    words = (name.lower() if name.isupper() else name).split()
    titles = [name, " ".join(w.title() if w.islower() and w not in small else w for w in words)]
    if len(name) <= LONGEST_ACRONYM and name.islower():
        titles.append(name.upper())
    return list(dict.fromkeys(title[0].upper() + title[1:] for title in titles))


def holds(text: str, name: str) -> bool:
    """Returns whether a text has a name as whole words, in any case and with any accents."""
    return re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", fold(text)) is not None


@dataclass
class Answers:
    """What one edition has said. It is kept in the base, so that nothing is asked twice.

    Attributes:
        names: The spellings whose pages are all in.
        leads_to: For each title that was asked, that of its article or listing, or None.
        searches: For a name and the one beside it, parted by `|`, the titles that were found.
        uncounted: The articles whose popularity is yet to be asked.
    """

    lang: str
    names: set[str] = field(default_factory=set)
    leads_to: dict[str, str | None] = field(default_factory=dict)
    articles: dict[str, Article] = field(default_factory=dict)
    listings: dict[str, Listing] = field(default_factory=dict)
    searches: dict[str, list[str]] = field(default_factory=dict)
    uncounted: set[str] = field(default_factory=set)

    @classmethod
    def load(cls, path: Path, lang: str) -> Self:
        """Returns what the base at `path` holds. Raises BynameError for another kind of base."""
        if not path.exists():
            return cls(lang)
        with KnowledgeBase(path) as base:
            if (base.about.origin, base.lang) != (FETCHED, lang):
                raise BynameError(
                    f"{path} was not made by `kb fetch` for {lang!r}, and would be lost; "
                    "give another file"
                )
            names, leads_to, articles, listings, *more = json.loads(base.answers())
        searches, uncounted = more or ({}, [])
        articles = {title: Article(Entry(*a[0]), *a[1:]) for title, a in articles.items()}
        listings = {title: Listing(*listing) for title, listing in listings.items()}
        return cls(lang, set(names), leads_to, articles, listings, searches, set(uncounted))

    def new_titles(self, question: Question) -> list[str]:
        """Returns the spellings of a name that have not been asked for."""
        return [title for title in spellings(question.name, self.lang) if title not in self.names]

    def new_searches(self, question: Question) -> list[str]:
        """Returns the keys in `searches` that a question still needs.

        A name of several words needs none once it has an article. One word may be a surname or
        a nickname, whatever page has it as title.
        """
        titles = spellings(question.name, self.lang)
        has_article = any(self.leads_to.get(title) in self.articles for title in titles)
        if not titles or (has_article and " " in titles[0]):
            return []
        others = [found[0] for name in question.beside if (found := spellings(name, self.lang))]
        return [key for other in others if (key := f"{titles[0]}|{other}") not in self.searches]

    def is_open(self, question: Question) -> bool:
        """Returns whether anything about a name is still to be asked."""
        return bool(self.new_titles(question) or self.new_searches(question))

    def to_json(self) -> str:
        """Returns the text that a base keeps, which is the same for the same answers."""
        parts = [sorted(self.names), self.leads_to, self.articles, self.listings]
        return json.dumps([*parts, self.searches, sorted(self.uncounted)], sort_keys=True)

    def save(self, path: Path, rank: Callable[[int], float] | None = None) -> None:
        """Writes the base anew. `rank` gives a popularity's place in the whole wiki."""
        articles = sorted(
            self.articles.values(), key=lambda a: (-a.entry.popularity, a.entry.title)
        )
        numbered = list(enumerate(articles, 1))
        numbers = {a.entry.title: number for number, a in numbered}
        redirects = {name: number for number, a in numbered for name in a.redirects}
        reached = {title: numbers[to] for title, to in self.leads_to.items() if to in numbers}
        pages = redirects | reached | numbers
        about = About(self.lang, FETCHED, date.today().isoformat())
        with writing(path, about, rank=rank) as writer:
            writer.add_pages(article.entry for article in articles)
            writer.add_names((name, pages[name], "redirect", 1) for name in pages.keys() - numbers)
            writer.add_names({*self._listed(pages), *self._searched(pages, articles)})
            writer.add_words((number, a.words) for number, a in numbered)
            writer.add_translations(
                (n, *title) for n, a in numbered for title in sorted(a.titles.items())
            )
            add_graph(
                writer, ((n, pages[to]) for n, a in numbered for to in a.links if to in pages)
            )
            writer.add_answers(self.to_json())

    def _listed(self, pages: dict[str, int]) -> Iterator[NameRow]:
        for title, to in self.leads_to.items():
            if listing := self.listings.get(to or ""):
                for name in (bare_title(title), listing.name):
                    yield from (
                        (name, pages[e], "disambiguation", 1) for e in listing.entries if e in pages
                    )

    def _searched(self, pages: dict[str, int], articles: list[Article]) -> Iterator[NameRow]:
        """A page that merely mentions a name is not what the name means."""
        for key, titles in self.searches.items():
            name = key.partition("|")[0]
            for number in filter(None, map(pages.get, titles)):
                article = articles[number - 1]
                if holds(bare_title(article.entry.title), name):
                    yield name, number, "disambiguation", 1
                elif any(holds(passage, name) for passage in article.nicknames):
                    yield name, number, "alias", 1
