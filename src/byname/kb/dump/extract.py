"""The first pass: each block of pages becomes a few Parquet files in a work folder."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import polars as pl

from byname.kb.dump.facts import Fact
from byname.kb.dump.xml import parse_pages
from byname.kb.wikitext.articles import describe, visible_words
from byname.kb.wikitext.links import as_title, find_links, without_comments
from byname.kb.wikitext.listings import find_entries, is_listing, listed_name
from byname.kb.wikitext.site import Site

SAMPLE_ONE_IN = 32  # of the articles are read word by word, to see how often a name is plain words

_FACTS = {"id": pl.Int64, "title": pl.String, "kind": pl.String, "value": pl.String}


def save_facts(facts: Iterable[Fact], work: Path) -> pl.DataFrame:
    """Saves the facts, and returns those that mark a page as a listing."""
    listings, stream = [], iter(facts)
    for number in count():
        frame = pl.DataFrame(list(islice(stream, 200_000)), schema=_FACTS, orient="row")
        frame.write_parquet(work / f"facts-{number}.parquet", compression="lz4")
        listings.append(frame.filter(kind="listing"))
        if frame.is_empty():
            break
    return pl.concat(listings)


@dataclass(frozen=True)
class Extractor:
    """Titles are saved as 64-bit hashes wherever they are only joined on."""

    site: Site
    work: Path
    listings: pl.DataFrame

    def __call__(self, number: int, path: Path, block: bytes, sample_all: bool) -> None:
        pages = parse_pages(block, path).with_columns(
            text=without_comments(pl.col("text")), key=as_title(pl.col("title"), self.site).hash()
        )
        redirects = self._redirects(pages.filter(pl.col("redirect").is_not_null()))
        pages = pages.filter(pl.col("redirect").is_null()).with_columns(listing=self._is_listing())
        articles, listings = pages.filter(~pl.col("listing")), pages.filter("listing")
        target = pl.col("target").hash().alias("target_key")
        by_chance = pl.col("id") * 2654435761 % 1000003 % SAMPLE_ONE_IN == 0
        tables = {
            "articles": describe(articles, self.site).hstack(
                articles.select("title", "key", "time")
            ),
            "listings": listings.select("id", "key", name=self._name()),
            "entries": find_entries(listings, self.site).with_columns(target),
            "redirects": redirects.with_columns(target),
            "links": find_links(articles, self.site).select("id", target, "section", "anchor"),
            "sample": articles.filter(by_chance | sample_all).select(
                "id", by_chance=by_chance, words=visible_words(pl.col("text"))
            ),
        }
        for name, table in tables.items():
            table.write_parquet(
                self.work / f"{name}-{number}.parquet", compression="lz4", statistics=False
            )

    def _is_listing(self) -> pl.Expr:
        ids, titles = (self.listings[column].drop_nulls().implode() for column in ("id", "title"))
        return is_listing(self.site) | pl.col("id").is_in(ids) | pl.col("title").is_in(titles)

    def _name(self) -> pl.Expr:
        return listed_name(pl.col("title"), self.site)

    def _redirects(self, pages: pl.DataFrame) -> pl.DataFrame:
        """Only a redirect's text tells whether it leads to a section."""
        first_link = pl.col("text").str.extract(r"\[\[[^\[\]]*\]\]", 0)
        written = find_links(pages.select("id", text=first_link), self.site).unique("id")
        stated = as_title(pl.col("redirect").replace("", None), self.site)
        return (
            pages.join(written, on="id", how="left")
            .select(
                "id", "title", "key", name=self._name(),
                target=pl.coalesce(stated, "target"), section=pl.col("section").fill_null(False),
            )
            .filter(~pl.col("target").str.contains(f"^{self.site.foreign_prefix}"))
        )  # fmt: skip
