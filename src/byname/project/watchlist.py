"""Noting the user's own entities in the project, so that tables need no base to list them."""

from byname.kb import OWN, Bases
from byname.kb.sources import is_table
from byname.store import watchlist
from byname.store.sql import Connection
from byname.store.watchlist import OwnEntity


def adopt(db: Connection, bases: Bases) -> None:
    """Makes the own entities of these bases the project's watchlist."""
    pages = [page for base in bases.all if base.lang == OWN for page in base.top(base.about.pages)]
    columns = {}
    for path in filter(is_table, reversed(bases.paths)):
        from byname.kb.sources.own_columns import own_columns

        columns.update(own_columns(path))
    own = (OwnEntity(bases.entity(p, OWN), p.type, columns.get(p.title, {})) for p in pages)
    watchlist.save(db, own)
