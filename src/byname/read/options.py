"""What a user may say about their files, and what the readers say back."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Format = Literal["table", "json", "xml", "text"]
DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read. The defaults work everything out from the files, or say what to give."""

    format: Format | None = None
    encoding: str | None = None  # UTF-8 unless given
    columns: Mapping[str, str] = field(default_factory=dict)  # {"text": "Reactie", "id": "none"}
    articles: Sequence[str | Path] = ()  # tables with one article a row
    sheet: str | None = None
    date_order: DateOrder | None = None
    timezone: str | None = None  # of times that name none; UTC unless given
    keep_html: bool | None = None  # in tables
    skip_bad_rows: bool = False  # and list them in the notes, instead of stopping at the first
    mentions: bool = False  # take over the spans that thread JSON gives
    partial: bool = False  # the caller merges threads with earlier ones, then calls `complete`


@dataclass
class Notes:
    """What the readers chose, left out or mended. `tell` hears each line as it is written."""

    tell: Callable[[str], None] | None = None
    lines: list[str] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)  # by reason

    def say(self, line: str) -> None:
        """Records a line, and tells it."""
        self.lines.append(line)
        if self.tell:
            self.tell(line)

    def skip(self, error: Exception) -> None:
        """Lists a row that is skipped as it cannot be read."""
        self.left_out["bad rows"] += 1
        self.say(f"skipped {error}")

    def leave_out(self, source: str, reasons: Counter[str]) -> None:
        """Records what one file held that is in no thread."""
        if reasons := +reasons:
            self.left_out += reasons
            counts = ", ".join(f"{reason} ({count:,})" for reason, count in sorted(reasons.items()))
            self.say(f"{source}: left out: {counts}")
