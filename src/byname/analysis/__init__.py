"""Counts, groups, comparisons and charts, written once for exports, Python and the command line.

`query` says what is asked, `columns` and `selection` turn that into rows, and the other modules
count them. Only this module and `query` can be imported without Polars.
"""

from byname.analysis.query import Query

__all__ = ["Query"]
