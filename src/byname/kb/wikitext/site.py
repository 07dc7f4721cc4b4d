"""What differs between editions: the wiki tells its namespaces, and `data/` its conventions."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from byname.ids import PIVOT

_DATA = Path(__file__).parent / "data"
_CANONICAL = (
    "media", "special", "talk", "user", "project", "file", "image", "mediawiki", "template",
    "help", "category",
)  # fmt: skip
CATEGORY = 14


def either(patterns: Iterable[str]) -> str:
    """Returns a pattern that matches any of these. The flags of one do not reach the others."""
    return f"(?:{'|'.join(f'(?:{pattern})' for pattern in patterns)})"


@dataclass(frozen=True)
class Site:
    """One wiki."""

    lang: str
    namespaces: Mapping[int, str]
    database: str = ""
    capitalises: bool = True  # whether [[paris]] leads to "Paris"

    def convention(self, name: str) -> list[Any]:
        """Returns the entries under `name` in `data/`: this language's, then the English ones."""
        return [entry for table in self._conventions for entry in table.get(name, [])]

    @cached_property
    def foreign_prefix(self) -> str:
        """A pattern for what begins a link to another namespace or another wiki."""
        aliases = self.convention("namespace_aliases")  # which a dump's header leaves out
        names = sorted({*_CANONICAL, *aliases, *filter(None, self.namespaces.values())})
        return rf"(?:(?i:{either(map(_literal, names))}) ?:|[a-z-]+:[^ ])"

    @cached_property
    def category_prefix(self) -> str:
        """A pattern for what begins a link to a category."""
        return rf"(?i:category|{_literal(self.namespaces.get(CATEGORY, 'category'))}) ?:"

    @cached_property
    def _conventions(self) -> list[dict[str, Any]]:
        files = {path.stem: path for path in _DATA.glob("*.toml")}
        wanted = [lang for lang in dict.fromkeys([self.lang, PIVOT]) if lang in files]
        return [tomllib.loads(files[lang].read_text(encoding="utf-8")) for lang in wanted]


def _literal(name: str) -> str:
    return re.escape(name).replace(r"\ ", "[ _]")
