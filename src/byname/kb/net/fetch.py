"""Asking a wiki about names, the most wanted first, and adding its answers to a base."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from byname.errors import BynameError
from byname.kb.net.answers import Answers, Article, Question, holds
from byname.kb.net.api import Api, OutOfTime
from byname.kb.net.http import open_client
from byname.kb.net.wiki import Wiki
from byname.kb.progress import Advance, Progress

FIRST_ROUND, LARGEST_ROUND = 10, 50  # names whose pages are fetched together
OTHER_RESULTS = 3  # of a search are read for a nickname, if no title holds the name


class Fetched(NamedTuple):
    """What a fetch did, counted in names and pages."""

    answered: int = 0
    refused: int = 0
    unasked: int = 0  # for want of time
    pages: int = 0


def fetch_names(
    questions: Iterable[Question],
    lang: str,
    path: Path,
    url: str,
    *,
    contact: str | None = None,
    progress: Progress,
    withheld: Callable[[str], bool] = lambda _: False,
    deadline: float = math.inf,
) -> Fetched:
    """Adds what a wiki has for some names to a base. However it ends, what came in is kept.

    Args:
        questions: The names, the most wanted first. Those that the base has asked are skipped.
        lang: The edition.
        path: The base, which is made if it is new.
        url: The wiki's `api.php`, in which `{lang}` stands for the edition.
        contact: The user's address, for the User-Agent.
        progress: Is told what is sent, and how far the work is.
        withheld: Tells the titles that may not be sent.
        deadline: The `time.monotonic()` at which to stop.

    Returns:
        How many names were answered, refused and left, and how many pages came in.

    Raises:
        BynameError: If the wiki cannot be reached, or `path` cannot be written or is another base.
    """
    answers, url = Answers.load(path, lang), url.replace("{lang}", lang)
    if not path.exists() and not os.access(path.parent, os.W_OK):
        raise BynameError(f"cannot write {path.name}: there is no writable folder {path.parent}")
    wanted = [question for question in questions if answers.is_open(question)]
    if not wanted and not answers.uncounted:
        progress.note(f"No new {lang} names, so nothing is sent.")
        if not path.exists():
            answers.save(path)
        return Fetched()
    progress.note(
        f"Sending the names in your input to {url} (new names: {len(wanted):,}). "
        "Nothing else from it is sent: no text, no commenters."
    )
    if not contact and ".wikipedia.org" in url:
        progress.note("Without --contact, Wikipedia may answer only ten requests a minute.")
    before, pages, tried = answers.to_json(), len(answers.articles), 0
    with open_client(contact) as client, suppress(OutOfTime):
        wiki = Wiki(Api(client, url, deadline=deadline), lang, withheld)
        asking = _Asking(wiki, answers)
        try:
            asking.ask(wanted, progress.stage("Asking", len(wanted)))
        finally:
            tried = asking.tried
            if answers.to_json() != before or (tried and not path.exists()):
                answers.save(path, wiki.rank)
    refused = sum(map(answers.is_open, wanted[:tried]))
    return Fetched(tried - refused, refused, len(wanted) - tried, len(answers.articles) - pages)


class _Asking:
    """Records each answer only once its pages are in, so that it may stop at any point."""

    def __init__(self, wiki: Wiki, answers: Answers) -> None:
        self._wiki, self._answers = wiki, answers
        self.tried = 0

    def ask(self, questions: Sequence[Question], advance: Advance) -> None:
        """Works in growing rounds, so that little time still settles the most wanted names."""
        self._count()
        size = FIRST_ROUND
        while batch := questions[self.tried : self.tried + size]:
            self._round(batch)
            self.tried += len(batch)
            advance(len(batch))
            size = min(2 * size, LARGEST_ROUND)

    def _round(self, questions: Sequence[Question]) -> None:
        answers, qualifier = self._answers, self._wiki.site.convention("listing_qualifiers")[0]
        titles = [title for question in questions for title in answers.new_titles(question)]
        self._follow(titles)
        self._search([key for question in questions for key in answers.new_searches(question)])
        self._count()
        # A name that has its own article keeps its other meanings on a page beside it.
        taken = [title for title in titles if answers.leads_to.get(title) in answers.articles]
        reached = self._follow([*titles, *(f"{title} ({qualifier})" for title in taken)])
        listings = [answers.listings[title] for title in reached if title in answers.listings]
        self._follow([entry for listing in listings for entry in listing.entries])
        self._count()
        answers.names.update(title for title in titles if title in answers.leads_to)

    def _search(self, keys: list[str]) -> None:
        found = {}
        for key in dict.fromkeys(keys):
            names = key.split("|")
            if (titles := self._wiki.search(names)) is not None:
                bearers = [title for title in titles if holds(title, names[0])]
                found[key] = bearers or titles[:OTHER_RESULTS]
        self._follow([title for titles in found.values() for title in titles])
        self._answers.searches |= found

    def _follow(self, titles: Sequence[str]) -> set[str | None]:
        """Learns where titles lead, reads the pages that are new, and returns them all."""
        answers = self._answers
        found = self._wiki.resolve(sorted(set(titles) - answers.leads_to.keys()))
        unread = [page for page in found.values() if page and not self._has(page["title"])]
        for title, page in self._wiki.read(unread).items() if unread else ():
            if isinstance(page, Article):
                answers.articles[title] = page
                answers.uncounted.add(title)
            else:
                answers.listings[title] = page
        ends = {title: page and page["title"] for title, page in found.items()}
        answers.leads_to |= {title: end for title, end in ends.items() if not end or self._has(end)}
        return set(map(answers.leads_to.get, titles))

    def _has(self, title: str) -> bool:
        return title in self._answers.articles or title in self._answers.listings

    def _count(self) -> None:
        articles, uncounted = self._answers.articles, self._answers.uncounted
        for title, count in self._wiki.popularity(sorted(uncounted)):
            entry = articles[title].entry._replace(popularity=count)
            articles[title] = articles[title]._replace(entry=entry)
            uncounted.remove(title)
