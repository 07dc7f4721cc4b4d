"""A thread's spans to entities."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from byname.errors import BynameError
from byname.model import Mention, Spans, Thread

if TYPE_CHECKING:
    from byname.kb import Bases

METHODS = ("default", "paper", "paper-baseline")
STEPS = ("cleanup", "ngrams", "person-names", "missing-names", "anchors")  # of `paper`


class Method(Protocol):
    """A way to link. It does no I/O, and a thread's result depends on no other thread."""

    def __call__(
        self, thread: Thread, spans: Spans, bases: "Bases", *, given: bool, explain: bool
    ) -> list[list[Mention]]:
        """The mentions of each post. With `given`, exactly one for each span."""


def choose_method(name: str, without: Sequence[str] = ()) -> Method:
    """The method with this name, less the given steps."""
    if name not in METHODS:
        raise BynameError(f"unknown method {name!r}; choose from {', '.join(METHODS)}")
    if unknown := [step for step in without if step not in STEPS]:
        raise BynameError(f"unknown step {unknown[0]!r}; choose from {', '.join(STEPS)}")
    if without and name != "paper":
        raise BynameError("only the method paper has steps to leave out; add --method paper")
    if name == "default":
        from byname.link.default import link_thread

        return link_thread
    from byname.link.paper import PaperMethod

    return PaperMethod(frozenset(STEPS if name == "paper" else ()).difference(without))
