"""Text to typed spans."""

from collections.abc import Sequence
from typing import Protocol

from byname.model import Span


class Recognizer(Protocol):
    """Finds names. A text's spans do not depend on the other texts of a call."""

    @property
    def version(self) -> str:
        """Changes whenever the spans might."""

    def find(self, texts: Sequence[str]) -> list[list[Span]]:
        """Each text's spans, in order and not overlapping, hints under `SURE` included."""
