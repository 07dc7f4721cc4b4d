"""Each language's word lists: `data/LANG/NAME.txt`, entries parted by commas or line ends."""

import re
from functools import cache
from pathlib import Path

from byname.text.folding import fold

DATA = Path(__file__).parent / "data"


@cache
def languages() -> tuple[str, ...]:
    """The languages that have word lists."""
    return tuple(sorted(folder.name for folder in DATA.iterdir() if folder.is_dir()))


@cache
def word_list(lang: str, name: str) -> frozenset[str]:
    """The folded entries of a list, or none if the language lacks it. `#` starts a comment."""
    path = DATA / lang / f"{name}.txt"
    if lang not in languages() or not path.exists():
        return frozenset()
    text = re.sub(r"(?m)^#.*", "", path.read_text(encoding="utf-8"))
    return frozenset(filter(None, map(fold, re.split(r"[,\n]", text))))


@cache
def in_any_language(name: str) -> frozenset[str]:
    """The entries of a list in all languages together."""
    return frozenset().union(*(word_list(lang, name) for lang in languages()))
