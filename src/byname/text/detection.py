"""Which language a text is in."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from byname.text.folding import fold
from byname.text.lang import language, languages
from byname.text.vocabulary import RARE
from byname.text.words import plain_words

CLEAR = 3.0  # orders of magnitude by which a language must lead to be sure


class Detected(NamedTuple):
    """The likeliest language, and all that the text leaves possible, that one first."""

    lang: str
    possible: tuple[str, ...]


def detect(text: str, others: Collection[str] = ()) -> Detected:
    """Returns the language of `text`, among those that have data files and `others`."""
    extra = frozenset(c for c in (*languages(), *others) if not language(c).has_frequencies)
    if extra and text.strip():
        lang = str(_identifier(extra).classify(text.lower().encode(errors="replace"))[0])
        if lang in extra:
            return Detected(lang, (lang,))
    columns = zip(*map(_evidence, plain_words(text)), strict=True)
    scores = dict(zip(languages(), map(sum, columns), strict=False)) or dict.fromkeys(
        languages(), 0
    )
    best, *rest = sorted(scores, key=scores.__getitem__, reverse=True)
    return Detected(best, (best, *(code for code in rest if scores[code] > scores[best] - CLEAR)))


def word_evidence(zipf: Any, ordinary: Any) -> NDArray[np.float64]:
    """Returns how much words say for a language. Names travel, so they say little."""
    return (zipf - RARE) * (0.3 + 0.7 * (ordinary > 0.5))  # type: ignore[no-any-return]


@lru_cache(50_000)
def _evidence(typed: str) -> tuple[float, ...]:
    words = (language(code).vocabulary.word(fold(typed)) for code in languages())
    return tuple(float(word_evidence(word.zipf, word.ordinary)) for word in words)


@cache
def _identifier(extra: frozenset[str]) -> Any:
    """Tells the languages without a table of frequencies from the rest."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_pickled_model(MODEL_FILE)
    identifier.set_languages(sorted(extra.union(languages()).intersection(identifier.nb_classes)))
    return identifier
