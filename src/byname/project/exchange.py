"""Corrections as the rows of a table, out of one project and into another."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from byname import ids
from byname.errors import BynameError
from byname.model import Entity
from byname.project import naming, scopes
from byname.project.drafting import Drafted, FixRequest, checked, draft, login_name
from byname.project.id_migration import aimed_at, same_page
from byname.project.outcome import enact, uncorrected
from byname.project.pins import locate, pin_at
from byname.store import corrections, entities, posts
from byname.store.corrections import Pin
from byname.store.sql import Connection, now, to_json
from byname.store.values import Binding, Correction, Kind, Scope

if TYPE_CHECKING:
    from byname.kb import Bases

COLUMNS = (
    "id", "description", "kind", "spelling", "exact", "entity", "to", "name", "type", "thread",
    "post", "made_by", "made_at", "undone_by", "undone_at", "mentions", "details",
)  # fmt: skip

_FORMULA_GUARD = re.compile(r"""(^|[,;])'(?=[\s"]*[=+\-@＝＋－＠])""")  # put there by an export


class Imported(NamedTuple):
    """The corrections that an import made, how many rows the project had already or were undone,
    and why each other row was left out, by its line."""

    made: list[Correction]
    known: int
    undone: int
    skipped: dict[int, str]


class _Details(NamedTuple):
    """The rest of what makes a correction apply elsewhere as it does here; see `Binding`.

    `target` has an entity's fields, and a pin has thread, post, start, words and spared.
    """

    entities: Sequence[str] = ()
    entity_name: str | None = None
    target: Sequence[Any] = ()
    target_name: str | None = None
    linked_as: str | None = None
    spellings: Sequence[str] = ()
    pins: Sequence[Sequence[Any]] = ()

    @classmethod
    def parse(cls, text: str) -> "_Details":
        """Raises ValueError or TypeError if the JSON has another shape."""
        details = cls(**json.loads(text))
        texts = [*details.entities, *details.spellings, *details.target[:2]]
        optional = [details.entity_name, details.target_name, details.linked_as, *details.target]
        texts += (value for value in optional if value is not None)
        if not all(isinstance(value, str) and value for value in texts):
            raise ValueError(text)
        return details


def rows(db: Connection) -> Iterator[dict[str, Any]]:
    """Yields each correction under `COLUMNS`, with its present ids."""
    for c in corrections.load(db):
        target = c.now.target
        details = _Details(
            c.now.entities, c.entity_name, astuple(target) if target else (), c.target_name,
            c.now.linked_as, c.now.spellings, list(_pins(db, c)),
        )._asdict()  # fmt: skip
        yield {name: getattr(c, name, None) for name in COLUMNS} | {
            "description": str(c),
            "entity": c.now.entities[-1] if c.entity else None,
            "to": target.id if target and c.kind != "split" else None,
            "details": to_json({name: value for name, value in details.items() if value}),
        }


def _pins(db: Connection, c: Correction) -> Iterator[list[Any]]:
    """Those that the entity's id would not find again."""
    for post in uncorrected(db, corrections.pinned_posts(db, c.id, spared_too=True)):
        implied = {row[:2] for row in post.rows if row.entity in c.now.entities}
        if c.post or corrections.first_effect(db, post.key) != c.id:
            implied.clear()  # an earlier correction may have decided on these words
        for pin in corrections.pins_in(db, post.key)[c.id]:
            place = locate(pin, post.text)
            if place and (pin.spared or place not in implied):
                yield [*(posts.ids_of(db, post.key) or ()), place[0], pin.surface, pin.spared]


def read_rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    """Returns the filled cells of each row in a table of corrections, with the row's line.

    Raises BynameError if the file is no table or has no column `kind`.
    """
    from byname.read.formats.tables import read_table

    table = read_table(path, {name: [name] for name in (*COLUMNS, "start")}, required=["kind"])
    rows = ((line, {k: v for k, v in row.items() if v.strip()}) for line, row in table)
    return [(line, {k: unguarded(v, path) for k, v in row.items()}) for line, row in rows if row]


def unguarded(cell: str, path: Path) -> str:
    """Returns a cell of a file without the `'` that an export puts before a would-be formula."""
    if "'" not in cell or path.suffix.lower() in (".parquet", ".jsonl", ".ndjson"):
        return cell
    return _FORMULA_GUARD.sub(r"\1", cell)


def take(
    db: Connection, table: Iterable[tuple[int, Mapping[str, str]]], bases: Callable[[], "Bases"]
) -> Imported:
    """Makes the corrections that `read_rows` gives, and returns what it made and left out.

    They are made in order, after the project's own. A row without `details` is taken as the
    arguments of `byname fix`. One for a spelling that is not in the project yet is kept for later
    comments. Raises BynameError for broken `details`.
    """
    made, known, undone, skipped = list[Correction](), 0, 0, dict[int, str]()
    present = {_identity(db, c) for c in corrections.in_force(db)}
    for line, fields in table:
        if "undone_at" in fields:
            undone += 1
            continue
        try:
            correction, pins = _drafted(db, fields, bases)
        except (ValueError, TypeError):
            raise BynameError(f'line {line} has a broken "details" or "start"') from None
        except BynameError as error:
            skipped[line] = str(error).partition("\n")[0]
            continue
        if _identity(db, correction, pins) in present:
            known += 1
        else:
            dated = replace(correction, made_at=fields.get("made_at", correction.made_at))
            made.append(enact(db, dated, pins))
    return Imported(made, known, undone, skipped)


