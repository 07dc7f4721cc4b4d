"""Spellings without their accidents. Folding can change a length: never take offsets from it."""

import re
import unicodedata

# Letters that Unicode does not decompose, and the typographer's apostrophes and hyphens.
_PLAIN = str.maketrans("øØłŁđĐı’‘ʼ`‐‑–", "oOlLdDi''''---")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


def strip_diacritics(text: str) -> str:
    """ "Grönloh" as "Gronloh"."""
    if text.isascii():
        return text
    decomposed = unicodedata.normalize("NFKD", text.replace("´", "'").translate(_PLAIN))
    return _NOT_ASCII.sub(_unless_combining, decomposed)


def _unless_combining(match: re.Match[str]) -> str:
    return "" if unicodedata.combining(match[0]) else match[0]


def fold(text: str) -> str:
    """The text without letter case, diacritics or extra white space."""
    return " ".join(strip_diacritics(text).casefold().split())


def printable(text: str) -> str:
    """Returns the text with a space for each control character, for a terminal or a chart."""
    return "".join(character if character.isprintable() else " " for character in text)
