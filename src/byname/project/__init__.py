"""The jobs on a project: add, correct, forget and audit."""

from byname.project.project import Project

__all__ = ["Project"]
