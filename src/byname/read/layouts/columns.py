"""A frame, and which of its columns holds each field."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from byname.errors import BynameError
from byname.read.fields.cells import MISSING
from byname.read.formats.frames import Frame
from byname.read.formats.table import column_key, listed
from byname.read.layouts import column_names as names
from byname.read.layouts.known import Layout
from byname.read.memory import Reading
from byname.read.options import ReadOptions

NONE = "none"  # in place of a column's name: the table has no such column
_SAMPLE = 200


class RoleColumns:
    """The rows of a table, or the articles or comments of an export, with their fields.

    A role is a field's name, such as "text". Its cells are in `fields` if a layout or the nesting
    gave them, and otherwise in the column that is `chosen` for it.
    """

    def __init__(self, frame: Frame, layout: Layout | None = None) -> None:
        self.frame, self.layout = frame, layout
        self.fields: dict[str, list[str]] = {}
        self.chosen: dict[str, str] = {}
        self.unwanted: set[str] = set()  # roles that were given as `none`
        self.absent: dict[str, str] = {}  # given for a role, but not in this frame
        self.rivals: list[str] = []  # for the text, if that is ambiguous
        self.holds_articles: bool | None = None  # None while that is open
        self.above: Sequence[int | None] = ()  # for each row, the row that it is nested in
        self.options = ReadOptions()  # those given, and those remembered for this kind of file
        self.recalled = Reading(None, {}, {})
        self.nests = False  # whether these are articles that held their comments
        self._samples: dict[str, list[str]] = {}

    def __getitem__(self, role: str) -> list[str]:
        """The role's cells, or empty ones."""
        if role in self.fields:
            return self.fields[role]
        if role in self.chosen:
            return self.frame.column(self.chosen[role])
        return [""] * len(self.frame.lines)

    def __contains__(self, role: str) -> bool:
        return role in self.fields or role in self.chosen

    @property
    def is_guessed(self) -> bool:
        """Whether the roles that are left open are to be guessed."""
        return self.layout is None or self.layout.guess

    @cached_property
    def keys(self) -> dict[str, str]:
        """Each column's `usual_key`, by its name."""
        return {name: names.usual_key(name) for name in self.frame.header}

    def key(self, role: str) -> str:
        """Returns the key of the column chosen for a role, or "" if there is none."""
        return self.keys[self.chosen[role]] if role in self.chosen else ""

    def named(self, usual: Iterable[str]) -> list[str]:
        """Returns the columns with one of these keys, in the order of the keys."""
        present = set(self.keys.values())
        keys = dict.fromkeys(key for key in usual if key in present)
        return [name for key in keys for name in self.keys if self.keys[name] == key]

    def sample(self, name: str) -> list[str]:
        """Returns some of a column's filled cells, from all over it."""
        if name not in self._samples:
            filled = list(filter(None, self.frame.column(name)))
            spread = filled[:: len(filled) // _SAMPLE + 1]
            self._samples[name] = [cell for cell in spread if cell.lower() not in MISSING]
        return self._samples[name]

    def assign(self, given: Mapping[str, str]) -> dict[str, str]:
        """Chooses the named column for each role. Returns the part of `given` that is not here."""
        absent = {}
        by_key = {column_key(name): name for name in reversed(self.frame.header)} if given else {}
        for role, name in given.items():
            column = name if name in self.keys else by_key.get(column_key(name) or name)
            if name.lower() in (NONE, "") and name not in self.keys:
                self.unwanted.add(role)
            elif column:
                self.chosen[role] = column
            else:
                absent[role] = name
                continue
            self.fields.pop(role, None)
        return absent

    def describe(self) -> str:
        """Returns a phrase that gives each role's column, in the order of the columns."""
        roles = sorted(self.chosen, key=lambda role: self.frame.header.index(self.chosen[role]))
        return ", ".join(f"{role} = {self.chosen[role]!r:.60}" for role in roles)

    def has_text(self) -> bool:
        """Returns whether any column could hold a comment or an article."""
        return bool(self.rivals) or any(role in self for role in ("text", "title", "article"))

    def require_text(self) -> None:
        """Raises the message that says which option to give, unless the text is found."""
        if "text" in self:
            return
        problem = "no column has a usual name and values for the comments' text"
        if self.rivals:
            problem = f"the comments may be in {' or '.join(map(repr, self.rivals))}"
        raise BynameError(f"{problem}; name it with --text-column; {listed(self.frame.header)}")
