"""The articles and comments of one file, which come in any order, gathered into threads."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime

from byname.model import Post, Thread, Value
from byname.read import limits
from byname.read.fields.markup import Text
from byname.read.merging import TITLE_END, id_clash
from byname.read.quotes import joined, marked_quotes
from byname.read.values import ROOT, with_ids

DELETED = ("[deleted]", "[removed]", "[ Removed by Reddit ]")


class Export:
    """Each format's reader adds what it finds, and counts in `left_out` what it does not add."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.left_out: Counter[str] = Counter()
        self._articles: dict[str, Post] = {}
        self._comments: dict[str, list[Post]] = {}  # for every thread, in the order of the file
        self._positions: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._sizes: Counter[str] = Counter()

    def add_article(
        self,
        thread: str,
        title: str,
        body: str,
        *,
        author: str = "",
        time: datetime | None = None,
        columns: dict[str, Value] | None = None,
        row: int | None = None,
    ) -> None:
        title, body = title.strip(), body.strip().replace("\r\n", "\n")
        parts = [body] if body.partition("\n")[0].strip() == title else [title, body]
        text = TITLE_END.join(part for part in parts if part and part not in DELETED)
        limits.check_post(text)
        self._comments.setdefault(thread, [])
        self._articles[thread] = Post(
            ROOT, text, None, _author(author), time, (), (), columns or {}, self.name, row
        )

    def add_comment(
        self,
        thread: str,
        content: Text,
        *,
        id: str = "",
        parent: str = "",
        author: str = "",
        time: datetime | None = None,
        columns: dict[str, Value] | None = None,
        row: int | None = None,
    ) -> None:
        """Without an `id` it gets one from its content; without a `parent` it is top-level."""
        text, quotes = content
        if not text.strip() or text in DELETED:
            self.left_out["deleted" if text in DELETED else "without text"] += 1
            return
        limits.check_post(text)
        if marked := marked_quotes(text):
            quotes = joined([*quotes, *marked])
        id = f"{ROOT}-comment" if id == ROOT else id
        post = Post(
            id,
            text,
            parent or None,
            _author(author),
            time,
            quotes,
            (),
            columns or {},
            self.name,
            row,
        )
        comments, positions = self._comments.setdefault(thread, []), self._positions[thread]
        if id in positions:
            comments[positions[id]] = self._later_version(comments[positions[id]], post)
            return
        if id:
            positions[id] = len(comments)
        comments.append(post)
        self._sizes[thread] += len(text)
        limits.check(len(comments) + 1, limits.THREAD_POSTS, "posts in one thread")
        limits.check(self._sizes[thread], limits.THREAD_CHARACTERS, "characters in one thread")

    def threads(self) -> Iterator[Thread]:
        """The threads, not yet `complete`. One without an article has an empty root."""
        for thread, comments in self._comments.items():
            yield Thread(thread, (self._articles.get(thread, Post(ROOT, "")), *with_ids(comments)))

    def _later_version(self, known: Post, post: Post) -> Post:
        if known.text == post.text and known.author == post.author:
            self.left_out["repeated"] += 1
        elif post.time and (known.author, known.time) == (post.author, post.time):
            self.left_out["replaced by an edit"] += 1
        else:
            raise id_clash(post.id)
        return post


def _author(name: str) -> str | None:
    return None if name in DELETED else name.strip() or None
