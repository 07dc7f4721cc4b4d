"""Real texts, each with the people whom it names.

The news is from CoNLL-2002 (Tjong Kim Sang), CLIN26, KIND (FBK), Wikinews and Wikipedia's Current
events. A third of the people are held out of all fitting and choosing, and `test` files are read
for them alone.
"""

import random
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from byname.read import json_lines
from byname.text import fold

PASSAGE = 60  # words, at least
_FULL_NAME = re.compile(
    r"(?:[A-ZÀ-Ý][^\W\d][\w'-]+ )(?:[^\W\d][\w'-]+ ){0,2}[A-ZÀ-Ý][a-zà-ž][\w'-]+"
)
# The open text does not say where a line is from. News shows in its tenses.
_NEWS = {
    "en": re.compile(
        r"\b(?:(?:announce|say|win|sign|order|declare|confirm|test|resign|state|meet|visit|become"
        r"|defeat|approve|call|warn|accuse|issue|appoint|die|threaten|urge|extend|claim|reject)s"
        r"|(?:is|are) (?:sworn|elected|arrested|sentenced|killed|appointed|charged|found)|will)\b"
    ),
    "it": re.compile(r"\b(?:ha|hanno|avrebbe|sarebbe|sarà|ieri|oggi|è stat[oa]|si è|scors[oa])\b"),
}
_NO_NEWS = re.compile(r"\(\(|[@#?]|\(born |\b(?:I|you|fu|venne)\b|^[A-Z]{3,} [A-Z]{2}")


class Text(NamedTuple):
    """A text, and the full names of the people in it."""

    text: str
    people: frozenset[str]


def is_held_out(person: str) -> bool:
    """Returns whether a person is in the third that guides nothing."""
    return zlib.crc32(surname_key(person).encode()) % 3 == 0


def surname_key(person: str) -> str:
    """Returns the start of the surname, which the spellings of one person share."""
    return fold(person.split()[-1])[:5]


def by_person(texts: Iterable[Text]) -> dict[str, list[str]]:
    """Returns the texts that name each person."""
    about = defaultdict(list)
    for text, people in dict.fromkeys(texts):
        for person in sorted(people):
            about[person].append(text)
    return about


@cache
def open_text(shared: Path, lang: str) -> list[Text]:
    """Returns the longer lines of the teacher-labelled text, which is news and much else.

    A surname alone is written out if nearly all of its bearers there are one person.
    """
    lines = [
        (
            text,
            [text[a:b] for a, b, kind, score in row["mentions"] if kind == "PER" and score > 0.5],
        )
        for _, row in json_lines(shared / "data" / "train" / "silver" / f"{lang}.jsonl.gz")
        if len((text := row["text"]).split()) >= 14 and not text.startswith("((")
    ]
    uses = Counter(name for _, names in lines for name in filter(_FULL_NAME.fullmatch, names))
    surnames = Counter(name.split()[-1] for name in uses.elements())
    usual = {
        name.split()[-1]: name
        for name, count in uses.items()
        if count >= max(4, 0.9 * surnames[name.split()[-1]])
    }
    texts = []
    for text, names in lines:
        people = {name for name in names if name in uses}
        for surname in sorted(usual.keys() & names):
            if not any(surname in person for person in people):
                text = text.replace(surname, usual[surname], 1)
                people.add(usual[surname])
        texts.append(Text(text, frozenset(people)))
    return texts


def briefs(shared: Path, lang: str) -> list[Text]:
    """Returns the open text that reads as news: items of a sentence or two."""
    lines = open_text(shared, lang)
    return [t for t in lines if _NEWS[lang].search(t.text) and not _NO_NEWS.search(t.text)]


def stitched(shared: Path, lang: str) -> list[Text]:
    """Returns stand-ins for articles: open text on a person, filled out with lines like it."""
    chance = random.Random(lang)
    return [
        _filled_out(line, chance.sample(alike, chance.randint(3, 14)), chance)
        for line, alike in _with_alike_lines(shared, lang)
    ]


