"""Reads records as a known layout says."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from byname.read.formats.frames import RecordFrame, flattened
from byname.read.formats.jsonl import Record, Records
from byname.read.layouts.columns import RoleColumns
from byname.read.layouts.ids import role_ids
from byname.read.layouts.known import Layout, RecordKind
from byname.read.layouts.paths import any_of, field, getter, values_at
from byname.read.values import as_text

_NESTED = (dict, list)
_TEXTS = ("text", "article")


class _Place(NamedTuple):
    """Where a record lies: at which path, in which thread and comment, and beside which lists."""

    under: str = ""
    thread: str = ""
    above: int | None = None
    joins: Mapping[str, Mapping[str, Record]] = {}


def read_layout(
    layout: Layout, name: str, records: Records, given: Mapping[str, str], part: str = ""
) -> list[RoleColumns]:
    """Returns the articles and the comments in these records. `given` paths become columns."""
    walk = _Walk(layout, name, part, given)
    outside = _Place()
    for line, record in records:
        waiting = walk.visit(line, record, outside)[::-1]
        while waiting:
            waiting += reversed(walk.visit(line, *waiting.pop()))
    articles, comments = walk.articles.finished(), walk.comments.finished()
    articles.holds_articles, comments.holds_articles = True, False
    comments.frame.left_out += walk.left_out
    if "key" in comments.fields:
        ids = dict(zip(role_ids(articles, "key"), articles["thread"], strict=True))
        ids.update(zip(role_ids(comments, "key"), comments["id"], strict=True))
        comments.fields["parent"] = [ids.get(key, "") for key in role_ids(comments, "parent")]
    return [articles, comments] if articles.frame.lines else [comments]


class _Walk:
    def __init__(self, layout: Layout, name: str, part: str, given: Mapping[str, str]) -> None:
        self.layout, self.left_out = layout, Counter[str]()
        self.articles = _Rows(layout, layout.article, RecordFrame(name, part), given)
        self.comments = _Rows(layout, layout.comment, RecordFrame(name, part), given)
        self.reasons = [(reason, any_of(when)) for reason, when in layout.leave_out.items()]
        self.first_keys = {path.partition(".")[0] for path in layout.inside}
        self.inside = [(path, getter(path)) for path in layout.inside]

    def visit(self, line: int, record: Record, place: _Place) -> list[tuple[Record, _Place]]:
        """Takes one record, and returns those inside it."""
        inner = []
        if not self.first_keys.isdisjoint(record):
            inner = [
                (path, v) for path, get in self.inside if isinstance(v := get(record), _NESTED)
            ]
        for reason, applies in self.reasons:
            if applies(record):
                return self._leave_out(record, reason, inner, place)
        if self.layout.join:
            place = self._join(record, place)
        if self.articles.fits(record, place):
            self.articles.add(line, record, place)
            place = place._replace(thread=self.articles.thread, above=None)
        elif self.comments.fits(record, place):
            row = self.comments.add(line, record, place)
            if not inner:
                return []
            place = place._replace(thread=self.comments.thread, above=row)
        elif not inner and ("id" in record or not place.under):
            self.left_out["records that are no comment or article"] += 1
        return _members(inner, place)

    def _leave_out(
        self, record: Record, reason: str, inner: list[tuple[str, Any]], place: _Place
    ) -> list[tuple[Record, _Place]]:
        """The replies to a comment that is left out stay; an article takes its comments along."""
        amount = getter(self.layout.amount)(record) if self.layout.amount else 1
        self.left_out[reason] += amount if isinstance(amount, int) else 0
        if self.comments.fits(record, place):
            return _members(inner, place)
        if self.articles.fits(record, place):
            self.left_out[f"comments on {reason}"] += len(_members(inner, place))
        return []

    def _join(self, record: Record, place: _Place) -> _Place:
        for name, (own_id, path) in self.layout.join.items():
            if isinstance(members := getter(path)(record), list):
                by_id = {as_text(m.get("id")): m for m in members if isinstance(m, dict)}
                place = place._replace(joins={**place.joins, name: by_id})
            if joined := place.joins.get(name, {}).get(as_text(record.get(own_id))):
                record.setdefault(name, joined)
        return place


def _members(inner: list[tuple[str, Any]], place: _Place) -> list[tuple[Record, _Place]]:
    found = []
    for path, value in inner:
        there = place._replace(under=path)
        found += [
            (m, there) for m in (value if type(value) is list else [value]) if type(m) is dict
        ]
    return found


class _Rows:
    """Collects the records of one kind: their fields, and their other values as columns."""

    def __init__(
        self, layout: Layout, kind: RecordKind | None, frame: RecordFrame, given: Mapping[str, str]
    ) -> None:
        self.kind, self.frame, self.columns = kind, frame, RoleColumns(frame, layout)
        self.when = any_of(kind.when) if kind and kind.when else None
        self.given = values_at(given.values(), layout.inside)
        self.above: list[int | None] = []
        self.sure = () if layout.tables else ("text",)  # in a table, it may have been renamed
        self.thread = ""  # of the latest record
        fields = {"thread": (), **(kind.fields if kind else {})}
        self.fields = [(role, list(map(field, ways)), list[str]()) for role, ways in fields.items()]
        # What is left out here would be a second copy of some text.
        copies = [way[0] for role, ways, _ in self.fields for way in ways if role in _TEXTS]
        self.dropped = {*layout.drop, *layout.inside, *copies}

    def fits(self, record: Record, place: _Place) -> bool:
        kind = self.kind
        if kind is None or (kind.under and place.under not in kind.under):
            return False
        if kind.outermost and place.thread:
            return False
        return self.when is None or self.when(record)

    def add(self, line: int, record: Record, place: _Place) -> int:
        """Adds a record, and returns its row."""
        cells = flattened(record, without=self.dropped)
        for _, ways, column in self.fields:
            text = ""
            for path, get, convert in ways:
                value = get(record) if get else record.get(path)
                if value is not None and (text := convert(value)):
                    cells.pop(path, None)
                    break
            column.append(text)
        threads = self.fields[0][2]
        self.thread = threads[-1] = threads[-1] or place.thread
        if self.given:
            cells.update(self.given(record))
        self.frame.add(line, cells)
        self.above.append(place.above)
        return len(self.above) - 1

    def finished(self) -> RoleColumns:
        """A field that no record has stays open, to be guessed or remarked on."""
        fields = {role: cells for role, _, cells in self.fields if any(cells) or role in self.sure}
        self.columns.fields, self.columns.above = fields, self.above
        return self.columns
