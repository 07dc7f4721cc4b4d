"""Who and what is public: the starter base's entries, and what a project's articles name."""

import re
from collections.abc import Collection, Mapping
from functools import cache, lru_cache

from byname.kb.base import KnowledgeBase
from byname.kb.opening import open_starter
from byname.kb.values import Page
from byname.privacy.tokens import key_of, words_of
from byname.store import ShownEntity
from byname.text import fold, language, languages

WELL_KNOWN = 0.35  # the `scaled_popularity` above which a commenter is the less likely bearer
FAMOUS = 0.5  # and above which a surname is enough
_AFFIX = re.compile(r"^(?:the)?(?:real|official|iam|the)|(?:official|real)$|\d+$")
_SHORTEST = 8  # letters of a full name that a handle may add initials to
_INITIALS = 3


class Figures:
    """The public names of a project, given its `catalog` and the ids that are `public` in it."""

    def __init__(self, catalog: Mapping[str, ShownEntity], public: Collection[str]) -> None:
        self._keys = set[str]()
        self.has_handle = lru_cache(20_000)(self._has_handle)
        for entity in catalog.values():
            if entity.id in public or has_page(entity):
                words = words_of(entity.name)
                if entity.type != "PER":
                    self._keys.add("".join(words))
                elif len(words) > 1:
                    self._keys.update(("".join(words), words[-1]))

    def is_called(self, name: str) -> bool:
        """Returns whether this is the name of someone or something public."""
        return key_of(name) in self._keys or starter_page(name) is not None

    def _has_handle(self, handle: str) -> bool:
        """Returns whether a handle spells such a name, as "realDonaldTrump" does."""
        key = key_of(handle)
        titles = (title for lang in languages() for title in language(lang).words("titles"))
        longer = {key.removeprefix(title) for title in titles if key.startswith(title)}
        longer.update(key[:-cut] for cut in range(1, _INITIALS + 1))
        longer.add(_AFFIX.sub("", key))
        return self.is_called(key) or any(
            self.is_called(name) for name in longer if len(name) >= _SHORTEST
        )


def has_page(entity: ShownEntity) -> bool:
    """Returns whether an entity is linked to Wikipedia or Wikidata."""
    return bool(entity.title or entity.qid)


def well_known(name: str) -> Page | None:
    """Returns the well-known page with this name, or the famous person with it as a surname."""
    if (page := starter_page(name)) and page.scaled_popularity > WELL_KNOWN:
        return page
    page = _best_known(name, "surname")
    return page if page and page.scaled_popularity > FAMOUS else None


def starter_page(name: str) -> Page | None:
    """Returns the starter base's best-known page with this name, spaced or not; else None."""
    return _best_known(name, "squeezed")


@lru_cache(20_000)
def is_first_name(key: str) -> bool:
    """Returns whether people in the starter base have this folded word as their first name."""
    return any(base.name_counts(key)[0] for base in _starter())


@lru_cache(20_000)
def _best_known(name: str, last_source: str) -> Page | None:
    words = (key := fold(name)).split(" ", 2)
    if len(words) > 1 and not _begins_a_name(" ".join(words[:2])):
        return None
    matches = (match for base in _starter() for match in base.matches(key, 3, last_source))
    return max(
        (match.page for match in matches), key=lambda page: page.scaled_popularity, default=None
    )


@lru_cache(20_000)
def _begins_a_name(key: str) -> bool:
    """One look-up for all the ever longer runs of words that follow a handle."""
    return any(base.keys(key, 1) for base in _starter())


@cache
def _starter() -> list[KnowledgeBase]:
    return list(open_starter())
