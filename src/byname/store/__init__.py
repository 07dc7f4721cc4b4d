"""The project file: threads, mentions and corrections."""

from byname.store.posts import is_quoted
from byname.store.project import Project
from byname.store.values import Changes, Correction, Known, Scope

__all__ = ["Changes", "Correction", "Known", "Project", "Scope", "is_quoted"]
