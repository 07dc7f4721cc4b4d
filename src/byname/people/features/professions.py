"""The fields of professions, such as `sport` or `law`, and which of them one life combines."""

import re
from collections.abc import Iterable

from byname.people.features.lexicon import lexicon

LOCAL = frozenset({"council", "trade", "school", "health", "church"})  # practised in one town
_NEUTRAL = {"business", "private"}  # anyone may chair something, or live somewhere
_RELATED = (  # fields that one career often spans
    {"council", "politics"}, {"politics", "law", "media", "forces"}, {"arts", "media"},
    {"science", "health"}, {"science", "school", "media"}, {"science", "politics"},
)  # fmt: skip


def fields_in(text: str, lang: str) -> frozenset[str]:
    """Returns the fields of all professions that a text names."""
    kinds = map(lexicon(lang, "professions").kind, set(re.findall(r"\w+", text.lower())))
    return frozenset(filter(None, kinds))


def clash(some: Iterable[str | None], others: Iterable[str | None]) -> bool:
    """Returns whether both hold a field that tells something, and no career would span any two."""
    ours, theirs = ({field for field in each if field} - _NEUTRAL for each in (some, others))
    is_related = ours & theirs or any(ours & career and theirs & career for career in _RELATED)
    return bool(ours and theirs and not is_related)
