"""Labelled cases, each the documents of one name: WePS-1, and damaged copies of it."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from byname.kb import Bases
from byname.people.features.bearers import bearers
from byname.read import json_lines

WEPS = ("weps1", "weps1_snippets")
FOLDS = 3  # in cross-validation. All copies of a name, and all texts on a person, are in one.


@dataclass(frozen=True)
class Case:
    """One name's documents with their gold persons."""

    source: str
    name: str
    lang: str
    bearers: float
    texts: list[str]
    persons: list[list[str]]
    damage: str = "none"
    fold: int = 0

    def only(self, chosen: list[int]) -> "Case":
        texts, persons = [self.texts[i] for i in chosen], [self.persons[i] for i in chosen]
        return replace(self, texts=texts, persons=persons)


def weps(shared: Path) -> list[Case]:
    """Returns the names of both WePS-1 sets."""
    cases, bases = [], Bases()
    for source in WEPS:
        by_name = defaultdict(list)
        for _, row in json_lines(shared / "data" / "people" / f"{source}.dev.jsonl.gz"):
            by_name[row["name"]].append(row)
        for name, rows in by_name.items():
            texts, persons = [row["text"] for row in rows], [row["persons"] for row in rows]
            estimate, fold = bearers(name, "en", bases), len(cases) % FOLDS
            cases.append(Case(source, name, "en", estimate, texts, persons, fold=fold))
    return cases


def damaged(case: Case, damage: str, seed: int = 0) -> Case:
    """Returns up to 100 of a case's documents with one of the `DAMAGES`."""
    chance = random.Random(f"{case.name} {damage} {seed}")
    case = _few(case, chance, [100])
    return replace(DAMAGES[damage](case, chance), damage=damage)


