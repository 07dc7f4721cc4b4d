"""The last step of a run: the linker's new results become the mentions that users see."""

from typing import TYPE_CHECKING

from byname.project import id_migration
from byname.project.outcome import refresh
from byname.store.sql import Connection
from byname.store.values import Changes

if TYPE_CHECKING:
    from byname.kb import Bases


def publish(db: Connection, posts: set[int], bases: "Bases", changes: Changes) -> None:
    """Writes the mentions of the posts with these keys, corrections applied."""
    refresh(db, posts | id_migration.follow(db, posts, bases), changes)