def _identity(
    db: Connection, c: Correction, pins: list[tuple[int, Pin]] | None = None
) -> tuple[object, ...]:
    """What makes two corrections the same decision."""
    starts = set[int]()
    if c.post is not None and pins is not None:
        starts = {pin.start for _, pin in pins}
    elif c.post is not None:
        keys = corrections.pinned_posts(db, c.id)
        starts = {pin.start for key in keys for pin in corrections.pins_in(db, key)[c.id]}
    ends = c.now.entities[-1:], c.now.target_ids[-1:]
    return c.kind, c.spelling, c.exact, ends, c.name, c.thread, c.post, frozenset(starts)


def _drafted(db: Connection, fields: Mapping[str, str], bases: Callable[[], "Bases"]) -> Drafted:
    start = int(fields["start"]) if "start" in fields else None
    exact = fields["exact"].strip().lower() in ("true", "yes", "1") if "exact" in fields else None
    get = fields.get
    request = FixRequest(
        cast(Kind, get("kind", "").strip().lower()), Scope(get("thread"), get("post"), start),
        get("spelling"), get("entity"), get("to"), get("name"), get("type"), exact, get("made_by"),
    )  # fmt: skip
    if "details" not in fields:
        return draft(db, request, bases)
    return _restored(db, checked(request), _Details.parse(fields["details"]), bases)


def _restored(
    db: Connection, request: FixRequest, details: _Details, bases: Callable[[], "Bases"]
) -> Drafted:
    """A correction that another project made, bound to this one's ids."""
    scope = scopes.completed(db, request.scope)
    binding = Binding(spellings=tuple(details.spellings))
    if request.entity:
        here = _source(db, request.entity, details)
        binding = binding._replace(entities=(*(e for e in details.entities if e != here), here))
    if target := _target(db, request, details, bases):
        binding = aimed_at(binding, target)._replace(linked_as=details.linked_as)
    as_exported = details.target_name if request.to in (None, *details.target[:1]) else None
    correction = Correction(
        request.kind, request.spelling, bool(request.exact), type=request.type, name=request.name,
        entity=binding.entities[-1] if request.entity else None,
        entity_name=details.entity_name or request.entity,
        target=target, target_name=as_exported or target.name if target else None,
        thread=scope.thread, thread_name=posts.title_of(db, scope.thread), post=scope.post,
        made_by=request.by or login_name(), made_at=now(), now=binding,
    )  # fmt: skip
    pins = [pin for given in details.pins for pin in _found(db, *given)]
    if scope.post is None:
        taken = {(post, pin.start) for post, pin in pins}
        implied, _ = scopes.pins_for(db, correction, None, onward=False, keep_corrected=False)
        pins += [(post, pin) for post, pin in implied if (post, pin.start) not in taken]
    elif not pins:
        raise BynameError(f'post "{scope.post}" does not have those words there')
    return Drafted(correction, pins)


def _source(db: Connection, entity_id: str, details: _Details) -> str:
    """The entity's id here: the latest of its ids that has mentions, else its only namesake's."""
    for candidate in (entity_id, *reversed(details.entities)):
        if entities.count_mentions(db, candidate):
            return candidate
    alike = [e for e, known in entities.catalog(db).items() if known.label == details.entity_name]
    is_safe = len(alike) == 1 and any(map(ids.is_local, (entity_id, alike[0])))
    return alike[0] if is_safe and not ids.suffix_of(entity_id) else entity_id


def _target(
    db: Connection, request: FixRequest, details: _Details, bases: Callable[[], "Bases"]
) -> Entity | None:
    if request.kind not in ("link", "add", "merge", "split"):
        return None
    entity = Entity(*details.target)
    if request.to in (None, entity.id):
        return entity if ids.is_local(entity.id) else same_page(entity, bases()) or entity
    # Someone has edited the row.
    if found := naming.target(db, request.to, bases, posts.main_language(db) or ids.PIVOT):
        return found.entity
    raise naming.unknown_target(db, request.to)


def _found(
    db: Connection, thread_id: str, post_id: str, start: int, words: str, spared: bool
) -> Iterator[tuple[int, Pin]]:
    for post in posts.find_post(db, str(post_id), str(thread_id)).values():
        if start >= 0 and (text := posts.text_of(db, post)).startswith(words, start):
            yield post, pin_at(text, start, start + len(words))._replace(spared=bool(spared))
