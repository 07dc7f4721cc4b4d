"""How many people bear a name: an estimate of the paper's phonebook.

It is the speakers of the language times the share of the first name times that of the surname.
"""

import gzip
from functools import cache

from byname.kb import Bases
from byname.kb.derived import name_parts
from byname.people.features.lexicon import data_file
from byname.text import fold, language
from byname.text.vocabulary import RARE

SHARED = 3  # bearers from which a name is ambiguous, as in the paper
CENSUS = "census.tsv.gz"
CENSUS_MINIMUM = 200  # rarer names are left out of a census
UNLISTED = 50  # the bearers assumed for a first name or surname that a census lacks
SPEAKERS = 50e6  # of a language without a `speakers.txt`
BEARERS_PER_USE = 100  # a name's share of people over its share of words, as found by a census
UNSEEN = 3e-6  # the share of people for a name that the vocabulary lacks
GUESS_WEIGHT = 2  # bearers in a base that weigh as much as the guess from word frequency
NATIVE = 0.25  # the share of a Wikipedia's people who are taken to speak its language


def bearers(name: str, lang: str, bases: Bases) -> float:
    """Returns how many speakers of `lang` can be expected to have this name."""
    first, surname = split_name(name)
    if census(lang):
        shares = census_shares(first, surname, lang)
    else:
        shares = corpus_shares(first, surname, lang, bases)
    return speakers(lang) * (shares[0] * shares[1] if first != surname else max(shares))


def split_name(name: str) -> tuple[str, str]:
    """Returns the folded first name, and the surname with its particles. One word is both."""
    name = in_order(fold(name))
    if parts := name_parts(name.title()):
        return parts[0].lower(), parts[1][0].lower()
    words = name.split() or [""]
    return words[0], words[-1]


def in_order(folded: str) -> str:
    """Returns a folded name with its surname last: "paolo rossi" for "rossi, paolo"."""
    surname, _, given = (part.strip() for part in folded.partition(","))
    parts = (surname, given) if given.strip(".") in ("jr", "sr") else (given, surname)
    return " ".join(parts).strip()


def census_shares(first: str, surname: str, lang: str) -> tuple[float, float]:
    """Returns the shares of people with a folded first name and surname, by a language's census."""
    table = census(lang)
    first, surname = ("".join(filter(str.isalpha, part)) for part in (first, surname))
    return (
        table["first"].get(first, UNLISTED) / speakers(lang),
        table["last"].get(surname, UNLISTED) / speakers(lang),
    )


def corpus_shares(first: str, surname: str, lang: str, bases: Bases) -> tuple[float, float]:
    """Returns the same shares without a census: from word frequency, corrected by the bases.

    One bearer is not counted, since a name is often asked about because of that very person.
    """
    people = NATIVE * max((base.about.people for base in bases.all if base.lang == lang), default=0)

    def share(part: str, count: int, highest: float) -> float:
        zipf = language(lang).vocabulary.word(part.rpartition(" ")[2]).zipf
        guess = min(BEARERS_PER_USE * 10 ** (zipf - 9), highest) if zipf > RARE else UNSEEN
        return (max(count - 1, 0) + GUESS_WEIGHT) / (people + GUESS_WEIGHT / guess)

    return (
        share(first, bases.name_counts(first, lang)[0], 0.015),
        share(surname, bases.name_counts(surname, lang)[1], 0.003),
    )


@cache
def speakers(lang: str) -> float:
    """Returns how many people the names of a language are spread over."""
    path = data_file(lang, "speakers.txt")
    return float(path.read_text(encoding="utf-8")) if path else SPEAKERS


@cache
def census(lang: str) -> dict[str, dict[str, int]]:
    """Returns the counts of `first` and of `last` names; nothing if the language has no census."""
    table: dict[str, dict[str, int]] = {}
    if path := data_file(lang, CENSUS):
        for line in gzip.decompress(path.read_bytes()).decode().splitlines():
            part, count, names = line.split("\t")
            table.setdefault(part, {}).update(dict.fromkeys(names.split(), int(count)))
    return table
