"""Erasing the words of forgotten text from the ids, labels, corrections and audits that stay.

"Jan" in a post that stays may be linked to a full name, or be labelled with a town, that only the
erased text gave.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from byname import ids
from byname.project.outcome import name_entities
from byname.store import audits, corrections, entities, mentions, posts, results
from byname.store.sql import Connection
from byname.store.values import Changes, Correction
from byname.text import fold

ERASED = "[erased]"

_CHUNK = 1000  # posts that are searched at once


class _Erased:
    """The erased text, and which of some names no other text has."""

    def __init__(self, db: Connection, texts: Sequence[str], names: Iterable[str | None]) -> None:
        self._words = _words("\n".join(texts))
        self._lost = {_words(name) for name in set(names) if name and self.has(name)}
        remaining = (text for _, text in posts.texts(db))
        while self._lost and (chunk := list(islice(remaining, _CHUNK))):
            words = _words("\n".join(chunk))
            self._lost = {name for name in self._lost if name not in words}

    def has(self, name: str) -> bool:
        return not (words := _words(name)).isspace() and words in self._words

    def only_has(self, name: str | None) -> bool:
        """Whether one of the given names stood in the erased text alone."""
        return name is not None and _words(name) in self._lost

    def cleared(self, entity_id: str, label: str) -> str:
        """The label of an entity without a page, less the particulars that were erased."""
        if not ids.is_local(entity_id):
            return label
        if ids.local_name(entity_id) == ERASED:
            return ERASED
        name, *particulars = label.split(", ")
        return ", ".join([name, *(part for part in particulars if not self.has(part))])


def _words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", fold(text))))


def erase_traces(db: Connection, texts: Sequence[str], changes: Changes) -> None:
    """Erases what repeats the words of `texts`, whose posts are gone already."""
    names, log = entities.all_names(db), corrections.load(db)
    audited = audits.entity_ids(db)
    wanted = [*names.values(), *map(ids.local_name, audited), *(c.spelling for c in log)]
    wanted += (c.target.name for c in log if c.target)
    wanted += (spelling for c in log for spelling in c.now.spellings)
    erased = _Erased(db, texts, wanted)
    lost = {e for e in {*names, *audited} if erased.only_has(ids.local_name(e))}
    _unlink(db, lost, changes)
    for correction in corrections.load(db):
        if _is_about_erased_text(db, correction, erased, names):
            corrections.delete(db, correction.id)
            changes.erased_corrections += 1
        else:
            corrections.rewrite(db, _redacted(db, correction, erased, lost))
    chosen = {e for c in corrections.load(db) if c.target for e in (c.target.id, *c.now.target_ids)}
    _erase_former_ids(db, erased, names)
    for entity in sorted({*names, *audited}):
        suffix = ids.suffix_of(entity)
        if entity in lost - chosen:
            entities.replace_id(db, entity, _opaque_id(db, entity, ERASED), name=ERASED)
        elif suffix and erased.has(suffix):  # byname 0.1.0 took it from the text
            entities.replace_id(db, entity, _opaque_id(db, entity, ids.local_name(entity) or ""))
    name_entities(db)
    entities.rewrite_labels(db, erased.cleared)
    audits.rewrite_labels(db, erased.cleared)


def _opaque_id(db: Connection, entity_id: str, name: str) -> str:
    return ids.namesake_id(name, entities.salted_suffix(db, entity_id))


def _unlink(db: Connection, lost: set[str], changes: Changes) -> None:
    """Takes away the mentions that the linker gave these entities, until it has run again."""
    ledger = mentions.Ledger(db, changes)
    for post in {post for entity in lost for post in mentions.posts_with(db, "entity", entity)}:
        thread = posts.thread_key_of(db, post)
        rows = mentions.rows_of(db, post)
        stay = [row for row in rows if row.entity not in lost or row.reason == mentions.CORRECTED]
        ledger.replace(thread, post, stay)
        results.clear_links(db, post)
        posts.mark_changed(db, [thread], relink=True)
    ledger.close()


def _is_about_erased_text(
    db: Connection, c: Correction, erased: _Erased, names: dict[str, str]
) -> bool:
    if c.mentions or corrections.pinned_posts(db, c.id):
        return False
    if c.post is not None:
        found = posts.find_post(db, c.post, c.thread).values()
        if not any(posts.text_of(db, post) for post in found):
            return True
    elif c.thread is not None and posts.thread_key(db, c.thread) is None:
        return True
    said = [c.spelling, c.target.name if c.target else None, *map(names.get, c.now.entities)]
    return any(map(erased.only_has, said))


def _redacted(db: Connection, c: Correction, erased: _Erased, lost: set[str]) -> Correction:
    """A correction without what it copied from erased text. The target is the user's choice."""
    entity_name = ERASED if c.entity in lost else c.entity_name
    spellings = tuple(s for s in c.now.spellings if not erased.only_has(s))
    return replace(
        c,
        entity_name=entity_name and erased.cleared(c.entity or "", entity_name),
        target_name=erased.cleared(c.target.id, c.target_name or "") if c.target else None,
        thread_name=c.thread_name if posts.title_of(db, c.thread) else None,
        now=c.now._replace(spellings=spellings),
    )


def _erase_former_ids(db: Connection, erased: _Erased, names: dict[str, str]) -> None:
    """Deletes those that lead nowhere now, or that only the erased text spelt."""
    corrected = {e for c in corrections.in_force(db) for e in (*c.now.entities, *c.now.target_ids)}
    for entity, current in entities.former(db).items():
        alive = entities.count_mentions(db, current)
        if entity not in corrected and (not alive or erased.only_has(names.get(entity))):
            entities.delete(db, entity)
        else:  # past any that go
            entities.set_forward(db, entity, current if alive else None)
