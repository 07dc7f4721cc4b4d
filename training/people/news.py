"""Cases from news, by giving several real people one made-up name.

No labelled namesakes in news are at hand. Such pseudo-names are a stand-in: their bearers are all
public figures, and are picked at random.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from byname.read import json_lines
from training.people.cases import Case

FIRST, SURNAME = "Andrea", "Pseudoni"

Passage = tuple[str, set[str]]  # a text, and the full names of the people in it


def stitched(shared: Path, lang: str, count: int) -> Iterator[Case]:
    """For training: a passage of open text on a person, filled out with passages like it."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    rows = [row for _, row in json_lines(shared / "data" / "train" / "silver" / f"{lang}.jsonl.gz")]
    passages = [
        (row["text"], _full_names(row["text"], row["mentions"]))
        for row in rows
        if len(row["text"].split()) >= 18
    ]
    vectors = TfidfVectorizer(max_df=0.02).fit_transform(text for text, _ in passages)
    transposed, about = vectors.T.tocsr(), _about(passages)
    for number in range(count):
        chance = random.Random(f"{lang} {number}")
        persons, length = _persons(about, chance), chance.choice((1, 1, 4, 8, 16))
        used = {i for person in persons for i in about[person]}
        documents = []
        for person in persons:
            for i in chance.sample(about[person], min(len(about[person]), chance.randint(5, 40))):
                alike = np.argsort(-(vectors[i] @ transposed).toarray()[0])[:200]
                chosen = [
                    i,
                    *[j for j in alike if j not in used][: chance.randrange(2 * length - 1)],
                ]
                used.update(chosen)
                chance.shuffle(chosen)
                documents.append(("\n".join(passages[j][0] for j in chosen), person))
        yield _case(f"stitched {lang}", lang, documents, chance)


def articles(shared: Path, count: int) -> Iterator[Case]:
    """For checking only: whole Dutch articles, and runs of 20 sentences of Italian news."""
    for gold, lang, size in (("conll2002_nl", "nl", 1), ("kind", "it", 20)):
        rows = json_lines(shared / "data" / "gold" / f"{gold}.dev.jsonl")
        posts = [row["posts"][0] for _, row in rows]
        passages = [_joined(posts[start : start + size]) for start in range(0, len(posts), size)]
        about = _about(passages)
        for number in range(count):
            chance = random.Random(f"{lang} {number}")
            owners = defaultdict(list)
            for person in _persons(about, chance):
                for i in about[person]:
                    owners[i].append(person)
            documents = [(passages[i][0], who[0]) for i, who in owners.items() if len(who) == 1]
            if len(documents) > 1:
                yield _case(f"news {lang}", lang, documents, chance)


def _joined(posts: list[dict]) -> Passage:
    names = set()
    for post in posts:
        spans = [(m["start"], m["end"], m["type"]) for m in post["mentions"]]
        names |= _full_names(post["text"], spans)
    return "\n".join(post["text"] for post in posts), names


def _full_names(text: str, spans: list) -> set[str]:
    names = (text[start:end] for start, end, kind, *_ in spans if kind == "PER")
    return {name for name in names if re.fullmatch(r"[A-Z][a-z]{2,} [A-Z][a-z]{2,}", name)}


def _about(passages: list[Passage]) -> dict[str, list[int]]:
    about = defaultdict(list)
    for i, (_, names) in enumerate(passages):
        for name in sorted(names):
            about[name].append(i)
    return about


def _persons(about: dict[str, list[int]], chance: random.Random) -> list[str]:
    """A few people who are often in the news, and some who seldom are."""
    count = chance.choice((1, 2, 3, 5, 8, 15, 30))
    often = chance.choices(list(about), [len(v) ** 2 * (len(v) < 200) / (1 + len(v) / 8)
                                         for v in about.values()], k=count)  # fmt: skip
    return list(dict.fromkeys(often))


def _case(source: str, lang: str, documents: list[tuple[str, str]], chance: random.Random) -> Case:
    texts = [
        re.sub(rf"\b{person.split()[1]}\b", SURNAME, text.replace(person, f"{FIRST} {SURNAME}"))
        for text, person in documents
    ]
    persons = [[person] for _, person in documents]
    # Loosely as in WePS-1: the more persons in the documents, the commoner their name.
    bearers = len({person for _, person in documents}) ** 1.7 * 10 ** chance.gauss(0, 0.8)
    return Case(source, f"{FIRST} {SURNAME}", lang, bearers, texts, persons)
