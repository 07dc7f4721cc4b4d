"""One thread from the parts that two exports hold."""

from byname.model import Post, Thread
from byname.read import limits
from byname.read.source import located

TITLE_END = "\n\n"  # between an article's title and its body


def merge(old: Thread, new: Thread) -> Thread:
    """Adds `new` to `old`, both read as `partial`. A post that comes again replaces the old one.

    An article that is absent (an empty root), or comes as its title alone, replaces nothing.
    """
    root = fuller_article(old.posts[0], new.posts[0])
    posts = {post.id: post for post in (*old.posts[1:], *new.posts[1:]) if post.id != root.id}
    merged = (root, *posts.values())
    with located(f"thread {new.id!r:.80}"):
        limits.check_thread(merged)
    return Thread(new.id, merged, new.lang or old.lang)


def fuller_article(old: Post, new: Post) -> Post:
    """The newer article, unless it is only the title or only the body of the older one."""
    title, _, body = old.text.partition(TITLE_END)
    if not new.text:
        return old if old.text or not (new.time or new.author) else new
    return old if body and new.text in (title, body) else new
