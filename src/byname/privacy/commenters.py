"""The names under which people commented, and the pieces by which others may call them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from byname.privacy.tokens import is_unspaced, key_of, latin_words, words_of
from byname.text import language, languages, name_words
from byname.text.spelling import humps
from byname.text.vocabulary import RARE

_MADE_UP = re.compile(r"[\d_]|\w[.@]\w|[a-z][A-Z]")
_SHORTEST = 4  # letters of a one-word name that can be told from a word
_MOST_WORDS = 6  # of a name that is taken apart


class Commenter:
    """One author's name.

    Attributes:
        key: Its letters and digits, folded.
        words: Its folded words, also those that only capitals part.
        tokens: The keys of its tokens, with and without its spaces and marks.
        is_personal: Whether it is written as a person's name is, in words without digits.
    """

    def __init__(self, author: str) -> None:
        self.name = " ".join(author.split()).removeprefix("@").removeprefix("u/")
        self.key, self.words = key_of(self.name), words_of(self.name)
        self.tokens = {*self.words, *words_of(self.key)}
        self.is_personal = not is_handle(self.name) and not any(map(str.isdigit, self.words))
        if not self.is_personal and self.name.isascii():
            self.words = [
                self.name[start:end].lower() for start, end in humps(self.name)
            ] or self.words
            self.tokens.update(self.words)

    @cached_property
    def parts(self) -> frozenset[str]:
        """The keys of its pieces: "peter", "dijk", "vandijk", "peterdijk"; "nfenwick"."""
        words = self.words[:_MOST_WORDS]
        if is_unspaced(self.name):  # a family name of one or two characters, then a given name
            given = ["".join(words[1:])] if len(words) == 3 else []
            halves = ["".join(words[:2]), "".join(words[2:])] if len(words) in (4, 5) else []
            pieces = map(key_of, (piece for piece in self.name.split() if len(piece) > 1))
            return frozenset([*given, *halves, *pieces])
        shortest = 2 if self.is_personal else 3
        telling = [
            at
            for at, word in enumerate(words)
            if len(word) >= shortest and not word.isdigit() and word not in _fillers()
        ]
        found = {"".join(words[first : last + 1]) for last in telling for first in range(last + 1)}
        if len(telling) > 1:
            first, last = words[telling[0]], words[telling[-1]]
            found |= {first + last, last + first}
            if len(last) > _SHORTEST:
                found.add(first[0] + last)
        return frozenset(found)

    @cached_property
    def is_distinctive(self) -> bool:
        """Whether it still means this person in a thread where they wrote nothing."""
        if not any(map(str.isalpha, self.key)):
            return False
        if len(self.words) > 1 or len(self.key) < _SHORTEST:
            return len(self.words) > 1
        known = (language(lang).vocabulary.word(self.key) for lang in languages())
        return all(word.zipf <= RARE and not word.in_dictionary for word in known)


class Commenters:
    """Some commenters, by the keys of their whole names and, with `parts`, of the pieces too.

    Attributes:
        bearers: The commenters for each key.
        tokens: The keys of the tokens in which those names can be written.
        triggers: A text in Latin letters has none of the names unless it has one of these words.
    """

    def __init__(self, commenters: Iterable[Commenter], *, parts: bool = False) -> None:
        self.bearers = defaultdict[str, list[Commenter]](list)
        self.tokens, triggers = set[str](), list[str]()
        for commenter in filter(lambda commenter: commenter.key, commenters):
            keys = {commenter.key, *commenter.parts} if parts else {commenter.key}
            for key in keys:
                self.bearers[key].append(commenter)
            self.tokens.update(keys, commenter.tokens)
            triggers += [*keys, max(commenter.words, key=lambda word: (word.isalpha(), len(word)))]
        self.triggers = set(latin_words(" ".join(triggers)))

    def whole(self, key: str) -> Iterator[Commenter]:
        """Yields those whose whole name has this key."""
        return (commenter for commenter in self.bearers.get(key, ()) if commenter.key == key)


def is_handle(name: str) -> bool:
    """Returns whether a name is made up for an account, by its digits, marks or inner capitals."""
    return " " not in name and _MADE_UP.search(name) is not None


@cache
def _fillers() -> frozenset[str]:
    """The words of a name that never stand for it. A name has no language of its own."""
    honorifics = (language(lang).words("honorifics") for lang in languages())
    return name_words("particles").union(name_words("articles"), *honorifics)
