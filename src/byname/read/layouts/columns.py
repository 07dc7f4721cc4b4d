"""Which column of a table holds what: by the user's word, its name, and what is in it."""

import re
from collections.abc import Iterable, Mapping

from byname.errors import BynameError
from byname.model import Value
from byname.read import limits
from byname.read.fields.cells import typed
from byname.read.formats.table import Table, column_key
from byname.read.formats.tables import listed
from byname.read.layouts import column_names as names

NONE = "none"  # in place of a column's name: the table has no such column
_TIME_OF_DAY = re.compile(r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]m)?|", re.IGNORECASE)


class Columns:
    """The cells of a table's columns that may matter, and the `chosen` one for each role."""

    def __init__(self, table: Table, given: Mapping[str, str]) -> None:
        self.table = table
        self.keys = [column_key(name) for name in table.header]
        self.chosen: dict[str, int] = {}
        self.absent: dict[str, str] = {}  # given for a role, but not in this table
        self.rivals: list[int] = []  # for the text, if that is ambiguous
        self.lines: list[int] = []
        self.cells: dict[int, list[str]] = {}
        for role, name in given.items():
            self._take_given(role, name)
        self._settled = given.keys() - self.absent.keys()
        self._load()
        self._choose()

    def __getitem__(self, role: str) -> list[str]:
        """The cells of the role's column, or empty ones."""
        return self.cells[self.chosen[role]] if role in self.chosen else [""] * len(self.lines)

    def name(self, role: str) -> str:
        """The key of the role's column, or nothing."""
        return self.keys[self.chosen[role]] if role in self.chosen else ""

    def named(self, usual: Iterable[str]) -> list[int]:
        """The columns with one of these names, in the order of the names."""
        present = {self.keys[at] for at in self.cells}
        keys = [key for key in dict.fromkeys(usual) if key in present]
        return [at for key in keys for at in self.cells if self.keys[at] == key]

    def distinct(self, column: int) -> bool:
        filled = [cell for cell in self.cells[column] if cell]
        return len(set(filled)) == len(filled) > 0

    def others(self) -> list[dict[str, Value]]:
        """Each row's values in the columns that have no role."""
        rows: list[dict[str, Value]] = [{} for _ in self.lines]
        for at, name in enumerate(self.table.header):
            if name and at not in self.chosen.values():
                for row, value in zip(rows, typed(name, self.all[at]), strict=True):
                    if value is not None:
                        row[name] = value
        return rows

    def describe(self) -> str:
        """The choice, in the order of the columns."""
        roles = sorted(self.chosen, key=self.chosen.__getitem__)
        return ", ".join(f"{role} = {self.table.header[self.chosen[role]]!r:.60}" for role in roles)

    def has_text(self) -> bool:
        """Whether any column could hold a comment or an article."""
        return bool(self.rivals or self.chosen.keys() & {"text", "title", "article"})

    def require_text(self) -> None:
        """Raises the message that says which option to give, unless the text is found."""
        header = self.table.header
        if "text" in self.chosen:
            return
        problem = "no column has a usual name for the comments' text"
        if self.rivals:
            problem = (
                f"the comments may be in {' or '.join(repr(header[at]) for at in self.rivals)}"
            )
        raise BynameError(f"{problem}; name it with --text-column; {listed(header)}")

    def _take_given(self, role: str, name: str) -> None:
        if role not in names.NAMES:
            raise BynameError(f"a column cannot be {role!r}; choose from {', '.join(names.NAMES)}")
        if name in self.table.header and name:
            self.chosen[role] = self.table.header.index(name)
        elif name.lower() not in (NONE, ""):
            if column_key(name) in filter(None, self.keys):
                self.chosen[role] = self.keys.index(column_key(name))
            else:
                self.absent[role] = name

    def _load(self) -> None:
        positions = [
            at
            for at, key in enumerate(self.keys)
            if key in names.KNOWN or key.endswith("id") or at in self.chosen.values()
        ]
        limits.check(len(positions), limits.TABLE_COLUMNS, "columns with usual names")
        self.all: list[list[str]] = [[] for _ in self.keys]
        self.cells = {at: self.all[at] for at in positions}
        if not positions:
            return
        columns, positions = self.all, list(range(len(self.keys)))
        once: dict[str, str] = {}  # an article that is repeated on every row is kept once
        for line, row in self.table.rows(positions):
            self.lines.append(line)
            for column, cell in zip(columns, row, strict=True):
                column.append(once.setdefault(cell, cell) if len(cell) > 40 else cell)
            limits.check(len(self.lines), limits.TABLE_ROWS, "rows")

    def _free(self, usual: Iterable[str]) -> list[int]:
        return [at for at in self.named(usual) if at not in self.chosen.values()]

    def _take(self, role: str, columns: list[int]) -> None:
        if columns and role not in self._settled:
            self.chosen.setdefault(role, columns[0])

    def _choose(self) -> None:
        for role in ("id", "parent", "title", "article", "author", "article_author", "role"):
            self._take(role, self._free(names.NAMES[role]))
        prose = [at for at in self._free(names.ARTICLE_OR_ITS_ID) if self._has_spaces(at)]
        self._take("article", [at for at in prose if self.keys[at] != "post"])
        self._choose_thread([at for at in self._free(names.NAMES["thread"]) if at not in prose])
        self._choose_text(prose)
        self._choose_time()
        self._take("id", self._free(names.POST_ID) if self.name("thread") else [])
        if "parent" in self.chosen:
            self._take("id", self._replied_to())

    def _choose_thread(self, columns: list[int]) -> None:
        if "parent" in self.chosen:
            self._take("id", [at for at in self._free(names.POST_ID) if self.distinct(at)])
        columns = [
            at
            for at in columns
            if at not in self.chosen.values()
            and any(self.cells[at])
            and (self.keys[at] not in names.LOOSE_THREAD or self._fits_titles(at))
        ]
        self._take("thread", columns)

    def _fits_titles(self, column: int) -> bool:
        """Whether it parts the rows about as the titles do, where there are titles."""
        titles = len(set(self["title"]) - {""})
        return not titles or titles / 2 < len(set(self.cells[column]) - {""}) < titles * 2

    def _choose_text(self, prose: list[int]) -> None:
        sure, comment, general = (
            [at for at in self._free(usual) if self._has_words(at)]
            for usual in (names.SURE_TEXT, names.COMMENT_TEXT, names.ANY_TEXT)
        )
        general += [at for at in prose if self.keys[at] == "post"]
        if sure or comment or "text" in self.chosen:
            articles = [at for at in general if self._same_within_threads(at)]
            self._take("article", articles)
            general = [at for at in general if at not in articles]
        blank = [at for at in self._free(names.NAMES["text"]) if not any(self.cells[at])]
        columns = sure[:1] or comment + general or blank[:1]
        if len(columns) > 1:
            self.rivals = sorted(columns)
        else:
            self._take("text", columns)

    def _choose_time(self) -> None:
        hours = [
            at
            for at in self._free(names.TIME_OF_DAY)
            if all(map(_TIME_OF_DAY.fullmatch, self.cells[at]))
        ]
        self._take("time", [at for at in self._free(names.NAMES["time"]) if at not in hours])
        self._take("article_time", self._free(names.NAMES["article_time"]))
        if "time" in self.chosen:
            self._take("hour", hours)

    def _replied_to(self) -> list[int]:
        """Columns such as `gen_id` that could be what the parents refer to, the likeliest first."""
        parents = set(self["parent"]) - {""}
        unknown = [at for at in self.cells if self.keys[at] not in names.KNOWN]
        columns = [at for at in unknown if at not in self.chosen.values() and self.distinct(at)]
        return sorted(columns, key=lambda at: -len(parents.intersection(self.cells[at])))

    def _has_spaces(self, column: int) -> bool:
        return any(" " in cell for cell in self.cells[column])

    def _has_words(self, column: int) -> bool:
        """False of an empty column, or a count of comments."""
        return any(cell and not cell.isdigit() for cell in self.cells[column])

    def _same_within_threads(self, column: int) -> bool:
        threads = self["thread"] if "thread" in self.chosen else self["title"]
        pairs = [pair for pair in zip(threads, self.cells[column], strict=True) if all(pair)]
        return len(set(pairs)) == len(dict(pairs)) < len(pairs)
