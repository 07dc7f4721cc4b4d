"""What a live wiki says about titles and pages. Its markup is read as a dump's is."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl

from byname.errors import BynameError
from byname.kb.net.api import Api, batches, is_article
from byname.kb.values import Entry
from byname.kb.wikitext.articles import describe
from byname.kb.wikitext.links import find_links, without_comments
from byname.kb.wikitext.listings import find_entries, is_listing, listed_name
from byname.kb.wikitext.site import Site
from byname.text import languages

LONG = 20_000  # bytes; of a longer article only the lead is asked for
VIEW_DAYS = 30
MAX_ENTRIES = 32  # of one listing

_DETAILS = {
    "rvprop": "content", "rvslots": "main", "cllimit": "max", "clshow": "!hidden",
    "rdprop": "title|fragment", "rdnamespace": 0, "rdlimit": "max",
}  # fmt: skip


class Article(NamedTuple):
    entry: Entry
    words: str
    titles: dict[str, str]  # in the other languages
    redirects: list[str]
    links: list[str]


class Listing(NamedTuple):
    name: str
    entries: list[str]


class Wiki:
    def __init__(self, api: Api, lang: str) -> None:
        self._api = api
        about = next(api.query(meta="siteinfo", siprop="general|namespaces|extensions"))
        if "namespaces" not in about:
            raise BynameError(f"{api.url} is no MediaWiki API; that ends in api.php")
        namespaces = {int(key): space["name"] for key, space in about["namespaces"].items()}
        self.site = Site(
            lang, namespaces, capitalises=about["general"].get("case") != "case-sensitive"
        )
        self._counts_views = any(
            e.get("name") == "PageViewInfo" for e in about.get("extensions", [])
        )

    def resolve(self, titles: Sequence[str]) -> dict[str, Any]:
        """The page that each title leads to, or None. A redirect to a section leads to none."""
        steps: dict[str, str | None] = {}
        pages: dict[str | None, Any] = {}
        for batch in batches(titles):
            for answer in self._api.query(
                titles="|".join(batch), prop="info|pageprops", redirects=1
            ):
                for step in answer.get("normalized", []) + answer.get("redirects", []):
                    steps[step["from"]] = None if step.get("tofragment") else step["to"]
                for page in filter(is_article, answer.get("pages", [])):
                    if not page.get("redirect"):
                        pages.setdefault(page["title"], {}).update(page)
        return {title: pages.get(_followed(title, steps)) for title in titles}

    def read(self, pages: list[Any]) -> dict[str, Article | Listing]:
        """Reads pages that `resolve` found."""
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
        titles = frame["title"].to_list()
        links = _targets(find_links(frame, self.site))
        translations, popularity = self._translations(titles), self._popularity(titles)
        articles = {}
        for title, description, kind, words in describe(frame, self.site).rows():
            props, others = facts[title].get("pageprops", {}), translations[title]
            entry = Entry(
                title, props.get("wikibase_item"), kind, popularity.get(title, 0),
                others.pop("en", None), props.get("wikibase-shortdesc") or description,
            )  # fmt: skip
            redirects = [
                r["title"] for r in facts[title].get("redirects", []) if not r.get("fragment")
            ]
            articles[title] = Article(entry, words, others, sorted(redirects), links.get(title, []))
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

    def _popularity(self, titles: list[str]) -> dict[str, int]:
        """Views where they are counted: listing all links to a country takes 1,000 requests."""
        if self._counts_views:
            pages = self._api.pages(titles, prop="pageviews", pvipdays=VIEW_DAYS)
            return {
                t: sum(filter(None, dict(p.get("pageviews") or {}).values()))
                for t, p in pages.items()
            }
        pages = self._api.pages(
            titles,
            prop="linkshere",
            lhprop="pageid",
            lhnamespace=0,
            lhshow="!redirect",
            lhlimit="max",
        )
        return {title: len(page.get("linkshere", [])) for title, page in pages.items()}


def _followed(title: str | None, steps: dict[str, str | None]) -> str | None:
    seen = set()
    while title in steps and title not in seen:
        seen.add(title)
        title = steps[title]
    return title


def _is_marked(page: Any) -> bool:
    return "disambiguation" in page.get("pageprops", {})


def _markup(page: Any) -> str:
    """A page's text, followed by its categories, which a lead lacks."""
    texts = [revision["slots"]["main"].get("content", "") for revision in page.get("revisions", [])]
    categories = "".join(f"[[{category['title']}]]" for category in page.get("categories", []))
    return f"{''.join(texts[:1])}\n== ==\n{categories}"


def _targets(links: pl.DataFrame) -> dict[str, list[str]]:
    return dict(links.group_by("id").agg(pl.col("target").unique().sort()).rows())
