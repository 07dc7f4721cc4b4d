"""Telling names from ordinary words, by a language's vocabulary and by capitals."""

from byname.privacy.commenters import Commenter, is_handle
from byname.privacy.cues import Cues, phrases
from byname.privacy.figures import is_first_name
from byname.privacy.tokens import tokenize, words_of
from byname.text import language
from byname.text.vocabulary import STOPWORD

ORDINARY = 0.3  # the share of a word's uses outside names, from which it may be no name
_CALENDAR_AND_PEOPLES = ("dates", "nationalities")  # capitalised, and yet no names


class MaskingWords:
    """Judges the words of texts in `lang`."""

    def __init__(self, lang: str) -> None:
        self._lang = lang

    def has_first_name(self, commenter: Commenter) -> bool:
        """Returns whether a commenter's name begins as a person's does."""
        first = commenter.words[0]
        return commenter.is_personal and (not self.is_ordinary(first) or is_first_name(first))

    def is_full_name(self, typed: str) -> bool:
        """Returns whether words can only be a name, as "Common Sense" can and "just me" not."""
        if is_handle(typed):
            return True
        words = [typed[token.start : token.end] for token in tokenize(typed)]
        if len(words) == 1:
            return self._is_coined(typed)
        capitals = sum(word[0].isupper() for word in words) if not typed.isupper() else 0
        return capitals > 1 or not all(map(self.is_ordinary, words))

    def _is_coined(self, word: str) -> bool:
        return Commenter(word).is_distinctive and (word.isascii() or not word.islower())

    def looks_like_name(self, typed: str, cues: Cues) -> bool:
        """Returns whether a piece of a name is a name here, and no ordinary word."""
        words = words_of(typed)
        if any(words[-1] in phrases(self._lang, name) for name in _CALENDAR_AND_PEOPLES):
            return False
        if not self.is_ordinary(words[-1]):
            is_listed = language(self._lang).vocabulary.word(words[-1]).in_dictionary
            has_figures = language(self._lang).folder and words[-1].isascii()
            return not typed.islower() or bool(has_figures and len(typed) > 2 and not is_listed)
        is_capitalised = typed.split()[-1].istitle() and not self.is_stopword(words[-1])
        return is_capitalised and (len(words) > 1 or not (cues.opens_sentence or cues.determined))

    def is_ordinary(self, word: str) -> bool:
        """Returns whether a word is often used outside names."""
        return language(self._lang).vocabulary.word(word).ordinary >= ORDINARY

    def is_stopword(self, key: str) -> bool:
        """Returns whether a word is among the language's commonest."""
        return language(self._lang).vocabulary.word(key).zipf >= STOPWORD
