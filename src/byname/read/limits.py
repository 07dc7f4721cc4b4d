"""How large input may be. Each limit is far above real discussions, and refused quickly."""

from collections.abc import Iterable, Sequence

from byname.errors import BynameError
from byname.model import Post

POST_CHARACTERS = 2_000_000
THREAD_POSTS = 250_000
THREAD_CHARACTERS = 100_000_000
LINE_CHARACTERS = 200_000_000  # also of a JSON document, which is parsed whole
TABLE_ROWS = 5_000_000
TABLE_COLUMNS = 5_000
TABLE_CELLS = 200_000_000
SHEET_CELLS = 30_000_000
XML_DEPTH = 100
EXPANSION = 400  # times its size that a compressed file may unpack to,
FREE_EXPANSION = 8_000_000  # once past this many bytes


def check(amount: int, limit: int, what: str) -> None:
    """Raises BynameError if `amount` is past `limit`; `what` is like "characters in one post"."""
    if amount > limit:
        raise BynameError(f"more than {limit:,} {what}, which is byname's limit; split it up")


def whole(lines: Iterable[str], limit: int, what: str) -> str:
    """Returns the lines as one text. Raises BynameError as soon as it is longer than `limit`."""
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        size += len(line)
        check(size, limit, what)
    return "".join(kept)


def check_post(text: str) -> None:
    """Raises BynameError if a post's text is too long."""
    check(len(text), POST_CHARACTERS, "characters in one post")


def check_thread(posts: Sequence[Post]) -> None:
    """Raises BynameError if a thread has too many posts or too much text."""
    check(len(posts), THREAD_POSTS, "posts in one thread")
    check(sum(len(post.text) for post in posts), THREAD_CHARACTERS, "characters in one thread")


def check_expansion(unpacked: int, packed: int) -> None:
    """Raises BynameError if `packed` bytes have unpacked to as many as a compression bomb's do."""
    if unpacked > max(FREE_EXPANSION, EXPANSION * packed):
        raise BynameError(
            f"it unpacks to more than {EXPANSION} times its size, as a compression bomb does; "
            "if you trust it, unpack it first"
        )
