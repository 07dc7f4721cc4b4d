"""Text to typed spans."""

from collections.abc import Sequence
from typing import Protocol

from byname.errors import BynameError
from byname.model import Span


class Recognizer(Protocol):
    """Finds names. A text's spans do not depend on the other texts of a call."""

    @property
    def version(self) -> str:
        """Changes whenever the spans might."""

    def find(self, texts: Sequence[str]) -> list[list[Span]]:
        """Returns each text's spans, sorted by start and end.

        Those that score `SURE` or more never overlap. The others are hints and alternatives, which
        may overlap any span.
        """


def open_recognizer(choice: Recognizer | str | None = None) -> Recognizer:
    """Returns the bundled recogniser, or the spaCy pipeline that `spacy:NAME_OR_FOLDER` names.

    A `Recognizer` is returned as it is. Raises BynameError if the choice cannot be loaded.
    """
    if choice is None:
        from byname.recognize.bundled import BundledRecognizer

        return BundledRecognizer()
    if not isinstance(choice, str):
        return choice
    if not choice.startswith("spacy:"):
        raise BynameError(f"unknown recogniser {choice!r}; name one as in spacy:de_core_news_sm")
    from byname.recognize.spacy_pipeline import SpacyRecognizer

    return SpacyRecognizer.load(choice.removeprefix("spacy:"))
