"""What a correction would take in, before it is made."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from byname.project.drafting import Drafted
from byname.project.outcome import uncorrected
from byname.project.rules import Rules
from byname.project.scopes import posts_concerned
from byname.store import corrections, entities
from byname.store.corrections import Pin
from byname.store.sql import Connection
from byname.store.values import Correction

EXAMPLES = 6
_CONTEXT = 40  # characters on either side of an example


class Example(NamedTuple):
    """The offsets of some words in the text of the post with the key `post`."""

    post: int
    text: str
    start: int
    end: int

    def excerpt(self) -> tuple[str, str, str]:
        """Returns some text before the words, the words, and some text after them."""
        _, text, start, end = self
        return text[max(0, start - _CONTEXT) : start], text[start:end], text[end : end + _CONTEXT]


class Preview(NamedTuple):
    """A correction with its number of `mentions`, how they are typed, and a few of them."""

    correction: Correction
    surfaces: Counter[str]
    examples: list[Example]


def preview(db: Connection, drafted: Drafted) -> Preview:
    """Returns what a drafted correction would do after those in force. Nothing is written."""
    correction, in_force = drafted.correction, corrections.in_force(db)
    if correction.kind == "rename":
        count = entities.count_mentions(db, correction.entity or "")
        return Preview(replace(correction, mentions=count), Counter(), [])
    number = max((c.id for c in in_force), default=0) + 1
    rules = Rules([*in_force, replace(correction, id=number)])
    new_pins = defaultdict[int, list[Pin]](list)
    for key, pin in drafted.pins:
        new_pins[key].append(pin)
    found = list[Example]()
    for post in uncorrected(db, posts_concerned(db, correction).union(new_pins)):
        pins = corrections.pins_in(db, post.key) | {number: new_pins[post.key]}
        places = rules.apply(post.thread_id, post.text, post.rows, pins)[1].get(number, ())
        found += (Example(post.key, post.text, *place) for place in sorted(places))
    surfaces = Counter(map(_surface, found))
    return Preview(replace(correction, mentions=len(found)), surfaces, _varied(found, surfaces))


def _surface(example: Example) -> str:
    return " ".join(example.text[example.start : example.end].split())


def _varied(found: list[Example], surfaces: Counter[str]) -> list[Example]:
    """One for each of the commonest surfaces, then others from all over the project."""
    one_each = {_surface(example): example for example in reversed(found)}
    examples = [one_each[surface] for surface, _ in surfaces.most_common(EXAMPLES)]
    examples += found[:: max(1, len(found) // EXAMPLES)]
    return list(dict.fromkeys(examples))[:EXAMPLES]
