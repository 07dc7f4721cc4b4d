"""Cases in the 2011 paper's setting, constructed: real people in real news under made-up names.

One person has most of a name's documents. The mix of names and the others' share are such that
all-in-one scores about as in the paper's Table 2.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from byname.kb import Bases
from byname.people.document import name_key
from byname.people.features.bearers import bearers
from training.people import texts
from training.people.cases import FOLDS, Case, damaged
from training.people.texts import Text, by_person, is_held_out, surname_key

LEVELS = ("none", "high", "medium", "none") * 3 + ("high", "none", "medium", "high")  # in turn
OTHERS = {"none": (0, 0), "medium": (1, 2), "high": (3, 12)}  # persons beside the main one
SHARES = {"none": (1, 1), "medium": (1, 35), "high": (2.3, 8)}  # of the others, as a beta's a and b
BEARERS = {"none": 0.0, "medium": 1.0, "high": 2.0}  # usual logarithm, give or take SPREAD
SPREAD = 1.0
MOST = 80  # documents of the main person

Pool = dict[str, list[str]]  # the texts on each person


def benchmark(shared: Path, count: int = 64) -> Iterator[Case]:
    """Yields `count` cases from each source of news, of the held-out people only."""
    bases, used = Bases(), set()
    for (lang, form), found in _news(shared, held_out=True).items():
        pool = {p: about for p, about in by_person(found).items() if is_held_out(p)}
        names = _made_up_names(list(by_person(found)), lang, bases)
        for number in range(count):
            chance = random.Random(f"benchmark {lang} {form} {number}")
            level = LEVELS[number % len(LEVELS)]
            wanted = 10 ** chance.gauss(BEARERS[level], SPREAD)
            free = (name for name in names if name_key(name) not in used)
            name = min(free, key=lambda n: max(names[n] / wanted, wanted / names[n]))
            used.add(name_key(name))
            case = Case(f"{lang} {form}", name, lang, names[name], [], [])
            yield _filled(case, pool, level, chance)


def training(shared: Path, count: int = 48) -> Iterator[Case]:
    """Yields `count` cases for each source and fold, of the other people.

    They are more varied than the benchmark's: some are even or have boilerplate, and the rarity of
    every third name says nothing.
    """
    sources = _news(shared, held_out=False)
    for lang in ("en", "it"):
        sources[lang, "stitched"] = texts.stitched(shared, lang)
        sources[lang, "stories"] = texts.stories(shared, lang)
    sources["nl", "open text"] = texts.open_text(shared, "nl")
    for (lang, form), found in sources.items():
        people = {p: about for p, about in by_person(found).items() if not is_held_out(p)}
        keys = Counter(surname_key(p) for p, about in people.items() for _ in about)
        folds = {key: rank % FOLDS for rank, (key, _) in enumerate(keys.most_common())}
        for fold in range(FOLDS):
            pool = {p: about for p, about in people.items() if folds[surname_key(p)] == fold}
            for number in range(count * (2 if lang == "en" else 1)):
                chance = random.Random(f"{lang} {form} {fold} {number}")
                level = LEVELS[number % len(LEVELS)]
                usual = BEARERS[level if number % 3 else chance.choice(LEVELS)]
                estimate = 10 ** chance.gauss(usual, SPREAD)
                case = Case(f"{lang} {form}", "Andrea Pseudoni", lang, estimate, [], [], fold=fold)
                if level != "none" and chance.random() < 0.3:
                    yield replace(_filled(case, pool, level, chance, (5, 5)), damage="even")
                else:
                    case = _filled(case, pool, level, chance)
                    yield case if number % 7 else damaged(case, "boilerplate", number)


def renamed(text: str, person: str, name: str) -> str:
    """Returns the text with `name` for the person's full name, surname and first name."""
    old, new = person.split(), name.split()
    parts = {person: name, " ".join(old[1:]): new[-1], old[-1]: new[-1], old[0]: new[0]}
    return re.sub(rf"\b(?:{'|'.join(map(re.escape, parts))})\b", lambda m: parts[m[0]], text)


def _news(shared: Path, held_out: bool) -> dict[tuple[str, str], list[Text]]:
    sources = {(lang, "briefs"): texts.briefs(shared, lang) for lang in ("en", "it")}
    for lang in ("nl", "it"):
        sources[lang, "passages"] = texts.passages(shared, lang, held_out)
        sources[lang, "articles"] = texts.articles(shared, lang, held_out)
    return sources


def _filled(
    case: Case, pool: Pool, level: str, chance: random.Random, shares: Sequence[float] = ()
) -> Case:
    """The case with the documents of one of the most named people, and of some others."""
    ranked = sorted(pool, key=lambda person: -len(pool[person]))
    ranked = ranked[: max(4, sum(len(about) >= 5 for about in pool.values()))]
    is_small = bool(level == "none" or shares) and chance.random() < 0.4
    main = chance.choices(ranked, [min(len(pool[p]), 20) ** (2.5 - 2 * is_small) for p in ranked])[
        0
    ]
    most = min(len(pool[main]), MOST)
    size = chance.randint(min(most, 2 if is_small else 20), most)
    documents = dict.fromkeys(chance.sample(pool[main], size), main)
    share = chance.betavariate(*shares or SHARES[level])
    total = size * share / (1 - share)
    fewest, at_most = OTHERS[level]
    count = chance.randint(fewest, max(fewest, min(at_most, round(total * 0.6))))
    weights = [1 / rank for rank in range(1, count + 1)]
    for weight in weights:
        size = min(max(1, round(total * weight / sum(weights))), len(pool[ranked[-1]]))
        chosen = set(documents.values())
        taken, keys = {text for p in chosen for text in pool[p]}, set(map(surname_key, chosen))
        free = [p for p in pool if surname_key(p) not in keys and taken.isdisjoint(pool[p])]
        other = chance.choice([p for p in free if len(pool[p]) >= size] or free)
        documents |= dict.fromkeys(chance.sample(pool[other], min(size, len(pool[other]))), other)
    return replace(
        case,
        texts=[renamed(text, person, case.name) for text, person in documents.items()],
        persons=[[person] for person in documents.values()],
    )


def _made_up_names(people: list[str], lang: str, bases: Bases) -> dict[str, float]:
    """One person's first name with another's surname, and its estimated bearers."""
    chance, pairs = random.Random(lang), [p.split() for p in people if p.count(" ") == 1]
    names = (f"{chance.choice(pairs)[0]} {chance.choice(pairs)[1]}" for _ in range(3000))
    return {name: bearers(name, lang, bases) for name in names if name not in people}
