"""The paper's work on spans: the noise filter, cleaning, gluing and n-grams."""

import re
from collections.abc import Iterator, Sequence

from byname.model import Span
from byname.text import fold, language

_CORE = re.compile(r"[^\W_](?:.*[^\W_])?[\u0300-\u036f]*", re.DOTALL)


def is_noisy(name: str, lang: str) -> bool:
    """Two characters or fewer, or stop words only; a capitalised abbreviation is neither."""
    if name.isupper() and len(name) > 1 and " " not in name:
        return False
    return len(name) <= 2 or language(lang).words("stopwords").issuperset(fold(name).split())


def clean(text: str, span: Span) -> Span | None:
    """The span from its first letter or digit to its last."""
    core = _CORE.search(text, span.start, span.end)
    return span._replace(start=core.start(), end=core.end()) if core else None


def glue(text: str, spans: Sequence[Span], lang: str) -> list[Span]:
    """Joins two persons with only an infix of the language between them: Paul, de, Leeuw."""
    glued: list[Span] = []
    for span in spans:
        if glued and glued[-1].type == span.type == "PER":
            between = text[glued[-1].end : span.start]
            if len(between) < 16 and fold(between) in language(lang).words("infixes"):
                glued[-1] = glued[-1]._replace(end=span.end)
                continue
        glued.append(span)
    return glued


def ngrams(taken: Sequence[bool], longest: int) -> Iterator[tuple[int, int]]:
    """Ranges of words, longest first, leaving out those with a word that is `taken` by then."""
    for size in range(min(longest, len(taken)), 0, -1):
        for first in range(len(taken) - size + 1):
            if not any(taken[first : first + size]):
                yield first, first + size
