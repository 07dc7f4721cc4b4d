"""The last step of a run: the linker's new results become the mentions that users see."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from byname.project import id_migration
from byname.project.outcome import refresh
from byname.store import results
from byname.store.sql import Connection
from byname.store.values import Changes

if TYPE_CHECKING:
    from byname.kb import Bases


def publish(db: Connection, threads: Iterable[int], bases: "Bases", changes: Changes) -> None:
    """Writes the mentions of the threads with these keys, corrections applied."""
    posts = results.linked_posts(db, threads)
    refresh(db, posts | id_migration.follow(db, posts, bases), changes)
