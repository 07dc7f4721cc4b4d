"""Folding, words and word lists. What is particular to a language is in `data/`."""

from byname.text.folding import fold, strip_diacritics
from byname.text.lists import languages, word_list

__all__ = ["fold", "languages", "strip_diacritics", "word_list"]
