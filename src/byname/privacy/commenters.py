"""Finding commenters' names in what they write, without taking ordinary words for them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from byname.text import fold, language, languages

Place = tuple[int, int]

_HANDLE = re.compile(r"(?<![\w@])(?:@|u/)[\w.-]*\w")
_MADE_UP = re.compile(r"[\d_]|\w[.@]\w|[a-z][A-Z]")
_SHORTEST = 4  # letters of a one-word name that can be told from a word
# Bytes split several times as fast as a pattern finds words, and every post passes through here.
_WORD_BYTES = bytes(
    ord(c.lower()) if c.isascii() and (c.isalnum() or c == "_") else ord(" ")
    for c in map(chr, range(256))
)


class Commenters:
    """The names under which people commented.

    Any @handle counts as one. Without the @, only a name does that could be nothing else:
    "tulip_82", "marcovb" or "Common Sense", but not "tulip" or "common sense".
    """

    def __init__(self, authors: Iterable[str]) -> None:
        names = {name: _words(name) for name in map(_bare, authors)}
        self._folded = frozenset(map(fold, names))
        uses = Counter(chain.from_iterable(names.values()))
        self._by_word = defaultdict[bytes, list[str]](list)
        self._telling = set[bytes]()  # words of the names that count without an @
        for name, words in names.items():
            if words:
                rarest = min(words, key=lambda word: (uses[word], -len(word)))
                self._by_word[rarest].append(name)
                if _is_coined(name) or _is_capitalised(name):
                    self._telling.add(rarest)

    def __hash__(self) -> int:
        return hash(self._folded)

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._folded

    def may_be_in(self, text: str) -> bool:
        """A quick test that clears most texts."""
        if "@" in text or "u/" in text:
            return True
        return bool(self._telling) and not self._telling.isdisjoint(_words(text))

    def places(self, text: str) -> list[Place]:
        """Where a text names commenters. The places may overlap."""
        if not self.may_be_in(text):
            return []
        words = set(_words(text))
        names = (name for word in words for name in self._by_word.get(word, ()))
        patterns = [_HANDLE, *(_pattern(n) for n in names if words.issuperset(_words(n)))]
        return [match.span() for pattern in patterns for match in pattern.finditer(text)]


def is_handle(name: str) -> bool:
    """Whether a name is made up for an account, by its digits, marks or inner capitals."""
    return " " not in name and _MADE_UP.search(name) is not None


def _bare(author: str) -> str:
    return " ".join(author.split()).removeprefix("@").removeprefix("u/")


def _words(text: str) -> list[bytes]:
    return text.encode().translate(_WORD_BYTES).split()


def _is_coined(name: str) -> bool:
    if " " in name or len(name) < _SHORTEST or not any(map(str.isalpha, name)):
        return False
    if is_handle(name):
        return True
    from byname.text.vocabulary import RARE

    words = (language(lang).vocabulary.word(name) for lang in languages())
    return all(word.zipf <= RARE and not word.in_dictionary for word in words)


def _is_capitalised(name: str) -> bool:
    return sum(not word[0].islower() for word in name.split()) > 1


@lru_cache(4096)
def _pattern(name: str) -> re.Pattern[str]:
    spelt = r"\s+".join(map(re.escape, name.split()))
    addressed = rf"@ ?(?i:{spelt})"
    if _is_coined(name):
        return re.compile(rf"(?<!\w)(?:{addressed}|(?i:{spelt}))(?!\w)")
    if _is_capitalised(name):
        return re.compile(rf"(?<!\w)(?:{addressed}|{spelt})(?!\w)")
    return re.compile(rf"(?<!\w){addressed}(?!\w)")
