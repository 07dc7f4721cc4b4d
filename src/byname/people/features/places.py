"""The towns that tell namesakes apart."""

import re
from collections.abc import Sequence

from byname.kb import Bases, Page
from byname.people.features.lexicon import lexicon
from byname.text import fold, language, languages

STEM = 4  # letters that a town and its adjective share at least: Zwolle, Zwolse
WELL_KNOWN = 20_000  # pages of a base among which an adjective's town is sought


def is_place(name: str, lang: str, bases: Bases) -> bool | None:
    """Returns whether a name is that of a town or region; None if the bases cannot tell."""
    pages = [c.page for c in bases.candidates(name, lang) if c.sources & {"title", "bare", "alias"}]
    if any(_is_country(page) for page in pages):
        return False
    types = {page.type for page in pages if page.type}
    return "LOC" in types if types else None


def _is_country(page: Page) -> bool:
    """A description says so in its first words, and may be in another language than its base."""
    start = page.description.lower().split()[:2] if page.type in ("LOC", None) else []
    return any(lexicon(lang, "ties").kind(w) == "country" for lang in languages() for w in start)


def place_key(place: str) -> str:
    """Returns the longest word, folded: the same for "Zwolle" and "Zwolle-Zuid"."""
    return max(re.findall(r"\w+", fold(place)), key=len, default="")


def town_of(attribute: str, lang: str, bases: Bases, likely: Sequence[str] = ()) -> str | None:
    """Returns the town in "Leeds councillor", "Zwolse wethouder" or "sindaco trentino", or None.

    The `likely` towns are tried before those of the bases.
    """
    word = place_key(attribute)
    if word in language(lang).classes("countries"):
        return None
    if lexicon(lang, "ties").kind(word) != "adjective":
        known = next((town for town in likely if place_key(town) == word), None)
        return known or (
            attribute if attribute.istitle() and is_place(attribute, lang, bases) else None
        )
    keys = bases.keys(word[:STEM], lang, 200, among=WELL_KNOWN)
    for town in (*likely, *map(str.title, sorted(keys, key=len, reverse=True))):
        key = place_key(town)
        fits = len(key) >= STEM and word.startswith(key[: max(STEM, len(key) - 2)])
        if (
            fits
            and key != word
            and (town in likely or (town.isalpha() and is_place(town, lang, bases)))
        ):
            return town
    return None
