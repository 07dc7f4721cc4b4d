"""A frame's cells as the values of posts: texts, authors, times and the user's own columns."""

from collections.abc import Callable
from datetime import UTC, datetime
from itertools import chain

from byname.errors import BynameError
from byname.read.fields.markup import from_cell
from byname.read.fields.times import Clock, DateOrderError, RelativeTimeError
from byname.read.formats.frames import Cells
from byname.read.formats.source import InputError, error_at
from byname.read.layouts import column_names as names
from byname.read.layouts.columns import RoleColumns
from byname.read.layouts.ids import heading_rows

DELETED = frozenset({"[deleted]", "[removed]", "[ Removed by Reddit ]"})
# Letter case counts here, since Nan and Na are names.
_NO_AUTHOR = {"", "NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None", "\\N"}
_NOT_KEPT = ("text", "id", "parent", "author", "time", "hour", "thread", "title", "article")


class RowValues:
    """Each attribute has a value for every row. Remarks go to the frame.

    Args:
        columns: The frame, with its columns chosen.
        threads: Each row's thread, or an empty string.
        bad_row: Is given the error of each row that cannot be read.
    """

    def __init__(
        self, columns: RoleColumns, threads: list[str], bad_row: Callable[[InputError], None]
    ) -> None:
        self.columns, self.frame, self._bad_row = columns, columns.frame, bad_row
        self.clock = Clock(columns.options.date_order, columns.options.timezone)
        self.skipped: set[int] = set()
        self.numbers = self.frame.rows
        self._used = {columns.chosen[role] for role in _NOT_KEPT if role in columns.chosen}
        if columns.key("thread") in names.SECTION:
            self._used.discard(columns.chosen["thread"])
        self._heads = [] if columns.fields or columns.holds_articles else heading_rows(threads)
        self.threads = self._filled_down(threads) if self._heads else threads
        nobody = _NO_AUTHOR | DELETED
        self.authors = [None if name in nobody else str(name) for name in columns["author"]]
        self.times = self._times()

    def reject(self, row: int, problem: object) -> None:
        """Raises the error for a bad row, or else marks the row as `skipped`."""
        self._bad_row(error_at(self.frame.name, self.frame.lines[row], problem))
        self.skipped.add(row)

    def text(self, role: str, cell: str) -> str:
        """Returns a cell of this role without its HTML, unless a layout or the user says not to."""
        if "\r" in cell:
            cell = cell.replace("\r\n", "\n").replace("\r", "\n")
        return (
            cell
            if role in self.columns.fields or self.columns.options.keep_html
            else from_cell(cell)
        )

    def texts(self, role: str) -> list[str]:
        """Returns `text` of each cell."""
        return [
            self.text(role, cell) if "&" in cell or "<" in cell or "\r" in cell else cell
            for cell in self.columns[role]
        ]

    def as_written(self, time: datetime | None) -> datetime | None:
        """Returns the time that the file shows, so that ids do not depend on `--timezone`."""
        if time and self.clock.zone is not UTC and self.clock.assumed_zone:
            return time.astimezone(self.clock.zone).replace(tzinfo=UTC)
        return time

    def take_others(self) -> list[Cells]:
        """Returns each row's own columns. The frame has no cells after this."""
        others, heads = self.frame.take_others(self._used), set(self._heads)
        if len(heads) > 1:  # what stands only beside the thread's name holds for its rows too
            shared = {name for name, value in others[0].items() if isinstance(value, str)}
            shared = {
                n for n in shared if all((n in o) == (r in heads) for r, o in enumerate(others))
            }
            for row in range(len(others)) if shared else ():
                if row not in heads:
                    others[row].update({name: others[row - 1][name] for name in shared})
        return others

    def _filled_down(self, threads: list[str]) -> list[str]:
        blank = len(threads) - len(self._heads)
        self.frame.remarks.append(f"{blank:,} rows name no article, and take the one above them")
        latest = ""
        return [latest := own or latest for own in threads]

    def _times(self) -> list[datetime | None]:
        columns, clock, cells = self.columns, self.clock, self._time_cells()
        spellings = dict.fromkeys(cells)
        clock.learn_order(chain(spellings, set(columns["article_time"])))
        clock.order = clock.order or columns.recalled.options.get("date_order")
        times: dict[str, datetime | None] = {}
        problems: dict[str, BynameError] = {}
        for cell in spellings:
            try:
                times[cell] = clock.read(cell)
            except BynameError as error:
                problems[cell] = error
                if not (isinstance(error, RelativeTimeError) or columns.options.skip_bad_rows):
                    break
        if problems:
            self._remark_on_times(cells, problems)
        if clock.assumed_zone and not columns.options.timezone:
            self.frame.remarks.append("times without a zone are taken as UTC (--timezone)")
        return list(map(times.get, cells))

    def _remark_on_times(self, cells: list[str], problems: dict[str, BynameError]) -> None:
        relative = []
        for row, cell in enumerate(cells):
            if isinstance(problem := problems.get(cell), RelativeTimeError):
                relative.append(cell)
            elif isinstance(problem, DateOrderError):  # no fault of this row
                raise error_at(self.frame.name, self.frame.lines[row], problem)
            elif problem:
                self.reject(row, f"{problem}; --time-column takes another column, or none")
        if relative:
            self._used.discard(self.columns.chosen.get("time", ""))
            remark = f"relative times such as {relative[0]!r} are left empty: {len(relative):,}"
            self.frame.remarks.append(remark)

    def _time_cells(self) -> list[str]:
        if "hour" not in self.columns:
            return self.columns["time"]
        cells = []
        for date, hour in zip(self.columns["time"], self.columns["hour"], strict=True):
            date = date.removesuffix(" 00:00:00") if hour else date
            joins = date and hour and ":" not in date
            cells.append(f"{date} {hour.replace('.', ':')}" if joins else date)
        return cells
