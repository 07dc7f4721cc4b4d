"""One thread from the parts that two exports hold."""

from dataclasses import replace

from byname.errors import BynameError
from byname.model import Post, Thread
from byname.read import limits
from byname.read.values import is_exact

TITLE_END = "\n\n"  # between an article's title and its body


def merge(old: Thread, new: Thread) -> Thread:
    """Returns thread `old` with the posts of `new` added. Both were read as `partial`.

    A post that comes again replaces the old one. An article that is absent (an empty root), or
    comes as its title alone, replaces nothing. Raises BynameError if one id stands for two
    different comments.
    """
    root = _fuller_article(old.posts[0], new.posts[0])
    root = _with_columns_of(new.posts[0], root, newer=True)
    root = _with_columns_of(old.posts[0], root)
    posts = {post.id: post for post in old.posts[1:]}
    try:
        _refuse_row_numbers(posts, new)
        for post in new.posts[1:]:
            known = posts.get(post.id, post)
            if known.text != post.text and _by_two_people(known, post):
                raise id_clash(post.id)
            posts[post.id] = _with_columns_of(known, post)
        posts.pop(root.id, None)
        merged = (root, *posts.values())
        limits.check_thread(merged)
    except BynameError as error:
        raise BynameError(f"thread {new.id!r:.80}: {error}") from None
    return Thread(new.id, merged, new.lang or old.lang)


def _by_two_people(old: Post, new: Post) -> bool:
    """One export may name an author whom another numbers, so the same second outweighs that."""
    same_moment = is_exact(new.time) and old.time == new.time
    return len({old.author, new.author} - {None}) == 2 and not same_moment


def _with_columns_of(other: Post, post: Post, *, newer: bool = False) -> Post:
    if other.columns.keys() <= post.columns.keys() and not (newer and other.columns):
        return post
    first, second = (post, other) if newer else (other, post)
    return replace(post, columns={**first.columns, **second.columns})


def _refuse_row_numbers(known: dict[str, Post], new: Thread) -> None:
    """Without authors, only their number shows that changed texts are no edits."""
    pairs = [(known[p.id], p) for p in new.posts[1:] if p.id in known and p.id.isdigit()]
    others = [
        post.id
        for old, post in pairs
        if old.text != post.text and not (post.author or (post.time and post.time == old.time))
    ]
    if len(others) >= 2 and len(others) * 2 > len(pairs):
        raise id_clash(others[0])


def id_clash(post: str) -> BynameError:
    """Returns the error for two comments with one id."""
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
