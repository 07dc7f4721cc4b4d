"""A project as one HTML file that needs nothing else."""

from byname.report.writing import write_report

__all__ = ["write_report"]
