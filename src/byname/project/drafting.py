"""From what a user asks for to a correction, ready to be shown or saved. Nothing here writes."""

import getpass
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from byname import ids
from byname.errors import BynameError, Outdated
from byname.model import TYPES, Entity
from byname.project import naming, scopes
from byname.store import corrections, entities, posts
from byname.store.corrections import Pin
from byname.store.entities import TypedEntity
from byname.store.sql import Connection, now
from byname.store.values import EVERYWHERE, Binding, Correction, Kind, Scope

if TYPE_CHECKING:
    from byname.kb import Bases

MAX_NAME = 300  # characters

# For each kind, the fields that it needs and those that it may have.
_FIELDS: dict[Kind, tuple[set[str], set[str]]] = {
    "link": ({"spelling", "to"}, {"entity", "exact", "type"}),
    "add": ({"spelling"}, {"to", "exact", "type"}),
    "not-name": (set(), {"spelling", "entity", "exact"}),
    "merge": ({"entity", "to"}, {"type"}),
    "split": ({"entity"}, {"spelling", "name", "exact", "type"}),
    "rename": ({"entity", "name"}, set()),
    "type": ({"entity", "type"}, set()),
}


@dataclass(frozen=True)
class FixRequest:
    """A correction as a user asks for it, in the words of `byname fix`.

    Attributes:
        entity: Limits it to this entity's mentions: an id, former or current, or a name.
        to: The target: also a page's title, `en:Title`, its address, or `local:Name`.
        exact: Whether letter case and diacritics must match. By default they need not, unless
            the spelling is added and is an ordinary word in lower case.
        by: Who decided; by default the login name.
        shown: How many mentions the user saw that it takes in. Ids are then taken as they are,
            and the request is refused if they or that number no longer hold.
        onward: With `entity` and `spelling`: in later comments it holds for that spelling,
            whichever entity the linker gives it. A split always does.
        keep_corrected: With `onward`: it leaves out mentions that were corrected before.
    """

    kind: Kind
    scope: Scope = EVERYWHERE
    spelling: str | None = None
    entity: str | None = None
    to: str | None = None
    name: str | None = None
    type: str | None = None
    exact: bool | None = None
    by: str | None = None
    shown: int | None = None
    onward: bool = False
    keep_corrected: bool = False


class Drafted(NamedTuple):
    """A correction without a number yet, and its pins with the keys of their posts."""

    correction: Correction
    pins: list[tuple[int, Pin]]


def draft(db: Connection, request: FixRequest, bases: Callable[[], "Bases"]) -> Drafted:
    """Returns the correction that a request comes to in the project as it is.

    Raises BynameError if it is malformed or names something unknown, and `Outdated` if it names a
    shown entity that is gone.
    """
    request = checked(request)
    scope = scopes.completed(db, request.scope)
    lang = posts.main_language(db, scope.thread) or ids.PIVOT
    exact = request.exact
    if exact is None:
        exact = request.kind == "add" and _is_also_a_word(request.spelling or "", lang)
    correction = Correction(
        request.kind, request.spelling, exact, type=request.type, name=request.name,
        thread=scope.thread, thread_name=posts.title_of(db, scope.thread), post=scope.post,
        made_by=request.by or login_name(), made_at=now(),
    )  # fmt: skip
    if source := _source(db, request):
        name, binding = entities.label_of(db, source.id), Binding((source.id,))
        correction = replace(correction, entity=source.id, entity_name=name, now=binding)
    if request.kind in ("link", "add", "merge", "split"):
        found = _target(db, replace(request, scope=scope), source, bases, lang)
        correction = _with_target(db, correction, found, bases)
    onward = request.kind == "split" or (request.onward and request.spelling is not None)
    pins, spellings = scopes.pins_for(
        db, correction, scope.start, onward=onward, keep_corrected=request.keep_corrected
    )
    return Drafted(replace(correction, now=correction.now._replace(spellings=spellings)), pins)


