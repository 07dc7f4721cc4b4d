"""The methods of "Named Entity Normalization in User Generated Content" (2008)."""

from byname.link.paper.normalize import PaperMethod

__all__ = ["PaperMethod"]
