"""One thread from the parts that two exports hold."""

from byname.errors import BynameError
from byname.model import Post, Thread
from byname.read import limits

TITLE_END = "\n\n"  # between an article's title and its body


def merge(old: Thread, new: Thread) -> Thread:
    """Adds `new` to `old`, both read as `partial`. A post that comes again replaces the old one.

    An article that is absent (an empty root), or comes as its title alone, replaces nothing.
    """
    root = _fuller_article(old.posts[0], new.posts[0])
    posts = {post.id: post for post in old.posts[1:]}
    try:
        for post in new.posts[1:]:
            known = posts.get(post.id, post)
            if known.text != post.text and len({known.author, post.author} - {None}) == 2:
                raise id_clash(post.id)
            posts[post.id] = post
        posts.pop(root.id, None)
        merged = (root, *posts.values())
        limits.check_thread(merged)
    except BynameError as error:
        raise BynameError(f"thread {new.id!r:.80}: {error}") from None
    return Thread(new.id, merged, new.lang or old.lang)


def id_clash(post: str) -> BynameError:
    return BynameError(
        f"two different comments have the id {post!r:.80}; if a table's ids are only row "
        "numbers, give --id-column none"
    )


def _fuller_article(old: Post, new: Post) -> Post:
    """The newer article, unless it is only the title or only the body of the older one."""
    title, _, body = old.text.partition(TITLE_END)
    if not new.text:
        return old if old.text or not (new.time or new.author) else new
    bare_title = "\n" not in new.text and (
        title.startswith(new.text) or new.text.startswith(f"{title} ")
    )
    return old if body and (bare_title or new.text == body) else new
