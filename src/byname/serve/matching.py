"""Reconciliation queries and data extension, as version 0.2 of the W3C group's API has them."""

from collections.abc import Callable
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, RootModel, model_validator

from byname.project.drafting import MAX_NAME
from byname.read.values import as_text
from byname.serve.finder import Finder
from byname.serve.models import Candidate, Entity

BATCH_SIZE = 500
CONTEXT_CHARACTERS = 5000
SURE, MARGIN = 0.8, 0.4  # the score of a match, and its lead over the next candidate

TYPES = {"PER": "Person", "ORG": "Organisation", "LOC": "Place", "MISC": "Other"}
HINTS = {"context": "Context (words about it)", "lang": "Language (en, nl, it)"}
FACTS = {
    "title": "Wikipedia title", "url": "Wikipedia address", "qid": "Wikidata id", "type": "Type",
    "description": "Description", "mentions": "Mentions in the project",
}  # fmt: skip


class Reconciled(BaseModel):
    id: str
    name: str | None = None


Value = str | bool | float | Reconciled


class Hint(BaseModel):
    pid: str
    v: Value | list[Value]

    def text(self) -> str:
        values = self.v if isinstance(self.v, list) else [self.v]
        return ", ".join(v.name or "" if isinstance(v, Reconciled) else as_text(v) for v in values)


class ReconcileQuery(BaseModel):
    query: str | None = Field(None, coerce_numbers_to_str=True)
    type: str | list[str] | None = None
    type_strict: Literal["any", "all", "should"] = "any"
    limit: int = Field(5, ge=1)
    properties: list[Hint] = []

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if self.query is None and not self.properties:
            raise ValueError('it needs "query" or "properties"')
        return self

    def hint(self, name: str) -> str:
        return " ".join(hint.text() for hint in self.properties if hint.pid == name).strip()


class Batch(RootModel[dict[str, ReconcileQuery]]):
    pass


class Wanted(BaseModel):
    id: str


class Extension(BaseModel):
    ids: list[str]
    properties: list[Wanted] = Field(max_length=50)


def named(names: dict[str, str], *keys: str | None) -> list[dict[str, str]]:
    """Types or properties as the standard lists them."""
    return [{"id": key, "name": names[key]} for key in keys if key in names]


def answer(query: ReconcileQuery, finder_in: Callable[[str | None], Finder]) -> dict[str, Any]:
    """A query's candidates. Types and properties that the service does not have are ignored."""
    asked = [query.type] if isinstance(query.type, str) else query.type or []
    types = [kind for kind in asked if kind in TYPES]
    name, lang = query.query or "", query.hint("lang")[:2].lower()
    finder = finder_in(lang if len(lang) == 2 and lang.isascii() and lang.isalpha() else None)
    kind, context = types[0] if len(types) == 1 else None, query.hint("context")
    found = finder.search(name, kind, context[:CONTEXT_CHARACTERS]) if len(name) <= MAX_NAME else []
    shown = [c for c in found if not types or c.type is None or c.type in types]
    match = _match(shown)
    if query.type_strict == "should":  # OpenRefine sorts by score, and takes the first
        shown += [c.model_copy(update={"score": 0}) for c in found if c not in shown]
    return {
        "result": [
            summary(c) | {"type": named(TYPES, c.type), "score": round(100 * c.score, 1),
                          "match": c is match}
            for c in shown[: query.limit]
        ]
    }  # fmt: skip


def _match(candidates: list[Candidate]) -> Candidate | None:
    best, second = [*(candidate.score for candidate in candidates), 0, 0][:2]
    return candidates[0] if best >= SURE and best - second >= MARGIN else None


def summary(entity: Entity) -> dict[str, Any]:
    particulars = entity.label.removeprefix(entity.name).lstrip(", ")
    return {"id": entity.id, "name": entity.name, "description": entity.description or particulars}


def extended(extension: Extension, finder: Finder) -> dict[str, Any]:
    """Facts about entities that are already matched, for new columns."""
    wanted = [fact.id for fact in extension.properties]

    def cells(entity: Entity | None, fact: str) -> list[dict[str, Any]]:
        value = getattr(entity, fact, None) if fact in FACTS else None
        return [] if value in (None, "") else [{"int" if isinstance(value, int) else "str": value}]

    entities = {entity_id: finder.entity(entity_id) for entity_id in extension.ids}
    return {
        "meta": [{"id": fact, "name": FACTS.get(fact, fact)} for fact in wanted],
        "rows": {key: {fact: cells(e, fact) for fact in wanted} for key, e in entities.items()},
    }
