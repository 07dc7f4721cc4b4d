"""Labelled cases, each the documents of one name: WePS-1, and damaged copies of it."""

import random
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from byname.kb import Bases
from byname.people.bearers import bearers
from byname.read import json_lines

WEPS = ("weps1", "weps1_snippets")


@dataclass(frozen=True)
class Case:
    source: str
    name: str
    lang: str
    bearers: float
    texts: list[str]
    persons: list[list[str]]
    damage: str = "none"

    def only(self, chosen: list[int]) -> "Case":
        texts, persons = [self.texts[i] for i in chosen], [self.persons[i] for i in chosen]
        return replace(self, texts=texts, persons=persons)


def weps(shared: Path) -> list[Case]:
    cases, bases = [], Bases()
    for source in WEPS:
        by_name = defaultdict(list)
        for _, row in json_lines(shared / "data" / "people" / f"{source}.dev.jsonl.gz"):
            by_name[row["name"]].append(row)
        for name, rows in by_name.items():
            texts, persons = [row["text"] for row in rows], [row["persons"] for row in rows]
            cases.append(Case(source, name, "en", bearers(name, "en", bases), texts, persons))
    return cases


def damaged(case: Case, damage: str, seed: int = 0) -> Case:
    chance = random.Random(f"{case.name} {damage} {seed}")
    return replace(DAMAGES[damage](case, chance), damage=damage)


def _without_name(case: Case, _: random.Random) -> Case:
    name = re.compile(rf"(?i)\b(?:{'|'.join(case.name.split())})\b")
    return replace(case, texts=[name.sub("", text) for text in case.texts])


def _passages(case: Case, chance: random.Random) -> Case:
    """Some 20 to 100 words round the name, without a title: like a comment."""
    reach, surname = chance.choice((60, 150, 300)), case.name.split()[-1].lower()
    places = [max(text.lower().find(surname), 0) for text in case.texts]
    cuts = (text[max(at - reach, 0) : at + reach] for text, at in zip(case.texts, places))  # noqa: B905
    return replace(case, texts=[" ".join(cut.split()) for cut in cuts])


def _labelled(case: Case) -> list[int]:
    return [i for i, persons in enumerate(case.persons) if persons]


def _few(case: Case, chance: random.Random) -> Case:
    labelled = _labelled(case)
    return case.only(chance.sample(labelled, min(len(labelled), chance.choice((3, 5, 8, 15)))))


def _one_person(case: Case, chance: random.Random) -> Case:
    person = case.persons[chance.choice(_labelled(case))]
    return case.only([i for i, persons in enumerate(case.persons) if persons == person])


def _all_different(case: Case, _: random.Random) -> Case:
    return case.only(list({p[0]: i for i, p in enumerate(case.persons) if len(p) == 1}.values()))


def _other_rarity(case: Case, chance: random.Random) -> Case:
    """An estimate of the bearers that is far off, as for a foreign or an invented name."""
    return replace(case, bearers=10 ** chance.uniform(-1, 3.5))


def _boilerplate(case: Case, chance: random.Random) -> Case:
    """As if from a few sites, each with its own masthead or footer of random words."""
    from wordfreq import top_n_list

    words = top_n_list(case.lang, 50_000)
    length = max(8, min(100, sum(len(text.split()) for text in case.texts) // len(case.texts) // 4))
    stock = [
        " ".join(words[int(len(words) ** chance.uniform(0.4, 1)) - 1] for _ in range(length))
        for _ in range(chance.choice((1, 2, 3, 6)))
    ]
    form = chance.choice(("{text}\n{stock}", "{text}\n{stock}", "{stock}\n{text}"))
    texts = [form.format(text=text, stock=chance.choice(stock)) for text in case.texts]
    return replace(case, texts=texts)


DAMAGES: dict[str, Callable[[Case, random.Random], Case]] = {
    "name removed": _without_name,
    "passages": _passages,
    "few documents": _few,
    "one person": _one_person,
    "all different": _all_different,
    "boilerplate": _boilerplate,
    "wrong rarity": _other_rarity,
}
