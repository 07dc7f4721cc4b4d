"""The project file: its format, its migrations and all SQL on it.

Each module covers some tables, with functions that take an open connection from `Database`.
"""

from byname.store.posts import is_quoted
from byname.store.values import Changes, Correction, Scope, ShownEntity

__all__ = ["Changes", "Correction", "Scope", "ShownEntity", "is_quoted"]