def login_name() -> str:
    """Returns the name of the user who runs this process."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


def checked(request: FixRequest) -> FixRequest:
    """Returns a request tidied. Raises BynameError if its fields do not fit its kind."""

    def words(text: str | None, what: str) -> str | None:
        if text is not None and not 0 < len(text := " ".join(text.split())) <= MAX_NAME:
            raise BynameError(f"a {what} has 1 to {MAX_NAME} characters")
        return text

    if request.kind not in _FIELDS:
        raise BynameError(f'there is no kind "{request.kind}"; choose from {", ".join(_FIELDS)}')
    fields = ("spelling", "entity", "to", "name", "type", "exact")
    given = {name for name in fields if getattr(request, name) not in (None, False)}
    needed, optional = _FIELDS[request.kind]
    if missing := needed - given:
        raise BynameError(f'the kind {request.kind} needs "{min(missing)}"')
    if extra := given - needed - optional:
        raise BynameError(f'the kind {request.kind} takes no "{min(extra)}"')
    if not given & {"spelling", "entity"}:
        raise BynameError("say which spelling or which entity is no name")
    if request.kind == "split" and request.spelling is None and request.scope == EVERYWHERE:
        raise BynameError("say which mentions to split off: a spelling, a thread or a post")
    if request.kind == "type" and request.scope != EVERYWHERE:
        raise BynameError("an entity has one type everywhere; split these mentions off first")
    if (kind := request.type and request.type.upper()) not in (None, *TYPES):
        raise BynameError(f"there is no type {request.type}; choose from {', '.join(TYPES)}")
    if request.kind == "rename" and request.scope != EVERYWHERE:  # an entity has but one name
        request = replace(request, kind="split")
    spelling, name = words(request.spelling, "spelling"), words(request.name, "name")
    return replace(request, spelling=spelling, name=name, type=kind)


def _is_also_a_word(spelling: str, lang: str) -> bool:
    """Whether only its capital makes it a name, as with "May"."""
    from byname.text import language

    return not spelling.islower() and language(lang).vocabulary.word(spelling).in_dictionary


def _source(db: Connection, request: FixRequest) -> Entity | None:
    if request.entity is None:
        return None
    if request.shown is not None and not entities.count_mentions(db, request.entity):
        raise outdated(db, request.entity)
    return naming.existing(db, request.entity).entity


def outdated(db: Connection, entity_id: str) -> Outdated:
    """Returns the error for an entity that is no longer as it was shown, with its new state."""
    current = entities.forwarded(db, entity_id)
    count, label = entities.count_mentions(db, current), entities.label_of(db, current)
    if not count:
        return Outdated("that entity has no mentions any more")
    now_has = f"{count:,} mention{'s' * (count != 1)}"
    if current == entity_id:
        return Outdated(f"{label} now has {now_has}")
    return Outdated(f"those mentions now belong to {label}, which has {now_has}")


def _target(
    db: Connection, request: FixRequest, source: Entity | None, bases: Callable[[], "Bases"],
    lang: str,
) -> TypedEntity:  # fmt: skip
    if source and request.kind == "split":
        earlier = request.name and naming.chosen_before(db, request.name, source.id)
        particulars = (source.id, request.spelling, *request.scope)
        entity = earlier or naming.namesake(db, request.name or source.name, *particulars)
        return entities.get(db, entity.id) or TypedEntity(entity, None)
    wanted = (request.spelling or "") if request.to is None else request.to.strip()
    if found := naming.target(db, wanted, bases, lang, forward=request.shown is None):
        return found
    if request.to is None:
        return TypedEntity(naming.namesake(db, wanted), None)
    if qid := ids.from_address(wanted):  # an item that no base has, and so no name
        name = request.spelling or (source.name if source else qid)
        return TypedEntity(Entity(qid, name, qid=qid), None)
    raise naming.unknown_target(db, wanted)


def _with_target(
    db: Connection, correction: Correction, found: TypedEntity, bases: Callable[[], "Bases"]
) -> Correction:
    target = found.entity
    if target.id == correction.entity and correction.kind != "link":  # which confirms it
        raise BynameError(f"those are one entity already: {correction.entity_name}")
    earlier = (c.now for c in corrections.in_force(db) if c.now.target == target)
    linked_as = next((binding.linked_as for binding in earlier if binding.linked_as), None)
    return replace(
        correction,
        target=target,
        target_name=entities.label_of(db, target.id) or target.name,
        type=correction.type or found.type,
        now=correction.now._replace(target=target, target_ids=(target.id,), linked_as=linked_as),
        warning=_warning(db, target, bases),
    )


def _warning(db: Connection, target: Entity, bases: Callable[[], "Bases"]) -> str | None:
    if not naming.is_unknown_page(db, target, bases):
        return None
    warning = f"No base has the page {target.id}, so it is taken as typed."
    near = naming.near_page(db, target, bases())
    return f"{warning} Did you mean {near}?" if near else warning