def mixed(cases: list[Case], seed: int) -> Case:
    """Returns a main person of each case under the first one's name, none of them dominant."""
    chance, host = random.Random(f"{cases[0].name} {seed}"), cases[0]
    size, texts, persons = chance.choice((2, 3, 4, 6, 12, 25)), [], []
    for case in cases[: chance.choice((2, 2, 3, 4))]:
        counts = Counter(p[0] for p in case.persons if len(p) == 1)
        person = chance.choice([p for p, _ in counts.most_common(2) if counts[p] > 2] or [*counts])
        own = [text for text, p in zip(case.texts, case.persons, strict=True) if p == [person]]
        for text in chance.sample(own, min(len(own), chance.randint(size // 2 + 1, size))):
            for old, new in zip(case.name.split(), host.name.split(), strict=True):
                text = re.sub(rf"(?i)\b{old}\b", new, text)
            texts.append(text)
            persons.append([case.name])
    estimate = 10 ** chance.triangular(-0.5, 3.5, 2)
    return replace(host, texts=texts, persons=persons, bearers=estimate, damage="equal persons")


def generated(number: int) -> Case:
    """Returns documents of random words, among which some go with the person.

    All of them are alike in meaning, which so must not count as a likeness.
    """
    chance, words = random.Random(number), _frequent_words("en")
    persons, length = chance.choice((1, 3, 6, 20, 60, 400)), chance.choice((40, 100, 200, 400))
    share, choice = 0.06 * 4 ** chance.random(), chance.choice((15, 30, 60))
    typical = [chance.sample(words[1000:], choice) for _ in range(persons)]
    owners = [
        int((persons + 1) ** chance.random()) - 1 for _ in range(chance.choice((5, 20, 60, 100)))
    ]

    def text(owner: int) -> str:
        drawn = [
            chance.choice(typical[owner]) if chance.random() < share else _any_word(words, chance)
            for _ in range(length)
        ]
        drawn.insert(chance.randrange(length), "John Doe")
        return " ".join(drawn)

    texts, gold = [*map(text, owners)], [[str(owner)] for owner in owners]
    estimate = 10 ** chance.uniform(-1, 3.5)
    return Case("generated", "John Doe", "en", estimate, texts, gold, fold=number % FOLDS)


@cache
def _frequent_words(lang: str) -> list[str]:
    from wordfreq import top_n_list

    return top_n_list(lang, 50_000)


def _any_word(words: list[str], chance: random.Random, least: float = 0) -> str:
    """A word by Zipf's law. `least` leaves out the commonest, from 0 to 1."""
    return words[int(len(words) ** chance.uniform(least, 1)) - 1]


def _without_name(case: Case, _: random.Random) -> Case:
    name = re.compile(rf"(?i)\b(?:{'|'.join(case.name.split())})\b")
    return replace(case, texts=[name.sub("", text) for text in case.texts])


def _passages(case: Case, chance: random.Random, reaches: Sequence[int] = (60, 150, 300)) -> Case:
    """So many characters either side of the name, without a title: like a comment."""
    reach, surname = chance.choice(reaches), case.name.split()[-1].lower()

    def passage(text: str) -> str:
        at = max(text.lower().find(surname), 0)
        return " ".join(text[max(at - reach, 0) : at + reach].split())

    return replace(case, texts=[*map(passage, case.texts)])


def _labelled(case: Case) -> list[int]:
    return [i for i, persons in enumerate(case.persons) if persons]


def _few(case: Case, chance: random.Random, sizes: Sequence[int] = (3, 5, 8, 15)) -> Case:
    labelled = _labelled(case)
    return case.only(chance.sample(labelled, min(len(labelled), chance.choice(sizes))))


def _one_person(case: Case, chance: random.Random) -> Case:
    person = case.persons[chance.choice(_labelled(case))]
    return case.only([i for i, persons in enumerate(case.persons) if persons == person])


def _all_different(case: Case, _: random.Random) -> Case:
    return case.only(list({p[0]: i for i, p in enumerate(case.persons) if len(p) == 1}.values()))


def _crowd(case: Case, chance: random.Random) -> Case:
    """At most a few documents for each person, as when no bearer is well known."""
    most, seen = chance.choice((2, 4, 8)), Counter()
    chosen = []
    for number, persons in enumerate(case.persons):
        seen[persons[0]] += 1
        chosen += [number] * (seen[persons[0]] <= most)
    return case.only(chosen)


def _other_rarity(case: Case, chance: random.Random) -> Case:
    """An estimate of the bearers that is far off, as for a foreign or an invented name."""
    return replace(_few(case, chance, (30, 60)), bearers=case.bearers * 10 ** chance.gauss(0, 1.3))


def _boilerplate(case: Case, chance: random.Random) -> Case:
    """As if from a few sites, each with its own masthead or footer of random words."""
    words = _frequent_words(case.lang)
    length = max(8, min(100, sum(len(text.split()) for text in case.texts) // len(case.texts) // 4))
    stock = [
        " ".join(_any_word(words, chance, 0.4) for _ in range(length))
        for _ in range(chance.choice((1, 2, 3, 6)))
    ]
    form = chance.choice(("{text}\n{stock}", "{text}\n{stock}", "{stock}\n{text}"))
    texts = [form.format(text=text, stock=chance.choice(stock)) for text in case.texts]
    return replace(case, texts=texts)


def _retold(case: Case, chance: random.Random) -> Case:
    """A few documents, each told several times with words left out, like an agency's story."""
    few, kept = _few(case, chance), chance.uniform(0.5, 0.9)
    few = few.only([i for i in range(len(few.texts)) for _ in range(chance.randint(1, 5))])
    name = case.name.lower().split()
    texts = [
        " ".join(w for w in text.split(" ") if w.lower() in name or chance.random() < kept)
        for text in few.texts
    ]
    return replace(few, texts=texts)


DAMAGES: dict[str, Callable[[Case, random.Random], Case]] = {
    "name removed": _without_name,
    "passages": _passages,
    "few documents": _few,
    "one person": _one_person,
    "all different": _all_different,
    "crowd": _crowd,
    "boilerplate": _boilerplate,
    "few passages": lambda case, chance: _passages(_few(case, chance, (2, 3, 6)), chance, (35, 60)),
    "retold": _retold,
    "wrong rarity": _other_rarity,
}
