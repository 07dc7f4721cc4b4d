"""`kb fetch`: a base of just the pages that some names lead to, which later runs add to."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Self

from byname.errors import BynameError
from byname.kb.base import KnowledgeBase
from byname.kb.derived import bare_title
from byname.kb.net.api import Api, batches
from byname.kb.net.http import open_client
from byname.kb.net.wiki import Article, Listing, Wiki
from byname.kb.progress import Advance, Progress
from byname.kb.sources.graph import add_graph
from byname.kb.values import About, Entry
from byname.kb.wikitext.links import MAX_NAME
from byname.kb.writer import NameRow, writing
from byname.text import name_words, word_list

SPREAD = 50  # a whole Wikipedia has about this many pages as well known as each fetched one
LONGEST_ACRONYM = 5

_NO_TITLE = re.compile(r"[#<>\[\]|{}@\x00-\x1f\ufffd]|://")


def fetch_names(
    names: Iterable[str],
    lang: str,
    path: Path,
    url: str,
    *,
    contact: str | None,
    progress: Progress,
) -> None:
    """Adds what the wiki at `url` has for these names to the base at `path`."""
    fetched = Fetched.load(path, lang)
    titles, before = fetched.new(names), len(fetched.names)
    if not path.exists() and not os.access(path.parent, os.W_OK):
        raise BynameError(f"cannot write {path.name}: there is no writable folder {path.parent}")
    if not titles:
        progress.note(f"No new {lang} names, so nothing is sent.")
        if not path.exists():
            fetched.save(path)
        return
    progress.note(
        f"Sending the names in your input to {url} (new spellings: {len(titles):,}). "
        "Nothing else from it is sent: no text, no authors."
    )
    if not contact and ".wikipedia.org" in url:
        progress.note("Without --contact, Wikipedia may answer only ten requests a minute.")
    try:
        with open_client(contact) as client:
            fetched.ask(Wiki(Api(client, url), lang), titles, progress.stage("Asking", len(titles)))
    finally:
        if len(fetched.names) > before:
            fetched.save(path)


def spellings(name: str, lang: str) -> list[str]:
    """The titles that a name may have, since a title's case matters and a commenter's does not."""
    name = " ".join(name.split())
    if not name or len(name) > MAX_NAME or _NO_TITLE.search(name):
        return []
    titles = [name]
    if name.islower() or name.isupper():
        small = name_words("particles") | word_list(lang, "stopwords")
        titles.append(" ".join(w if w in small else w.title() for w in name.lower().split()))
    if len(name) <= LONGEST_ACRONYM and name.islower():
        titles.append(name.upper())
    return list(dict.fromkeys(title[0].upper() + title[1:] for title in titles))


@dataclass
class Fetched:
    """All that was asked and answered. It is kept in the base, so that no name is asked twice."""

    lang: str
    names: set[str] = field(default_factory=set)
    leads_to: dict[str, str | None] = field(default_factory=dict)
    articles: dict[str, Article] = field(default_factory=dict)
    listings: dict[str, Listing] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path, lang: str) -> Self:
        """What the base at `path` holds, if there is one."""
        if not path.exists():
            return cls(lang)
        with KnowledgeBase(path) as base:
            if (base.about.origin, base.lang) != ("api", lang):
                raise BynameError(
                    f"{path} was not made by `kb fetch` for {lang!r}, and would be lost; "
                    "give another file"
                )
            names, leads_to, articles, listings = json.loads(base.answers())
        articles = {title: Article(Entry(*a[0]), *a[1:]) for title, a in articles.items()}
        return cls(
            lang, set(names), leads_to, articles, {t: Listing(*v) for t, v in listings.items()}
        )

    def new(self, names: Iterable[str]) -> list[str]:
        """The spellings of these names that have not been asked for."""
        return sorted(
            {title for name in names for title in spellings(name, self.lang)} - self.names
        )

    def ask(self, wiki: Wiki, names: Sequence[str], advance: Advance) -> None:
        """A name counts as asked only once its pages are in, so a run may stop at any point."""
        qualifier = wiki.site.convention("listing_qualifiers")[0]
        for batch in batches(names):
            pages = self._follow(wiki, batch)
            # A name that has its own article keeps its other meanings on a page beside it.
            taken = [name for name in batch if self.leads_to[name] in self.articles]
            pages |= self._follow(wiki, [f"{name} ({qualifier})" for name in taken])
            listings = [self.listings[title] for title in pages if title in self.listings]
            self._follow(wiki, [entry for listing in listings for entry in listing.entries])
            self.names.update(batch)
            advance(len(batch))

    def save(self, path: Path) -> None:
        articles = sorted(
            self.articles.values(), key=lambda a: (-a.entry.popularity, a.entry.title)
        )
        numbered = list(enumerate(articles, 1))
        numbers = {a.entry.title: number for number, a in numbered}
        redirects = {name: number for number, a in numbered for name in a.redirects}
        reached = {title: numbers[to] for title, to in self.leads_to.items() if to in numbers}
        pages = redirects | reached | numbers
        answers = [sorted(self.names), self.leads_to, self.articles, self.listings]
        with writing(
            path, About(self.lang, "api", date.today().isoformat()), spread=SPREAD
        ) as writer:
            writer.add_pages(article.entry for article in articles)
            writer.add_names((name, pages[name], "redirect", 1) for name in pages.keys() - numbers)
            writer.add_names(set(self._meanings(pages)))
            writer.add_words((number, a.words) for number, a in numbered)
            writer.add_translations(
                (n, *title) for n, a in numbered for title in sorted(a.titles.items())
            )
            add_graph(
                writer, ((n, pages[to]) for n, a in numbered for to in a.links if to in pages)
            )
            writer.add_answers(json.dumps(answers, sort_keys=True))

    def _follow(self, wiki: Wiki, titles: Sequence[str]) -> set[str | None]:
        """Learns where titles lead, reads the pages that are new, and returns them all."""
        found = wiki.resolve(sorted(set(titles) - self.leads_to.keys()))
        unread = [
            page
            for page in found.values()
            if page and page["title"] not in self.articles and page["title"] not in self.listings
        ]
        for title, page in wiki.read(unread).items() if unread else ():
            if isinstance(page, Article):
                self.articles[title] = page
            else:
                self.listings[title] = page
        self.leads_to |= {title: page and page["title"] for title, page in found.items()}
        return {self.leads_to[title] for title in titles}

    def _meanings(self, pages: dict[str, int]) -> Iterator[NameRow]:
        for title, to in self.leads_to.items():
            if listing := self.listings.get(to or ""):
                for name in (bare_title(title), listing.name):
                    yield from (
                        (name, pages[e], "disambiguation", 1) for e in listing.entries if e in pages
                    )
