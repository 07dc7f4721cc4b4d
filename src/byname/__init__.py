"""byname tells you who and what a discussion is about.

>>> import byname
>>> [mention.name for mention in byname.link("Schumi wins again").mentions]
['Michael Schumacher']
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from byname.errors import BynameError

# This imports the subpackage `link` too, so that it cannot later take the name of the function.
from byname.linker import Linker
from byname.model import Entity, Mention, Post, Thread

if TYPE_CHECKING:
    from byname.kb import KnowledgeBase
    from byname.people.cluster import cluster_people
    from byname.project import Project
    from byname.read import read as read_threads

__all__ = [
    "BynameError", "Entity", "KnowledgeBase", "Linker", "Mention", "Post", "Project", "Thread",
    "cluster_people", "link", "read_threads",
]  # fmt: skip

_ON_FIRST_USE = {
    "KnowledgeBase": ("byname.kb", "KnowledgeBase"),
    "Project": ("byname.project", "Project"),
    "cluster_people": ("byname.people.cluster", "cluster_people"),
    "read_threads": ("byname.read", "read"),
}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'byname' has no attribute {name!r}")
    module, attribute = _ON_FIRST_USE[name]
    return getattr(import_module(module), attribute)


@cache
def _default_linker() -> Linker:
    return Linker()


def link(thread: Thread | dict[str, Any] | str, **options: Any) -> Thread:
    """The thread, or a text as a thread of one post, with its mentions.

    The options are those of `Linker`; for many threads with options, keep one of those.
    """
    return (Linker(**options) if options else _default_linker()).link(thread)
