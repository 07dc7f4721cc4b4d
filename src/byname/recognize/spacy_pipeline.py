"""A spaCy pipeline as the recogniser, which opens the languages that spaCy has models for."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from byname.errors import BynameError
from byname.model import Span

_TYPES = {
    **dict.fromkeys(["PER", "PERSON", "PRS", "PERSNAME", "PS"], "PER"),
    **dict.fromkeys(["ORG", "ORGANIZATION", "ORGNAME", "GPE_ORG", "OG"], "ORG"),
    **dict.fromkeys(["LOC", "GPE", "GPE_LOC", "FAC", "FACILITY", "PLACENAME", "GEOGNAME"], "LOC"),
    "LC": "LOC",
}
# Dates, amounts and nationalities are no mentions.
_NO_NAMES = {
    "CARDINAL", "DATE", "DATETIME", "DT", "LANGUAGE", "MONEY", "MSR", "NAT_REL_POL", "NORP",
    "NUMERIC_VALUE", "ORDINAL", "PERCENT", "PERIOD", "QT", "QUANTITY", "TI", "TIME", "TME",
}  # fmt: skip


def spans_of(entities: Iterable[Any]) -> list[Span]:
    """Returns the spans of those of spaCy's entities that are names."""
    return [
        Span(entity.start_char, entity.end_char, _TYPES.get(entity.label_.upper(), "MISC"))
        for entity in entities
        if entity.label_.upper() not in _NO_NAMES
    ]


class SpacyRecognizer:
    """Takes the `doc.ents` of a pipeline."""

    def __init__(self, nlp: Any) -> None:
        self._nlp = nlp
        self.version = "spacy:{lang}_{name}-{version}".format_map(nlp.meta)

    @classmethod
    def load(cls, name: str) -> Self:
        """Returns the recogniser for an installed pipeline, or for one in a folder.

        Raises BynameError if spaCy or the pipeline is missing.
        """
        try:
            import spacy

            return cls(spacy.load(name))
        except ImportError as error:
            raise BynameError(f"{error}; install byname with its `spacy` extra") from None
        except OSError:
            raise BynameError(f"spaCy finds no pipeline {name!r}; install it first") from None

    def find(self, texts: Sequence[str]) -> list[list[Span]]:
        """Returns the spans of the names that the pipeline finds in each text."""
        self._nlp.max_length = max([self._nlp.max_length, *map(len, texts)])
        # spaCy cannot hash a lone surrogate; "?" keeps the offsets.
        docs = self._nlp.pipe(text.encode(errors="replace").decode() for text in texts)
        return [spans_of(doc.ents) for doc in docs]
