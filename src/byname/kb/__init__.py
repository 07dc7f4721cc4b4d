"""Knowledge bases: one read-only file format, its look-ups, and the sources that write it."""

from byname.kb.base import KnowledgeBase
from byname.kb.bases import Bases
from byname.kb.derived import bare_title
from byname.kb.values import DERIVED, OWN, STATED, Candidate, Match, Page

__all__ = [
    "DERIVED", "OWN", "STATED", "Bases", "Candidate", "KnowledgeBase", "Match", "Page",
    "bare_title",
]  # fmt: skip
