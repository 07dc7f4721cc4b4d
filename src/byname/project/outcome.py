"""From the linker's results, the corpus step and the corrections to the mentions that users see."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from byname import ids
from byname.project.rules import Rules
from byname.project.scopes import posts_concerned
from byname.store import corpus, corrections, entities, results
from byname.store.corrections import Pin
from byname.store.mentions import Ledger, MentionRow
from byname.store.posts import Quotes, is_quoted
from byname.store.sql import Connection
from byname.store.values import Changes, Correction
from byname.text import fold

_spelling = lru_cache(65536)(fold)


class UncorrectedPost(NamedTuple):
    """A post with its mentions before any correction."""

    key: int
    thread: int
    thread_id: str
    text: str
    quotes: Quotes
    rows: list[MentionRow]


def uncorrected(db: Connection, posts: Iterable[int]) -> Iterator[UncorrectedPost]:
    """Yields those of the posts that have been linked, with the corpus step's decisions applied."""
    persons_in = lru_cache(1024)(partial(corpus.persons, db))
    for post in results.with_links(db, posts):
        persons, rows = persons_in(post.thread) if post.links else {}, []
        for start, end, kind, entity, *rest in post.links:
            surface, quoted = post.text[start:end], is_quoted(post.quotes, start, end)
            row = MentionRow._make(
                (start, end, surface, kind, entity, *rest, quoted, _spelling(surface), entity)
            )
            if person := persons.get(entity):
                row = row.of(person)._replace(found=person.id)
            rows.append(row)
        yield UncorrectedPost(
            post.key, post.thread, post.thread_id, post.text, post.quotes, sorted(rows)
        )


def refresh(db: Connection, posts: Iterable[int], changes: Changes) -> None:
    """Works out the mentions of the posts with these keys anew, and counts that in `changes`."""
    rules, ledger = Rules(corrections.in_force(db)), Ledger(db, changes)

    def corrected(post: UncorrectedPost) -> list[MentionRow]:
        if not rules:
            return post.rows
        pins = corrections.pins_in(db, post.key)
        rows, effects = rules.apply(post.thread_id, post.text, post.rows, pins)
        if post.quotes:
            rows = [row._replace(quoted=is_quoted(post.quotes, *row[:2])) for row in rows]
        corrections.set_effects(db, post.key, {n: len(at) for n, at in effects.items()})
        return rows

    ledger.replace_all((post.thread, post.key, corrected(post)) for post in uncorrected(db, posts))
    ledger.close()
    name_entities(db)


def enact(db: Connection, correction: Correction, pins: Iterable[tuple[int, Pin]]) -> Correction:
    """Saves a new correction and applies it. Returns it with its number and its mentions."""
    number = corrections.insert(db, correction)
    corrections.add_pins(db, number, pins)
    refresh(db, posts_concerned(db, replace(correction, id=number)), Changes())
    return corrections.load(db, number)[0]


def name_entities(db: Connection) -> None:
    """Gives entities the names that users chose, and namesakes the labels that tell them apart."""
    in_force, labels = corrections.in_force(db), corpus.labels(db)
    new_names = {c.now.entities[-1]: c.name for c in in_force if c.kind == "rename"}
    entities.set_new_names(db, new_names)
    for c in reversed(in_force):  # so that the first split under a name gives its label
        if c.kind == "split" and (target := c.now.target) and ids.suffix_of(target.id):
            thread = f'in "{c.thread_name}"' if c.thread_name else f"in thread {c.thread}"
            where = f'"{c.spelling}"' if c.thread is None else thread
            labels[target.id] = f"{target.name}, {where}"
    entities.set_labels(db, labels)
