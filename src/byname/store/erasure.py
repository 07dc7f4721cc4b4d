"""A thread without what was forgotten, and the marks that keep it from coming back."""

import hashlib
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from byname.model import Post, Thread
from byname.read import complete
from byname.read.quotes import copied
from byname.store.database import Connection, column, one

BLANK = "█"


class Forgotten:
    """Salted digests of the authors, threads and posts that were erased."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._salt: bytes = one(db, "SELECT salt FROM project")
        self._digests = set(column(db, "SELECT digest FROM forgotten"))

    def __bool__(self) -> bool:
        return bool(self._digests)

    def digest(self, *parts: str) -> bytes:
        return hashlib.blake2b(ascii(parts).encode(), key=self._salt, digest_size=16).digest()

    def add(self, *parts: str) -> None:
        self._digests.add(digest := self.digest(*parts))
        self._db.execute("INSERT OR IGNORE INTO forgotten VALUES (?)", (digest,))

    def has(self, *parts: str) -> bool:
        return self.digest(*parts) in self._digests

    def covers(self, thread: str, post: Post) -> bool:
        """Whether a post must stay out, also if this export does not name its author."""
        if post.author is not None:
            return self.has("author", author_key(post.author))
        return bool(post.text) and self.has("post", thread, post.id)


def author_key(author: str) -> str:
    """Exports differ in a handle's letter case and its @."""
    return author.strip().removeprefix("@").casefold()


def without(thread: Thread, gone: Collection[str], replies: Collection[str] = ()) -> Thread:
    """The thread without these posts, and with what others quote from them blanked.

    The text of a post that was erased earlier is not at hand. In new `replies` to such a post,
    every quotation that is not from the article is therefore taken to be from it.
    """
    whole = complete(thread).posts
    own_words = [_blank(post.text, post.quotes) for post in whole if post.id in gone]
    posts = []
    for post, marked in zip(thread.posts, whole, strict=True):
        if post.id in gone:
            if post is thread.posts[0]:
                posts.append(Post(post.id, ""))
            continue
        quoted = [(start, end, post.text[start:end]) for start, end in marked.quotes]
        stretches = [
            (start, end)
            for start, end, passage in quoted
            if any(copied(passage, source) for source in own_words)
            or (post.id in replies and not copied(passage, thread.posts[0].text))
        ]
        posts.append(replace(post, text=_blank(post.text, stretches)) if stretches else post)
    return replace(thread, posts=tuple(posts))


def _blank(text: str, stretches: Sequence[tuple[int, int]]) -> str:
    """Keeps the length, so that the post's other offsets hold, and nothing of the words' shape."""
    for start, end in stretches:
        text = text[:start] + re.sub(".", BLANK, text[start:end]) + text[end:]
    return text
