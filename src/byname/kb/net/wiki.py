"""What a live wiki says about titles and pages. Its markup is read as a dump's is."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import polars as pl

from byname.errors import BynameError
from byname.ids import PIVOT
from byname.kb.net.answers import Article, Listing
from byname.kb.net.api import Api, batches, gathered
from byname.kb.net.http import Refused
from byname.kb.values import Entry
from byname.kb.wikitext.articles import describe, find_nicknames
from byname.kb.wikitext.links import find_links, without_comments
from byname.kb.wikitext.listings import find_entries, is_listing, listed_name
from byname.kb.wikitext.site import Site
from byname.text import languages

LONG = 20_000  # bytes; of a longer article only the lead is asked for
VIEW_DAYS = 30
VIEW_BATCH = 5  # titles that PageViewInfo looks up in one request
MAX_ENTRIES = 32  # of one listing
SEARCH_RESULTS = 10
LINKS_PER_ARTICLE = 25  # roughly, in a Wikipedia
VIEWS_PER_ARTICLE = 300  # in VIEW_DAYS, assumed where a wiki does not tell its total

_DETAILS = {
    "rvprop": "content", "rvslots": "main", "cllimit": "max", "clshow": "!hidden",
    "rdprop": "title|fragment", "rdnamespace": 0, "rdlimit": "max",
}  # fmt: skip
_LINKS_HERE = {"lhprop": "pageid", "lhnamespace": 0, "lhshow": "!redirect", "lhlimit": "max"}


class Wiki:
    """The edition `lang` behind an API. A title that it refuses is left out of any result.

    No title for which `withheld` holds is sent, even if the wiki itself has offered it.
    Raises BynameError if the address is no MediaWiki's.
    """

    def __init__(
        self, api: Api, lang: str, withheld: Callable[[str], bool] = lambda _: False
    ) -> None:
        self._api, self._withheld = api, withheld
        siprop = "general|namespaces|extensions|statistics"
        about = next(api.query(meta="siteinfo", siprop=siprop))
        if "namespaces" not in about:
            raise BynameError(f"{api.url} is no MediaWiki API; that ends in api.php")
        namespaces = {int(key): space["name"] for key, space in about["namespaces"].items()}
        self.site = Site(
            lang, namespaces, capitalises=about["general"].get("case") != "case-sensitive"
        )
        self._size = max(int(about.get("statistics", {}).get("articles", 0)), 2)
        extensions = {extension.get("name") for extension in about.get("extensions", [])}
        self._counts_views = "PageViewInfo" in extensions
        self._total = self._size * (VIEWS_PER_ARTICLE if self._counts_views else LINKS_PER_ARTICLE)
        if self._counts_views:
            with suppress(Refused):
                days = next(api.query(meta="siteviews", pvisdays=VIEW_DAYS)).get("siteviews")
                self._total = _sum_of(days) or self._total

    def resolve(self, titles: Sequence[str]) -> dict[str, Any]:
        """Returns the page that each title leads to, or None, as for a redirect to a section."""
        titles = [title for title in titles if not self._withheld(title)]
        answers, refused = self._api.about(titles, prop="info|pageprops", redirects=1)
        steps: dict[str, str | None] = {}
        for answer in answers:
            for step in answer.get("normalized", []) + answer.get("redirects", []):
                source = unquote(step["from"]) if step.get("fromencoded") else step["from"]
                steps[source] = None if step.get("tofragment") else step["to"]
        pages = {t: page for t, page in gathered(answers).items() if not page.get("redirect")}
        ends = {t: _followed(t, steps) for t in titles if t not in refused}
        return {t: None if self._withheld(end) else pages.get(end) for t, end in ends.items()}

    def search(self, names: Sequence[str]) -> list[str] | None:
        """Returns the titles of the best articles that hold all the names, or None if refused."""
        # In quotes, a name is a phrase, and nothing in it is an operator.
        phrases = " ".join('"{}"'.format(name.translate({34: " ", 92: " "})) for name in names)
        options = {"srwhat": "text", "srlimit": SEARCH_RESULTS, "srprop": "", "srinfo": ""}
        with suppress(Refused):
            answer = next(self._api.query(list="search", srsearch=phrases, **options))
            return [result["title"] for result in answer.get("search", [])]
        return None

    def read(self, pages: list[Any]) -> dict[str, Article | Listing]:
        """Returns, by title, what pages that `resolve` found say. Their popularity is 0."""
        known = {page["title"]: page for page in pages}
        short = [t for t, page in known.items() if page.get("length", 0) < LONG or _is_marked(page)]
        long = sorted(known.keys() - set(short))
        prop = "revisions|categories|redirects"
        details = self._api.pages(short, prop=prop, **_DETAILS)
        details |= self._api.pages(long, prop=prop, rvsection=0, **_DETAILS)
        frame = pl.DataFrame(
            [(title, _markup(page), _is_marked(known[title])) for title, page in details.items()],
            schema={"title": pl.String, "text": pl.String, "marked": pl.Boolean},
            orient="row",
        ).with_columns(id="title", text=without_comments(pl.col("text")))
        listing = pl.col("marked") | is_listing(self.site)
        facts = {title: known[title] | page for title, page in details.items()}
        return {
            **self._listings(frame.filter(listing)),
            **self._articles(frame.filter(~listing), facts),
        }

    def popularity(self, titles: Sequence[str]) -> Iterator[tuple[str, int]]:
        """Yields each title with its views where the wiki counts them, and else its in-links.

        Listing all links to a country would take Wikipedia 1,000 requests.
        """
        for batch in batches(titles, VIEW_BATCH if self._counts_views else None):
            if self._counts_views:
                counts = self._views(batch)
            else:
                pages = self._api.pages(batch, prop="linkshere", **_LINKS_HERE)
                counts = {title: len(page.get("linkshere", [])) for title, page in pages.items()}
            yield from ((title, counts.get(title, 0)) for title in batch)

    def rank(self, popularity: int) -> float:
        """Returns the place that a page this popular has among all articles, by Zipf's law."""
        return min(self._size, self._total / math.log(self._size + 1) / max(popularity, 0.5))

    def _views(self, titles: Sequence[str]) -> dict[str, int]:
        """PageViewInfo refuses a request, for half an hour, if it has none of its titles."""
        with suppress(Refused):
            query = self._api.query(titles="|".join(titles), prop="pageviews", pvipdays=VIEW_DAYS)
            return {t: _sum_of(page.get("pageviews")) for t, page in gathered(list(query)).items()}
        return {}

    def _listings(self, frame: pl.DataFrame) -> dict[str, Listing]:
        entries = _targets(find_entries(frame, self.site))
        names = frame.select("id", listed_name(pl.col("title"), self.site))
        return {
            title: Listing(name, self._longest(entries.get(title, [])))
            for title, name in names.rows()
        }

    def _longest(self, titles: list[str]) -> list[str]:
        """The likeliest to be well known. Lengths come fifty to a request, views only five."""
        if len(titles) <= MAX_ENTRIES:
            return titles
        lengths = {t: page.get("length", 0) for t, page in self.resolve(titles).items() if page}
        return sorted(lengths, key=lambda title: -lengths[title])[:MAX_ENTRIES]

    def _articles(self, frame: pl.DataFrame, facts: dict[str, Any]) -> dict[str, Article]:
        links = _targets(find_links(frame, self.site))
        translations = self._translations(frame["title"].to_list())
        nicknames = dict(frame.select("id", find_nicknames(pl.col("text"), self.site)).rows())
        articles = {}
        for title, description, kind, words in describe(frame, self.site).rows():
            props, others = facts[title].get("pageprops", {}), translations[title]
            entry = Entry(
                title, props.get("wikibase_item"), kind, 0,
                others.pop(PIVOT, None), props.get("wikibase-shortdesc") or description,
            )  # fmt: skip
            redirects = [
                r["title"] for r in facts[title].get("redirects", []) if not r.get("fragment")
            ]
            articles[title] = Article(
                entry, words, others, sorted(redirects), links.get(title, []), nicknames[title]
            )
        return articles

    def _translations(self, titles: list[str]) -> dict[str, dict[str, str]]:
        """One language at a time, because a well-known page has hundreds."""
        found: dict[str, dict[str, str]] = {title: {} for title in titles}
        for lang in sorted(set(languages()) - {self.site.lang}):
            for title, page in self._api.pages(
                titles, prop="langlinks", lllang=lang, lllimit="max"
            ).items():
                for link in page.get("langlinks", []):
                    if link["title"] and "#" not in link["title"]:
                        found[title][link["lang"]] = link["title"]
        return found


def _followed(title: str, steps: dict[str, str | None]) -> str:
    """Where redirects end; the empty title if that is a section."""
    seen = set()
    while title in steps and title not in seen:
        seen.add(title)
        title = steps[title] or ""
    return title


def _sum_of(days: Any) -> int:
    """Views by day, in which an unknown day is null, and no days at all may be `[]`."""
    return sum(filter(None, dict(days or {}).values()))


def _is_marked(page: Any) -> bool:
    return "disambiguation" in page.get("pageprops", {})


def _markup(page: Any) -> str:
    """A page's text, followed by its categories, which a lead lacks."""
    texts = [revision["slots"]["main"].get("content", "") for revision in page.get("revisions", [])]
    categories = "".join(f"[[{category['title']}]]" for category in page.get("categories", []))
    return f"{''.join(texts[:1])}\n== ==\n{categories}"


def _targets(links: pl.DataFrame) -> dict[str, list[str]]:
    return dict(links.group_by("id").agg(pl.col("target").unique().sort()).rows())
