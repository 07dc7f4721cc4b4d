"""The spans of threads to entities."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from byname.errors import BynameError
from byname.model import Mention, Spans, Thread

if TYPE_CHECKING:
    from byname.kb import Bases

METHODS = ("default", "paper", "paper-baseline")
STEPS = ("cleanup", "ngrams", "person-names", "missing-names", "anchors")  # of `paper`


class Method(Protocol):
    """A way to link. A thread's result depends on no other thread."""

    def __call__(
        self, threads: Sequence[Thread], spans: Sequence[Spans], *, given: bool, explain: bool
    ) -> list[list[Mention]]:
        """Returns the mentions of each post of each thread. With `given`, one for each span."""


def check_method(name: str, without: Sequence[str] = ()) -> None:
    """Raises `BynameError` unless there is such a method, with such steps to leave out."""
    if name not in METHODS:
        raise BynameError(f"unknown method {name!r}; choose from {', '.join(METHODS)}")
    if unknown := [step for step in without if step not in STEPS]:
        raise BynameError(f"unknown step {unknown[0]!r}; choose from {', '.join(STEPS)}")
    if without and name != "paper":
        raise BynameError("only the method paper has steps to leave out; add --method paper")


def open_method(name: str, without: Sequence[str], bases: "Bases") -> Method:
    """Returns the method with this name, less the given steps, to link against `bases`."""
    if name == "default":
        from byname.link.candidates import CandidateSource
        from byname.link.pipeline import Pipeline

        return Pipeline(CandidateSource(bases))
    from byname.link.paper import PaperMethod

    return PaperMethod(frozenset(STEPS if name == "paper" else ()).difference(without), bases)
