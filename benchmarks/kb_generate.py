"""Generates a MediaWiki dump of any size: real markup around invented titles and links.

The leads and sections of a sample dump are dealt out again, with every link replaced. The
proportions are meant to resemble the English Wikipedia's.
"""

import bz2
import html
import random
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np

ARTICLES_PER_GB = 70_000
REDIRECTS_PER_ARTICLE = 1.6
LISTING_ONE_IN = 20

Piece = list[str]  # escaped markup, with a link to go between each two strings

_LINK = re.compile(r"\[\[[^\[\]:]+\]\]")
_SYLLABLES = [c + v + end for c in "bcdfghklmnprstvwz" for v in "aeiou" for end in ("", *"nrl")]
_SYLLABLES += ["lé", "né", "ré", "mü", "kö", "sá", "tí", "ño"]  # in a tenth of the titles
_PAGE = (
    "  <page>\n    <title>{1}</title>\n    <ns>0</ns>\n    <id>{0}</id>\n{2}    <revision>\n"
    "      <id>{0}</id>\n      <timestamp>2026-01-01T00:00:00Z</timestamp>\n      <contributor>\n"
    "        <username>Generator</username>\n        <id>1</id>\n      </contributor>\n"
    "      <model>wikitext</model>\n      <format>text/x-wiki</format>\n"
    '      <text xml:space="preserve">{3}</text>\n      <sha1>0</sha1>\n'
    "    </revision>\n  </page>\n"
)


def generate(sample: Path, path: Path, gigabytes: float) -> int:
    """Writes plain XML or, to a name in .bz2, a multistream file. Returns the XML's size."""
    header, _, rest = bz2.decompress(sample.read_bytes()).decode().partition("  <page>")
    texts = [text for text in re.findall(r"(?s)<text [^>]*>(.*?)</text>", rest) if "\n==" in text]
    wiki, size = _Wiki(texts, gigabytes), 0
    with path.open("wb") as file:
        for part in map(str.encode, wiki.parts(header)):
            file.write(bz2.compress(part) if path.suffix == ".bz2" else part)
            size += len(part)
    return size


class _Wiki:
    def __init__(self, texts: list[str], gigabytes: float) -> None:
        self.random, self.draws = random.Random(0), np.random.default_rng(0)
        self.size, self.articles = gigabytes * 1e9, int(gigabytes * ARTICLES_PER_GB)
        sections = [re.split(r"(?=\n==)", text) for text in texts]
        self.leads = [_LINK.split(parts[0]) for parts in sections]
        self.sections = [_LINK.split(part) for parts in sections for part in parts[1:-1]]
        self.ends = [_LINK.split(parts[-1]) for parts in sections]
        self.words = [self._word() for _ in range(self.articles)]
        names = dict[str, None]()
        while len(names) < self.articles * (1 + REDIRECTS_PER_ARTICLE):
            names[self._title()] = None
        self.titles = list(names)  # the articles', then the redirects'
        self.links = self._links()

    def parts(self, header: str) -> Iterator[str]:
        yield header
        written, ids, pages = 0, count(1), []
        for done, number in enumerate(self.draws.permutation(self.articles).tolist(), 1):
            title, before = self.titles[number], len(pages)
            room = self.size * done / self.articles - written
            text = self._listing(title) if number % LISTING_ONE_IN == 7 else self._article(room)
            pages.append(_PAGE.format(next(ids), title, "", text))
            for name in self.titles[number + self.articles :: self.articles]:
                tag = f'    <redirect title="{title}" />\n'
                pages.append(_PAGE.format(next(ids), name, tag, f"#REDIRECT [[{title}]]"))
            written += sum(map(len, pages[before:]))
            if len(pages) >= 100:
                yield "".join(pages)
                pages.clear()
        yield "".join(pages) + "</mediawiki>\n"

    def _article(self, room: float) -> str:
        choose = self.random.choice
        parts, end = [self._filled(choose(self.leads))], self._filled(choose(self.ends))
        room -= len(parts[0]) + len(end) + 1000
        while room > 0:
            parts.append(self._filled(choose(self.sections)))
            room -= len(parts[-1])
        return "".join(parts) + end

    def _listing(self, title: str) -> str:
        lines = "".join(f"* {next(self.links)}, one of them\n" for _ in range(10))
        return f"'''{title}''' may refer to:\n{lines}{{{{disambiguation}}}}"

    def _filled(self, piece: Piece) -> str:
        return piece[0] + "".join([link + text for text, link in zip(piece[1:], self.links)])  # noqa: B905

    def _links(self) -> Iterator[str]:
        """Half of the links go to a few pages by Zipf's law, and the rest to any."""
        while True:
            famous = (self.articles ** self.draws.random(100_000)).astype(int) - 1
            anywhere = self.draws.integers(0, self.articles, 100_000)
            targets = np.where(self.draws.random(100_000) < 0.5, famous, anywhere)
            for target, kind in zip(
                targets.tolist(), self.draws.random(100_000).tolist(), strict=True
            ):
                title = self.titles[target]
                if kind < 0.55:
                    yield f"[[{title}]]"
                elif kind < 0.67:
                    yield f"[[{self.titles[target + self.articles]}]]"
                elif kind < 0.92:
                    yield f"[[{title}|{title.partition(' ')[0]}]]"
                elif kind < 0.96:
                    yield f"[[{title}|{self._title()}]]"  # an anchor that is hardly repeated
                else:
                    yield f"[[{self._title()}]]"  # a red link

    def _word(self) -> str:
        return "".join(self.random.choices(_SYLLABLES, k=self.random.randint(1, 3))).title()

    def _title(self) -> str:
        words = self.random.choices(self.words, k=self.random.choice((1, 2, 2, 2, 3, 4)))
        qualifier = " (film)" if self.random.random() < 0.12 else ""
        return html.escape(" ".join(words) + qualifier)
