"""A thread's spans to entities."""

from typing import TYPE_CHECKING, Protocol

from byname.model import Mention, Spans, Thread

if TYPE_CHECKING:
    from byname.kb import Bases


class Method(Protocol):
    """A way to link. It does no I/O, and a thread's result depends on no other thread."""

    def __call__(
        self, thread: Thread, spans: Spans, bases: "Bases", *, given: bool, explain: bool
    ) -> list[list[Mention]]:
        """The mentions of each post. With `given`, exactly one for each span."""
