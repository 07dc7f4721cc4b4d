"""Entities by id, name or prefix, from the project first and then from the bases."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any
from urllib.parse import quote

from byname import model
from byname.ids import PIVOT
from byname.kb import OWN
from byname.linker import Linker
from byname.serve.holdings import Held
from byname.serve.linking import variant
from byname.serve.models import Candidate, Entity
from byname.text import fold

WELL_KNOWN = 50_000  # pages of a base that a prefix is tried on first
COMPLETIONS = 15  # of a prefix, from each base
OUTSIDE_PROJECT = 0.5  # what is left of the linker's score for a spelling that the project has


class Finder:
    """Looks up in one language: the one given, else the linker's, the project's or a base's."""

    def __init__(self, linker: Linker, held: Held, lang: str | None = None) -> None:
        self._bases, self._held = linker.bases, held
        given = (b.lang for b in self._bases.all if b.about.origin != "starter" and b.lang != OWN)
        self._lang = lang or linker.lang or held.lang or next(given, PIVOT)
        self._linker = variant(linker, given_mentions=True, explain=True)

    def entity(self, entity_id: str) -> Entity | None:
        """The entity with this id, now or formerly."""
        return self._entity(self._held.forwards.get(entity_id, entity_id))

    def search(self, name: str, kind: str | None = None, context: str = "") -> list[Candidate]:
        """What a name or an id may mean, the likeliest first."""
        if not (name := name.strip()):
            return []
        if by_id := self.entity(name):
            return self._scored({by_id.id: 1})
        article = [self._recognized(context)] if context else []
        post = model.Post("name", name, mentions=(model.Mention(0, len(name), name, kind),))
        (mention,) = (
            self._linker.link(model.Thread("", (*article, post), self._lang)).posts[-1].mentions
        )
        in_project = self._held.meanings.get(fold(name), {})
        weight = OUTSIDE_PROJECT if in_project and not context else 1
        scores = dict(in_project)
        for entity, score in _chances(mention).items():
            scores[entity] = max(score, scores[entity]) if entity in scores else score * weight
        return self._scored(scores, name)

    def alternatives(self, thread: model.Thread, start: int) -> list[Candidate]:
        """What the mention at `start` of a thread's last post may mean."""
        linked = self._linker.link(thread).posts[-1]
        mention = next(mention for mention in linked.mentions if mention.start == start)
        alike = dict.fromkeys(self._held.resembling(fold(mention.surface))[:COMPLETIONS], 0.0)
        return self._scored(alike | _chances(mention), mention.surface)

    def suggest(self, prefix: str) -> list[Entity]:
        """The entities with a name that begins so: the project's, then the best known."""
        if not (key := fold(prefix)):
            return []
        bases = self._bases
        keys = bases.keys(key, self._lang, COMPLETIONS, among=WELL_KNOWN)
        keys = [key, *(keys or bases.keys(key, self._lang, COMPLETIONS))][: 3 * COMPLETIONS]
        found = [(k != key, c.page) for k in keys for c in bases.candidates(k, self._lang)]
        found.sort(key=lambda pair: (pair[0], -pair[1].scaled_popularity))
        ids = self._held.beginning_with(key)[: 2 * COMPLETIONS]
        ids += [bases.entity(page, self._lang).id for _, page in found[: 2 * COMPLETIONS]]
        return _distinct([self.entity(prefix.strip()), *map(self._entity, dict.fromkeys(ids))])

    def _recognized(self, text: str) -> model.Post:
        (spans,) = self._linker.recognizer.find([text])
        sure = (span for span in spans if span.score >= model.SURE)
        mentions = (model.Mention(s.start, s.end, text[s.start : s.end], s.type) for s in sure)
        return model.Post("context", text, mentions=tuple(mentions))

    def _scored(self, scores: Mapping[str, float], name: str = "") -> list[Candidate]:
        """With a `name`, the pages that the linker passed over come last."""
        pages = [candidate.page for candidate in self._bases.candidates(name, self._lang)]
        pages.sort(key=lambda page: -page.scaled_popularity)
        ranked = sorted(scores.items(), key=lambda pair: -pair[1])
        others = (self._bases.entity(page, self._lang).id for page in pages[:COMPLETIONS])
        ranked += [(entity_id, 0) for entity_id in dict.fromkeys(others) if entity_id not in scores]
        return [
            Candidate(**entity.model_dump(), score=round(score, 3))
            for entity_id, score in ranked
            if (entity := self._entity(entity_id))
        ]

    def _entity(self, entity_id: str) -> Entity | None:
        fields: dict[str, Any] = {}
        if page := self._bases.page_by_id(entity_id):
            sitelinks = sorted(
                self._bases.sitelinks(page), key=lambda sitelink: sitelink.wiki != self._lang
            )
            fields = asdict(self._bases.entity(page, self._lang))
            fields["label"] = fields["name"]
            fields["type"] = next((sitelink.type for sitelink in sitelinks if sitelink.type), None)
            fields["description"] = next((s.description for s in sitelinks if s.description), "")
        if known := self._held.catalog.get(entity_id) or self._held.catalog.get(
            fields.get("id", "")
        ):
            fields |= known._asdict() | {"mentions": self._held.mentions[known.id]}
        if fields.get("title"):
            title = quote(fields["title"].replace(" ", "_"), safe="(),")
            fields["url"] = f"https://{fields['wiki']}.wikipedia.org/wiki/{title}"
        return Entity(**fields) if fields else None


def _chances(mention: model.Mention) -> dict[str, float]:
    others = (mention.explanation or {}).get("runners_up", ())
    chances = {other["entity"]: other["score"] for other in others}
    return chances | {mention.entity or "": mention.score or 0}


def _distinct(entities: Iterable[Entity | None]) -> list[Entity]:
    return list({entity.id: entity for entity in entities if entity}.values())
