"""A thread without what was forgotten, and the marks that keep it from coming back."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from byname.model import Post, Thread
from byname.read import complete
from byname.read.layouts.column_names import names_author
from byname.read.quotes import copied
from byname.store.digests import Digests
from byname.store.sql import Connection

BLANK = "█"


class Forgotten(Digests):
    """Salted digests of the authors, threads and posts that were erased."""

    def __init__(self, db: Connection) -> None:
        super().__init__(db, "forgotten")

    def add_post(self, thread: str, post: Post) -> None:
        """Keeps a post of the thread with this id out from now on."""
        self.add("post", thread, post.id)
        self.add("text", post.text)

    def without_columns(self, thread: Thread) -> Thread:
        """Returns the thread without the column values that repeat a forgotten author or text.

        Exports give a reply such columns as its parent's author and text.
        """

        def repeats(value: object) -> bool:
            if not value or not isinstance(value, str):
                return False
            return self.has("text", value) or self.has("author", author_key(value))

        posts = (
            replace(post, columns={k: v for k, v in post.columns.items() if not repeats(v)})
            for post in thread.posts
        )
        return replace(thread, posts=tuple(posts))

    def covers(self, thread: str, post: Post) -> bool:
        """Returns whether a post must stay out, however this export names its author, if at all."""
        if post.author is not None:
            names = [post.author, *(v for name, v in post.columns.items() if names_author(name))]
            return any(self.has("author", author_key(str(name))) for name in names)
        return bool(post.text) and self.has("post", thread, post.id)


def author_key(author: str) -> str:
    """Returns an author's name without letter case or a leading @, in which exports differ."""
    return author.strip().removeprefix("@").casefold()


def without(thread: Thread, gone: Collection[str], replies: Collection[str] = ()) -> Thread:
    """Returns the thread without these posts, and with what others quote from them blanked.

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
        ranges = [
            (start, end)
            for start, end, passage in quoted
            if any(copied(passage, source) for source in own_words)
            or (post.id in replies and not copied(passage, thread.posts[0].text))
        ]
        posts.append(replace(post, text=_blank(post.text, ranges)) if ranges else post)
    return replace(thread, posts=tuple(posts))


def _blank(text: str, ranges: Sequence[tuple[int, int]]) -> str:
    """Keeps the length, so that the post's other offsets hold, and nothing of the words' shape."""
    for start, end in ranges:
        text = text[:start] + re.sub(".", BLANK, text[start:end]) + text[end:]
    return text
