"""Word lists with a kind for each word: `data/LANG/NAME.txt`, as lines of `kind: word, word`."""

import re
from functools import cache
from pathlib import Path

from byname.text import languages

DATA = Path(__file__).parent.parent / "data"


class Lexicon:
    """Lower-case words to their kinds. An entry with `*` also matches the end of a compound."""

    def __init__(self, text: str) -> None:
        self.kinds: dict[str, str] = {}
        endings = []
        for kind, entries in re.findall(r"(?m)^(\w+):(.*(?:\n .*)*)", text):
            for entry in filter(None, map(str.strip, entries.split(","))):
                self.kinds[entry.lstrip("*")] = kind
                if entry.startswith("*"):
                    endings.append(entry[1:])
        self._endings = tuple(sorted(endings, key=len, reverse=True))

    def kind(self, word: str) -> str | None:
        """Returns the kind of a lower-case word, or None if it is not listed."""
        if word not in self.kinds and word.endswith(self._endings):
            word = next(filter(word.endswith, self._endings))
        return self.kinds.get(word)

    def words(self, kind: str) -> list[str]:
        """Returns the entries of one kind."""
        return [word for word, its_kind in self.kinds.items() if its_kind == kind]


@cache
def lexicon(lang: str, name: str) -> Lexicon:
    """Returns a language's `professions` or `ties`, which are empty if it has no such file."""
    path = data_file(lang, f"{name}.txt")
    return Lexicon(path.read_text(encoding="utf-8") if path else "")


def data_file(lang: str, name: str) -> Path | None:
    """Returns the path of one of a language's files, or None if it has no such file."""
    path = DATA / lang / name
    return path if lang in languages() and path.exists() else None
