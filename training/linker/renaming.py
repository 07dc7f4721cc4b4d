"""Labelled threads in which some things go by harder names, in their real company.

A thing gets a short name of its own that other pages share, which teaches the choice between
namesakes; or it gets another page's short name and loses its page, which teaches when to link none.
"""

from collections import Counter, defaultdict
from random import Random

from byname.arrays import text_hash
from byname.kb import bare_title
from byname.kb.derived import name_parts, title_parts
from byname.kb.index import title_hash
from byname.kb.sources.starter import Row, read_starter, titles_of
from byname.link.spellings import key_of
from byname.model import Post
from training.linker.gold import Gold, Item

SHORTENED = 0.25  # the share of things with a page that get a short name of their own
UNKNOWN = {True: 0.12, False: 0.6}  # of people with and without a page, who get another's name


class Renamer:
    """Takes its names from the starter base."""

    def __init__(self) -> None:
        self._rows: dict[int, Row] = {}
        self._people: defaultdict[str, list[Row]] = defaultdict(list)  # the best known more often
        self._bearers = Counter[str]()
        for row in read_starter():
            for lang, title in titles_of(row).items():
                self._rows[title_hash(lang, title)] = row
                if row["type"] == "PER":
                    self._people[lang] += [row] * (6 - int(row["rank"])) ** 2
            self._bearers.update({key_of(n) for x in titles_of(row) for n in _short_names(row, x)})

    def __call__(self, items: list[Item], lang: str, random: Random) -> list[Item]:
        """Returns the article and the labelled posts of a thread, some of its things renamed."""
        items = [items[0], *(item for item in items[1:] if item.labels is not None)]
        renamed: dict[int, tuple[str, Gold] | None] = {}
        for item in items:
            types = {span[:2]: span.type for span in item.spans}
            for place, gold in (item.labels or {}).items():
                if gold.identity not in renamed:
                    renamed[gold.identity] = self._new_name(gold, types.get(place), lang, random)
        return [_rewritten(item, renamed) for item in items]

    def _new_name(
        self, gold: Gold, kind: str | None, lang: str, random: Random
    ) -> tuple[str, Gold] | None:
        row = next(filter(None, map(self._rows.get, sorted(gold.pages))), None)
        if kind == "PER" and random.random() < UNKNOWN[bool(row)]:
            other = random.choice(self._people[lang])
            parts = name_parts(bare_title(titles_of(other)[lang]))
            if parts and not (row and row["topic"] == other["topic"]):
                name = parts[0] if random.random() < 0.7 else parts[1][0]
                key = text_hash(key_of(name))
                return name, Gold(key, frozenset(), frozenset([key]), False)
        elif row and random.random() < SHORTENED:
            shared = [name for name in _short_names(row, lang) if self._bearers[key_of(name)] > 1]
            return (random.choice(shared), gold) if shared else None
        return None


def _short_names(row: Row, lang: str) -> list[str]:
    titles = titles_of(row)
    bare = bare_title(titles.get(lang) or next(iter(titles.values())))
    aliases = [alias.removeprefix(f"{lang}:") for alias in row["aliases"].split("|")]
    names = [bare, *(alias for alias in aliases if alias and ":" not in alias)]
    if row["type"] == "PER":
        return [*names, *(parts[1][:1] if (parts := name_parts(bare)) else ())]
    is_body = row["type"] == "ORG" and row["topic"] == "politics"
    return [*names, *(part for part in title_parts(bare) if is_body and bare.endswith(part))]


def _rewritten(item: Item, renamed: dict[int, tuple[str, Gold] | None]) -> Item:
    """The post with the new names, and its spans and labels moved along."""
    text, spans, labels = item.post.text, item.spans, dict(item.labels or {})
    for (start, end), gold in sorted(labels.items(), reverse=True):
        if not (new := renamed[gold.identity]):
            continue
        name = new[0].lower() if text[start:end].islower() else new[0]
        text, shift = text[:start] + name + text[end:], len(name) - (end - start)
        labels[start, end] = new[1]
        labels = {
            (a + shift * (a >= end), b + shift * (b >= end)): x for (a, b), x in labels.items()
        }
        spans = [
            s._replace(start=s.start + shift * (s.start >= end), end=s.end + shift * (s.end >= end))
            for s in spans
            if s.end <= start or end <= s.start or s[:2] == (start, end)
        ]
    post = Post(item.post.id, text, item.post.parent)
    return Item(post, spans, None if item.labels is None else labels, False, item.is_partial)
