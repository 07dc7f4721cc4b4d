"""Finding where a text spells a commenter's name or a piece of it, whatever is meant by it."""

from collections.abc import Iterator

from byname.privacy.commenters import Commenters
from byname.privacy.tokens import clusters, has_other_script, latin_words, runs, words_of
from byname.text import language, strip_diacritics
from byname.text.vocabulary import RARE

_SHORTEST_STEM = 3  # letters
_LONGEST_ENDING = 3  # letters that a case adds to a stem, as in Cyrillic


class Spotter:
    """Spots the whole names of `everyone`, and any piece of those who are `present` in a thread."""

    def __init__(self, everyone: Commenters, present: Commenters, lang: str) -> None:
        self._everyone, self._present, self._lang = everyone, present, language(lang)
        self._endings = [ending for ending in self._lang.words("endings") if ending.isalpha()]
        self._inflected = {key + ending for key in present.bearers for ending in self._endings}
        self._triggers = present.triggers.union(map(str.encode, self._inflected))
        self._stems = {
            word[:-1]: word
            for word in sorted(filter(has_other_script, present.tokens))
            if word.islower() and len(word) > _SHORTEST_STEM
        }

    def may_be_in(self, text: str) -> bool:
        """Returns False, quickly, for most texts without any of the names."""
        if not (self._present.bearers or self._everyone.bearers):
            return False
        words = latin_words(plain := strip_diacritics(text))
        if self._triggers.isdisjoint(words) and self._everyone.triggers.isdisjoint(words):
            return not plain.isascii() and has_other_script(plain) is not None
        return True

    def spot(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Yields the offsets and the key of each longest spelling."""
        present, everyone, words = self._present, self._everyone, set(words_of(text))
        keys = {word: word for word in words & present.tokens | words & everyone.tokens}
        for word in words if self._stems else words & self._inflected:
            if (key := self.uninflected(word)) != word:
                keys[word] = key
        for tokens in clusters(text, keys) if keys else ():
            at = 0
            while at < len(tokens):
                names = [run for run in runs(text, tokens, at) if self._is_name(run[1])]
                if names:
                    stop, key = names[-1]
                    yield tokens[at].start, tokens[stop - 1].end, key
                at = names[-1][0] if names else at + 1

    def _is_name(self, key: str) -> bool:
        return key in self._present.bearers or key in self._everyone.bearers

    def uninflected(self, word: str) -> str:
        """Returns the word of a name that a folded word is a form of; otherwise the word."""
        if word in self._present.tokens:
            return word
        if not word.isascii():
            stems = (word[:-cut] for cut in range(1, _LONGEST_ENDING + 1))
            return next(filter(None, map(self._stems.get, stems)), word)
        for ending in self._endings:
            if (stem := word.removesuffix(ending)) in self._present.bearers:
                return word if self._lang.vocabulary.word(word).zipf > RARE + 1 else stem
        return word
