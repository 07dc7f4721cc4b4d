"""Folding, words and languages. What is particular to a language is in `data/`."""

from byname.text.folding import fold, strip_diacritics
from byname.text.lang import Language, language, languages, name_words

__all__ = [
    "Language",
    "fold",
    "language",
    "languages",
    "name_words",
    "strip_diacritics",
]
