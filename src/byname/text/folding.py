"""Spellings without their accidents. Folding can change a length: never take offsets from it."""

import unicodedata

# Letters that Unicode does not decompose, and the typographer's apostrophes and hyphens.
_PLAIN = str.maketrans("øØłŁđĐı’‘ʼ`‐‑–", "oOlLdDi''''---")


def strip_diacritics(text: str) -> str:
    """ "Grönloh" as "Gronloh"."""
    if text.isascii():
        return text
    decomposed = unicodedata.normalize("NFKD", text.replace("´", "'").translate(_PLAIN))
    return "".join(c for c in decomposed if not unicodedata.combining(c))


def fold(text: str) -> str:
    """The text without letter case, diacritics or extra white space."""
    return " ".join(strip_diacritics(text).casefold().split())
