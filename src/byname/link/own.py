"""Finds the names that the user stated for their own entities, whatever the recogniser says."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from byname.link.words import Words
from byname.text import fold
from byname.text.spelling import tokens

_TOKEN = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+|\d+|\+")
_GAP = re.compile(r"[ .'’&/:-]{0,3}")
_REST_OF_WORD = re.compile(r"[^\W_]*")


class OwnNames:
    """The folded names `keys`. One that ends in `*` stands for every word that begins so."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._by_first: defaultdict[str, list[tuple[tuple[str, ...], str]]] = defaultdict(list)
        self._prefixes: dict[str, str] = {}
        for key in keys:
            if not (name := tokens(key)):
                continue
            if key.endswith("*") and len(name) == 1:
                self._prefixes[name[0]] = key
            else:
                self._by_first[name[0]].append((name, key))
                if (joined := tokens("".join(name))) != name:  # as a hashtag
                    self._by_first[joined[0]].append((joined, key))

    def find(self, texts: Sequence[str], words: Words) -> Iterator[tuple[int, int, int, str]]:
        """Yields the post, start, end and stated name of each occurrence in `texts`."""
        if not self._by_first and not self._prefixes:
            return
        prefixes = tuple(self._prefixes)
        begins = np.array([k in self._by_first or k.startswith(prefixes) for k in words.keys], bool)
        posts = np.unique(words.post[begins[words.word]]).tolist()
        for post in range(len(texts)) if any(map(str.isdigit, self._by_first)) else posts:
            yield from ((post, *found) for found in self._in_text(texts[post], prefixes))

    def _in_text(self, text: str, prefixes: tuple[str, ...]) -> Iterator[tuple[int, int, str]]:
        matches = list(_TOKEN.finditer(text))
        typed = [fold(match[0]) for match in matches]
        for i, (match, word) in enumerate(zip(matches, typed, strict=True)):
            if text[match.start() - 1 : match.start()].isalnum():
                continue
            if word.startswith(prefixes):
                key = self._prefixes[max(filter(word.startswith, prefixes), key=len)]
                yield match.start(), _end_of_word(text, match.end()), key
            for name, key in self._by_first.get(word, ()):
                run, last = matches[i : i + len(name)], i + len(name) - 1
                if last >= len(typed) or typed[i:last] != list(name[:-1]):
                    continue
                end = _end_of_word(text, run[-1].end())
                if key.endswith("*"):
                    is_last = typed[last].startswith(name[-1])
                else:
                    is_last = typed[last] == name[-1] and end == run[-1].end()
                gaps = (text[a.end() : b.start()] for a, b in pairwise(run))
                if is_last and all(map(_GAP.fullmatch, gaps)):
                    yield match.start(), end, key


def _end_of_word(text: str, position: int) -> int:
    rest = _REST_OF_WORD.match(text, position)
    return rest.end() if rest else position
