"""What byname knows of a language, from the files in `data/CODE/`.

A list is `NAME.txt`, with entries parted by commas or line ends; `#` starts a comment. Lists about
names themselves, which are the same in any text, are in `names/`.
"""

import re
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from byname.text.folding import fold

if TYPE_CHECKING:
    from byname.text.vocabulary import Vocabulary

DATA = Path(__file__).parent / "data"
NAMES = Path(__file__).parent / "names"


class Language:
    """One language's word lists and vocabulary. Whatever it has no file for is empty."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.folder = DATA / code if code in languages() else None
        self.words = cache(self._words)
        self.classes = cache(self._classes)

    def _words(self, name: str) -> frozenset[str]:
        """Returns the folded entries of the list `name`."""
        return _entries(self._read(name))

    def _classes(self, name: str) -> dict[str, str]:
        """Returns each folded word's class, from a list with lines such as `music: song, band`."""
        sections = re.findall(r"(?m)^(\w+):(.*(?:\n .*)*)", self._read(name))
        return {word: label for label, words in sections for word in _entries(words)}

    @cached_property
    def has_frequencies(self) -> bool:
        """Whether it has a table of word frequencies, by which it can be told from others."""
        return self.folder is not None and (self.folder / "words.npz").exists()

    @cached_property
    def vocabulary(self) -> "Vocabulary":
        """How frequent and how ordinary its words are."""
        from byname.text.vocabulary import Vocabulary

        path = self.folder / "words.npz" if self.folder and self.has_frequencies else None
        return Vocabulary(path, self.words("stopwords"))

    def _read(self, name: str) -> str:
        path = self.folder and self.folder / f"{name}.txt"
        return path.read_text(encoding="utf-8") if path and path.exists() else ""


@cache
def languages() -> tuple[str, ...]:
    """Returns the codes of the languages that have data files."""
    return tuple(sorted(folder.name for folder in DATA.iterdir() if folder.is_dir()))


@cache
def language(code: str) -> Language:
    """Returns the language with this code, which need not have data files."""
    return Language(code)


@cache
def name_words(name: str) -> frozenset[str]:
    """Returns the folded entries of a list in `names/`."""
    return _entries((NAMES / f"{name}.txt").read_text(encoding="utf-8"))


def _entries(text: str) -> frozenset[str]:
    return frozenset(filter(None, map(fold, re.split(r"[,\n]", re.sub(r"(?m)^#.*", "", text)))))