def stories(shared: Path, lang: str) -> list[Text]:
    """Returns stand-ins for running stories: each line told a few times, in part and filled out."""
    chance, texts = random.Random(lang), []
    for line, alike in _with_alike_lines(shared, lang):
        name = " ".join(line.people).split()
        for _ in range(chance.choice((1, 2, 3, 5))):
            kept = [w for w in line.text.split() if w.strip(",.") in name or chance.random() < 0.6]
            told = line._replace(text=" ".join(kept))
            texts.append(_filled_out(told, chance.sample(alike[:12], chance.randint(1, 4)), chance))
    return texts


def _filled_out(line: Text, others: list[str], chance: random.Random) -> Text:
    others.insert(chance.randint(0, len(others)), line.text)
    return line._replace(text="\n".join(others))


@cache
def _with_alike_lines(shared: Path, lang: str) -> list[tuple[Text, list[str]]]:
    """Each line on someone who is named twice, and the 60 likest that name nobody."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    lines = open_text(shared, lang)
    about = by_person(lines)
    vectors = TfidfVectorizer(max_df=0.02).fit_transform(line.text for line in lines)
    filler = np.flatnonzero([not line.people for line in lines])
    columns, found = vectors[filler].T.tocsr(), []
    for number, line in enumerate(lines):
        if any(len(about[person]) > 1 and not is_held_out(person) for person in line.people):
            distances = -(vectors[number] @ columns).toarray()[0]
            nearest = sorted(np.argpartition(distances, 60)[:60], key=distances.__getitem__)
            found.append((line, [lines[filler[i]].text for i in nearest]))
    return found


def articles(shared: Path, lang: str, held_out: bool) -> list[Text]:
    """Returns whole Dutch or Italian articles."""
    return [_joined(lines) for lines in _articles(shared, lang, held_out)]


def passages(shared: Path, lang: str, held_out: bool) -> list[Text]:
    """Returns those articles in pieces. A surname stands for the one whom its article names."""
    texts = []
    for lines in _articles(shared, lang, held_out):
        people, piece = _joined(lines).people, ""
        for number, line in enumerate(lines, 1):
            piece += line.text + "\n"
            if len(piece.split()) >= PASSAGE or number == len(lines):
                named = (p for p in people if re.search(rf"\b{re.escape(p.split()[-1])}\b", piece))
                texts.append(Text(piece.strip(), frozenset(named)))
                piece = ""
    return texts


def _articles(shared: Path, lang: str, held_out: bool) -> Iterator[list[Text]]:
    sets = {"nl": ["conll2002_nl.dev", "clin26_nl.dev"], "it": ["kind.dev"]}[lang]
    for name in sets + [sets[0].replace("dev", "test")] * held_out:
        rows = json_lines(shared / "data" / "gold" / f"{name}.jsonl")
        posts = [_lines(row["posts"][0]) for _, row in rows]
        yield from _cut_at_headlines([x for p in posts for x in p]) if lang == "it" else posts


def _lines(post: dict) -> list[Text]:
    """A line that is little more than a name is a byline, and names nobody."""
    people = _people(
        post["text"], [(m["start"], m["end"], m.get("type")) for m in post["mentions"]]
    )
    return [
        Text(line, frozenset(p for p in people if p in line and len(line.split()) > 5))
        for line in post["text"].splitlines()
    ]


def _cut_at_headlines(lines: list[Text]) -> Iterator[list[Text]]:
    """KIND is a run of sentences, in which a headline has no full stop."""
    is_open = [line.text[-1:].isalnum() for line in lines]
    start = 0
    for number in range(1, len(lines) - 1):
        is_kicker = lines[number].text.endswith(":") and is_open[number + 1]
        if (is_open[number] or is_kicker) and number - start >= 4:
            yield lines[start:number]
            start = number
    yield lines[start:]


def _joined(lines: list[Text]) -> Text:
    people = frozenset().union(*(line.people for line in lines))
    return Text("\n".join(line.text for line in lines), people)


def _people(text: str, spans: Iterable) -> frozenset[str]:
    names = (text[start:end] for start, end, kind in spans if kind == "PER")
    return frozenset(filter(_FULL_NAME.fullmatch, names))
