"""How many people bear a name: the paper's phonebook, or an estimate of it.

An estimate is the population times the share of the first name times the share of the surname.
"""

import gzip
from functools import cache
from pathlib import Path

from byname.kb import Bases
from byname.kb.derived import name_parts
from byname.people.frequency import frequencies
from byname.text import fold

CENSUS = Path(__file__).parent / "data" / "us-names.tsv.gz"
CENSUS_MINIMUM = 200  # rarer names are left out of the table
COUNTED = 300e6  # about as many people as the census has names for
UNLISTED = 50  # the bearers assumed for a first name or surname that the table lacks
POPULATION = {"en": COUNTED, "nl": 24e6, "it": 60e6}
OTHER_POPULATION = 50e6
BEARERS_PER_USE = 100  # a name's share of people over its share of words, as found for English
GUESS_WEIGHT = 2  # bearers in a base that weigh as much as that guess
NATIVE = 0.25  # the share of a Wikipedia's people who are taken to speak its language


def bearers(name: str, lang: str, bases: Bases) -> float:
    """How many speakers of `lang` can be expected to have this name."""
    first, surname = split_name(name)
    if lang == "en":
        shares = census_shares(first, surname)
    else:
        shares = corpus_shares(first, surname, lang, bases)
    population = POPULATION.get(lang, OTHER_POPULATION)
    return population * (shares[0] * shares[1] if first != surname else max(shares))


def split_name(name: str) -> tuple[str, str]:
    """The folded first name, and the surname with its particles. One word serves as both."""
    name = in_order(fold(name))
    if parts := name_parts(name.title()):
        return parts[0].lower(), parts[1][0].lower()
    words = name.split() or [""]
    return words[0], words[-1]


def in_order(folded: str) -> str:
    """ "rossi, paolo" as "paolo rossi"."""
    surname, _, given = (part.strip() for part in folded.partition(","))
    parts = (surname, given) if given.strip(".") in ("jr", "sr") else (given, surname)
    return " ".join(parts).strip()


def census_shares(first: str, surname: str) -> tuple[float, float]:
    """The shares of Americans with this first name, and with this surname."""
    table = census()
    first, surname = ("".join(filter(str.isalpha, part)) for part in (first, surname))
    return (
        table["first"].get(first, UNLISTED) / COUNTED,
        table["last"].get(surname, UNLISTED) / COUNTED,
    )


def corpus_shares(first: str, surname: str, lang: str, bases: Bases) -> tuple[float, float]:
    """The same shares without a census: a guess from word frequency, corrected by the bases.

    One bearer is not counted, since a name is often asked about because of that very person.
    """
    people = NATIVE * max((base.about.people for base in bases.all if base.lang == lang), default=0)

    def share(part: str, count: int, highest: float) -> float:
        frequency = frequencies(lang).get(part.rpartition(" ")[2], 0.0)
        guess = min(max(BEARERS_PER_USE * frequency, 3e-7), highest)
        return (max(count - 1, 0) + GUESS_WEIGHT) / (people + GUESS_WEIGHT / guess)

    return (
        share(first, bases.name_counts(first, lang)[0], 0.015),
        share(surname, bases.name_counts(surname, lang)[1], 0.003),
    )


@cache
def census() -> dict[str, dict[str, int]]:
    """The counts of `first` and of `last` names."""
    table: dict[str, dict[str, int]] = {"first": {}, "last": {}}
    for line in gzip.decompress(CENSUS.read_bytes()).decode().splitlines():
        part, count, names = line.split("\t")
        table[part].update(dict.fromkeys(names.split(), int(count)))
    return table
