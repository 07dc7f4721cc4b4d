"""The address of an article, from a link to one of its comments."""

import re

_COMMENT_PARAMETER = re.compile(
    r"(?<=[?&])(?:(?:reply_?)?comment_?(?:id|urn)?|lc|replytocom|focusedcommentid|__cft__[^=&]*"
    r"|__tn__)=[^&#]*&?",
    re.IGNORECASE,
)
_COMMENT_PART = re.compile(
    r"#(?:(?:comment|reactie)[\w-]*|(?:c|p|r|post)?[-_]?\d+)$|(?<=/)c(?:omment)?/\d{6,}/?$"
)
_REDDIT_COMMENT = re.compile(r"(.*/r/\w+/comments/\w+/[^/]*/)\w+/?(?:\?.*)?")


def thread_address(link: str) -> str:
    """Returns a link without the part that names a comment. Any other text stays as it is."""
    if "/" not in link or " " in link:
        return link
    if reddit := _REDDIT_COMMENT.fullmatch(link[:1000]):
        return reddit[1]
    plain = _COMMENT_PART.sub("", _COMMENT_PARAMETER.sub("", link))
    return link if plain == link else plain.rstrip("?&")
