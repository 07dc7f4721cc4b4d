"""What differs between editions: the wiki tells its namespaces, and `data/` its conventions."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

_DATA = Path(__file__).parent / "data"
_CANONICAL = (
    "media", "special", "talk", "user", "project", "file", "image", "mediawiki", "template",
    "help", "category",
)  # fmt: skip
CATEGORY = 14


def either(patterns: Iterable[str]) -> str:
    """A pattern for any of these."""
    return f"(?:{'|'.join(patterns)})"


@dataclass(frozen=True)
class Site:
    """One wiki."""

    lang: str
    namespaces: Mapping[int, str]
    database: str = ""
    capitalises: bool = True  # whether [[paris]] leads to "Paris"

    def convention(self, name: str) -> list[Any]:
        """The entries for this language, then the English ones."""
        return [entry for table in self._conventions for entry in table.get(name, [])]

    @cached_property
    def foreign_prefix(self) -> str:
        """A pattern for what begins a link to another namespace or another wiki."""
        names = sorted({*_CANONICAL, *filter(None, self.namespaces.values())})
        return rf"(?:(?i:{either(map(_literal, names))}) ?:|[a-z-]+:[^ ])"

    @cached_property
    def category_prefix(self) -> str:
        return rf"(?i:category|{_literal(self.namespaces.get(CATEGORY, 'category'))}) ?:"

    @cached_property
    def _conventions(self) -> list[dict[str, Any]]:
        files = {path.stem: path for path in _DATA.glob("*.toml")}
        wanted = [lang for lang in dict.fromkeys([self.lang, "en"]) if lang in files]
        return [tomllib.loads(files[lang].read_text(encoding="utf-8")) for lang in wanted]


def _literal(name: str) -> str:
    return re.escape(name).replace(r"\ ", "[ _]")
