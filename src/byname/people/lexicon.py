"""Word lists with a kind for each word: `data/LANG/NAME.txt`, as lines of `kind: word, word`."""

import re
from functools import cache
from pathlib import Path

from byname.text import languages

DATA = Path(__file__).parent / "data"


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
        if word not in self.kinds and word.endswith(self._endings):
            word = next(filter(word.endswith, self._endings))
        return self.kinds.get(word)

    def words(self, kind: str) -> list[str]:
        return [word for word, its_kind in self.kinds.items() if its_kind == kind]


@cache
def lexicon(lang: str, name: str) -> Lexicon:
    """A language's `professions`, `ties` or `topics`; empty if it has none."""
    path = DATA / lang / f"{name}.txt"
    return Lexicon(
        path.read_text(encoding="utf-8") if lang in languages() and path.exists() else ""
    )
