"""A span that may be a name, and who proposed it."""

from enum import IntEnum
from typing import NamedTuple

from byname.model import Span


class Origin(IntEnum):
    """Who proposed a span."""

    RECOGNIZER = 0
    PART = 1  # of a longer span
    EXTENDED = 2  # to a name that a base has
    THREAD = 3  # a name, or a word of a person's, elsewhere in the thread
    BASE = 4  # words that the starter base has as a name
    OWN = 5  # a name that the user stated
    GIVEN = 6  # a mention of the input


class Proposal(NamedTuple):
    """A span that may be a name. `span` is the recogniser's that it came from, if any."""

    origin: Origin
    span: Span | None
    key: str | None = None  # what to look up, if that is not what is typed


Proposals = dict[tuple[int, int], Proposal]  # of one post, by start and end
