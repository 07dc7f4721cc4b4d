"""Labelled threads in which some things go by harder names, in their real company.

A thing gets a short name of its own that other pages share, which teaches the choice between
namesakes; or it gets another page's short name and loses its page, which teaches when to link none.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from byname.arrays import text_hash
from byname.kb import bare_title
from byname.kb.derived import name_parts, title_parts
from byname.kb.index import title_hash
from byname.kb.sources.starter import Row, read_starter, titles_of
from byname.link.spellings import key_of
from byname.model import Post
from byname.text import language
from training.linker.gold import Gold, Item

SHORTENED = 0.25  # the share of things with a page that get a short name of their own
BORROWED = 0.15  # of other things, which get the generic name of one from another field or country
UNKNOWN = {True: 0.2, False: 0.6}  # of people with and without a page, who get another's name


class NewName(NamedTuple):
    """What takes the place of a thing's names of one word, of its longer ones, and of its label."""

    short: str
    full: str
    gold: Gold


class Renamer:
    """Takes its names from the starter base."""

    def __init__(self) -> None:
        self._rows: dict[int, Row] = {}
        self._people: defaultdict[str, list[Row]] = defaultdict(list)  # the best known more often
        self._things: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
        self._bearers = Counter[str]()
        for row in read_starter():
            for lang, title in titles_of(row).items():
                self._rows[title_hash(lang, title)] = row
                if row["type"] == "PER":
                    self._people[lang] += [row] * (6 - int(row["rank"])) ** 2
                elif any(_is_generic(name, lang) for name in _short_names(row, lang)[1:]):
                    self._things[lang, row["type"]] += [row] * (6 - int(row["rank"])) ** 2
            self._bearers.update({key_of(n) for x in titles_of(row) for n in _short_names(row, x)})

    def __call__(self, items: list[Item], lang: str, random: Random) -> list[Item]:
        """Returns the labelled comments of a thread, some of its things renamed."""
        items = [item for item in items[1:] if item.labels is not None]
        if random.random() < 0.5:  # a post with a full name stands in for the article
            items.sort(key=lambda x: not any(" " in x.post.text[a:b] for a, b in x.labels or ()))
        else:
            items.insert(0, Item(Post("root", ""), [], None, False))
        renamed: dict[int, NewName | None] = {}
        for item in items:
            types = {span[:2]: span.type for span in item.spans}
            for place, gold in (item.labels or {}).items():
                if gold.identity not in renamed:
                    renamed[gold.identity] = self._new_name(gold, types.get(place), lang, random)
        return [_rewritten(item, renamed) for item in items]

    def local_stories(self, items: list[Item], lang: str, random: Random) -> Iterator[list[Item]]:
        """Yields, for each person, a post with their full name and a few with a short one.

        The person becomes someone without a page who has a famous surname or first name.
        """
        uses: defaultdict[int, tuple[list[Item], list[Item]]] = defaultdict(lambda: ([], []))
        for item in items:
            for span in item.spans:
                if span.type == "PER" and (gold := (item.labels or {}).get(span[:2])):
                    uses[gold.identity][" " in item.post.text[span.start : span.end]].append(item)
        famous = [row for row in self._people[lang] if row["rank"] < "3"] if uses else []
        for identity, (short, full) in uses.items():
            name = self._namesake(random.choice(famous), lang, random)
            for article in random.sample(full, min(len(full), 2)) if short and name else ():
                some = random.sample(short, min(len(short), random.randint(1, 4)))
                comments = [item for item in some if item is not article]
                renamed = defaultdict(lambda: None, {identity: name})
                story = [_rewritten(item, renamed) for item in (article, *comments)]
                yield [_as_one_post(story)] if random.random() < 0.3 else story

    def _namesake(self, famous: Row, lang: str, random: Random) -> NewName | None:
        rows = famous, random.choice(self._people[lang])
        parts, rest = (name_parts(bare_title(titles_of(row)[lang])) for row in rows)
        if not (parts and rest):
            return None
        if random.random() < 0.6:
            return _without_page(parts[1][0], f"{rest[0]} {parts[1][0]}")
        return _without_page(parts[0], f"{parts[0]} {rest[1][0]}")

    def _new_name(self, gold: Gold, kind: str | None, lang: str, random: Random) -> NewName | None:
        row = next(filter(None, map(self._rows.get, sorted(gold.pages))), None)
        if kind == "PER" and random.random() < UNKNOWN[bool(row)]:
            other = random.choice(self._people[lang])
            if not (row and row["topic"] == other["topic"]):
                return self._namesake(other, lang, random)
        elif row and self._things[lang, row["type"]] and random.random() < BORROWED:
            other = random.choice(self._things[lang, row["type"]])
            names = [name for name in _short_names(other, lang)[1:] if _is_generic(name, lang)]
            is_apart = other["topic"] != row["topic"] or other["country"] not in (
                "",
                row["country"],
            )
            if names and is_apart and row["topic"] != "place":
                return _without_page(name := random.choice(names), name)
        elif row and random.random() < SHORTENED:
            shared = [name for name in _short_names(row, lang) if self._bearers[key_of(name)] > 1]
            return NewName(name := random.choice(shared), name, gold) if shared else None
        return None


def _without_page(short: str, full: str) -> NewName:
    key = text_hash(key_of(full))
    return NewName(short, full, Gold(key, frozenset(), frozenset([key]), False))


def _is_generic(name: str, lang: str) -> bool:
    """Whether other things could have the name too: a short abbreviation, or ordinary words."""
    words = map(language(lang).vocabulary.word, name.split())
    return (name.isupper() and len(name) < 4) or all(word.in_dictionary for word in words)


def _short_names(row: Row, lang: str) -> list[str]:
    titles = titles_of(row)
    bare = bare_title(titles.get(lang) or next(iter(titles.values())))
    aliases = [alias.removeprefix(f"{lang}:") for alias in row["aliases"].split("|")]
    names = [bare, *(alias for alias in aliases if alias and ":" not in alias)]
    if row["type"] == "PER":
        return [*names, *(parts[1][:1] if (parts := name_parts(bare)) else ())]
    is_body = row["type"] == "ORG" and row["topic"] == "politics"
    return [*names, *(part for part in title_parts(bare) if is_body and bare.endswith(part))]


def _rewritten(item: Item, renamed: dict[int, NewName | None]) -> Item:
    """The post with the new names, and its spans and labels moved along."""
    text, spans, labels = item.post.text, item.spans, dict(item.labels or {})
    for (start, end), gold in sorted(labels.items(), reverse=True):
        if not (new := renamed[gold.identity]):
            continue
        name = new.full if " " in text[start:end] else new.short
        name = name.lower() if text[start:end].islower() else name
        text, shift = text[:start] + name + text[end:], len(name) - (end - start)
        labels[start, end] = new.gold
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


def _as_one_post(items: list[Item]) -> Item:
    text, spans, labels = "", [], {}
    for item in items:
        at = len(text)
        spans += [span._replace(start=span.start + at, end=span.end + at) for span in item.spans]
        labels |= {(a + at, b + at): gold for (a, b), gold in (item.labels or {}).items()}
        text += f"{item.post.text}\n"
    return items[0]._replace(post=Post("root", text), spans=spans, labels=labels)
