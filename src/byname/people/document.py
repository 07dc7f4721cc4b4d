"""A text that mentions a name, and where it does."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from byname.people.features.bearers import in_order, split_name
from byname.people.features.roles import Role, first_role, role_at
from byname.text import fold, strip_diacritics


@dataclass(frozen=True, slots=True)
class Document:
    """`name` is the name in question, which the text need not contain."""

    name: str
    id: str | int
    text: str
    lang: str | None = None

    def occurrences(self, limit: int) -> list[tuple[int, int]]:
        """Returns the offsets of the first few full names, or else of surnames."""
        for pattern in _patterns(self.name):
            if found := [match.span() for match in islice(pattern.finditer(self.text), limit)]:
                return found
        return []

    def role(self) -> Role:
        """Returns what the first two sentences with the name say of the person."""
        found = self.occurrences(2)
        return first_role([role_at(self.text, *span, self.lang or "") for span in found])

    def excerpt(self, start: int, reach: int, limit: int) -> str:
        """Returns the first `start` characters, and `reach` round the first few occurrences."""
        windows = [[0, start]]
        for begin, end in self.occurrences(limit) or [(start, start + reach)]:
            if begin - reach > windows[-1][1]:
                windows.append([begin - reach, end])
            windows[-1][1] = max(windows[-1][1], end + reach)
        return "\n".join(self._whole_words(begin, end) for begin, end in windows)

    def _whole_words(self, start: int, end: int) -> str:
        passage = self.text[start:end]
        passage = re.sub(r"^\w{1,30}", "", passage) if start else passage
        return re.sub(r"\b\w{1,30}\Z", "", passage) if end < len(self.text) else passage


def main_languages(langs: Iterable[str | None]) -> list[str]:
    """Returns the commonest language of some documents, and others that a tenth of them have."""
    counts = Counter(lang or "" for lang in langs)
    ranked = sorted(counts, key=lambda lang: (-counts[lang], lang))
    return ranked[:1] + [lang for lang in ranked[1:] if counts[lang] >= max(2, counts.total() / 10)]


def name_key(name: str) -> str:
    """Returns a key that is the same for "Paolo Rossi", "PAOLO ROSSI" and "Rossi, Paolo"."""
    return in_order(fold(name))


@lru_cache(64)
def _patterns(name: str) -> tuple[re.Pattern[str], ...]:
    first, surname = (_with_any_accents(part) for part in split_name(name))
    full = rf"\b{first}\s(?:\w+\.?\s){{0,2}}?{surname}\b"
    return tuple(re.compile(pattern, re.IGNORECASE) for pattern in (full, rf"\b{surname}\b"))


_ACCENTED = [chr(code) for code in range(0xC0, 0x180)]


def _with_any_accents(folded: str) -> str:
    """A pattern for a folded word in which "e" also matches "é"."""
    return "".join(map(_letter, folded))


@lru_cache(256)
def _letter(plain: str) -> str:
    forms = [form for form in _ACCENTED if strip_diacritics(form) == plain]
    return f"[{re.escape(plain)}{''.join(forms)}]"
