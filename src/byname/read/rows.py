"""Rows as posts: the comments or the articles of one frame, gathered by thread."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from byname.errors import BynameError
from byname.model import Post, Thread
from byname.read import limits
from byname.read.fields.markup import Quoting
from byname.read.formats.frames import Cells
from byname.read.formats.source import error_at, located
from byname.read.layouts.ids import role_ids
from byname.read.layouts.paths import reddit_id
from byname.read.merging import TITLE_END, id_clash
from byname.read.quotes import joined, marked_quotes
from byname.read.row_values import DELETED, RowValues
from byname.read.values import ROOT, content_ids

_NO_ARTICLE = Post(ROOT, "")
_NO_PARENT = {"", "0", "-1", "root", "false", "False", "FALSE"}
_ARTICLE_ROLES = {"article", "artikel", "articolo", "submission", "root", "post", "story"}
_COMMENT_ROLES = {"comment", "reactie", "commento", "reply"}


def article_threads(values: RowValues) -> Iterator[Thread]:
    """Yields a thread without comments for each row of a frame of articles."""
    titles, bodies = values.texts("title"), values.texts("article")
    roots = _articles(values, range(len(titles)), titles, bodies, values.take_others())
    return (Thread(thread, (root,)) for thread, root in roots.items() if thread)


def comment_threads(values: RowValues, top: str | None) -> Iterator[Thread]:
    """Yields the threads of a frame of comments, not yet `complete`.

    `top` is the parent of comments that reply to no other. The rows that name no thread come out
    as one thread with an empty id. Raises on a bad row, unless those are skipped.
    """
    comments = _Comments(values, top)
    roots = _repeated_articles(values)
    article_rows = _article_rows(values, comments.ids, comments.parents)
    titles = values.texts("title") if article_rows else []
    others = values.take_others()
    roots |= _articles(values, article_rows, titles, comments.texts, others)
    article_ids = {values.threads[row]: comments.ids[row] for row in article_rows}
    for thread, rows in comments.rows_by_thread({*article_rows, *values.skipped}).items():
        posts = comments.posts(rows, others, {thread, article_ids.get(thread, "")})
        yield Thread(thread, (roots.pop(thread, _NO_ARTICLE), *posts))
    yield from (Thread(thread, (root,)) for thread, root in roots.items())


class _Comments:
    def __init__(self, values: RowValues, top: str | None) -> None:
        self.values, self.frame, self.top = values, values.frame, top
        self.texts = values.texts("text")
        self.ids = role_ids(values.columns, "id").copy()
        self.parents = role_ids(values.columns, "parent")

    def rows_by_thread(self, without: set[int]) -> dict[str, list[int]]:
        """The rows that have a comment. The others are counted."""
        by_thread = defaultdict[str, list[int]](list)
        for row, (thread, text) in enumerate(zip(self.values.threads, self.texts, strict=True)):
            if row in without:
                continue
            if len(text) < 30 and (text in DELETED or not text.strip()):
                self.frame.left_out["deleted" if text in DELETED else "without text"] += 1
            elif len(text) > limits.POST_CHARACTERS:
                try:
                    limits.check_post(text)
                except BynameError as error:
                    self.values.reject(row, error)
            else:
                by_thread[thread].append(row)
        return by_thread

    def posts(self, rows: list[int], others: list[Cells], article: set[str]) -> list[Post]:
        """The comments of one thread. `article` has the ids that stand for its article."""
        ids, texts, parents, values = self.ids, self.texts, self.parents, self.values
        authors, times, numbers, name = (
            values.authors,
            values.times,
            values.numbers,
            self.frame.name,
        )
        above = values.columns.above
        self._make_ids([row for row in rows if not ids[row]])
        taken, posts = set(map(ids.__getitem__, rows)), dict[str, Post]()
        for row in rows:
            text, post_id, parent = texts[row], ids[row], parents[row]
            if not parent and above and (enclosing := above[row]) is not None:
                parent = ids[enclosing]
            if parent and parent not in taken:
                parent = reddit_id(parent) if parent[2:3] == "_" else parent
                if parent not in taken and (parent in article or parent in _NO_PARENT):
                    parent = ""
            quotes = marked_quotes(text)
            if isinstance(text, Quoting):
                quotes = joined([*text.quotes, *quotes])
                text = str(text)
            if post_id == ROOT:
                post_id = f"{ROOT}-comment"
            post = Post(
                post_id, text, parent or self.top, authors[row], times[row], quotes, (),
                others[row], name, numbers[row],
            )  # fmt: skip
            if post_id in posts:
                self._count_copy(posts[post_id], post, row)
            posts[post_id] = post
        self._check_size(rows, list(posts.values()))
        return list(posts.values())

    def _make_ids(self, rows: list[int]) -> None:
        values = self.values
        posts = [
            (self.texts[r], values.authors[r], values.as_written(values.times[r])) for r in rows
        ]
        for row, made in zip(rows, content_ids(posts) if rows else (), strict=True):
            self.ids[row] = made

    def _count_copy(self, known: Post, post: Post, row: int) -> None:
        if known.text == post.text and known.author == post.author:
            self.frame.left_out["repeated"] += 1
        elif post.time and (known.author, known.time) == (post.author, post.time):
            self.frame.left_out["replaced by an edit"] += 1
        else:  # skipping such rows would lose most of a file whose ids are row numbers
            raise error_at(self.frame.name, self.frame.lines[row], id_clash(post.id))

    def _check_size(self, rows: list[int], posts: list[Post]) -> None:
        size = sum([len(post.text) for post in posts])
        if len(posts) >= limits.THREAD_POSTS or size > limits.THREAD_CHARACTERS:
            with located(self.frame.name, self.frame.lines[rows[: limits.THREAD_POSTS][-1]]):
                limits.check_thread([_NO_ARTICLE, *posts])


def _articles(
    values: RowValues,
    rows: Iterable[int],
    titles: list[str],
    bodies: list[str],
    others: list[Cells],
) -> dict[str, Post]:
    """The articles in these rows, by thread. A row may add the body to an earlier row's title."""
    roots: dict[str, Post] = {}
    earlier: dict[str, tuple[str, str]] = {}
    for row in rows:
        if row in values.skipped:
            continue
        thread, title, body = values.threads[row], titles[row], bodies[row]
        if not (title or body or thread):
            continue
        old_title, old_body = earlier.get(thread, ("", ""))
        if (old_title and title) or (old_body and body):
            values.frame.left_out["replaced by a later row"] += 1
        earlier[thread] = title, body = title or old_title, body or old_body
        columns = {**roots[thread].columns, **others[row]} if thread in roots else others[row]
        try:
            text = _article_text(title, body)
        except BynameError as error:
            values.reject(row, error)
            continue
        roots[thread] = Post(
            ROOT, text, None, values.authors[row], values.times[row],
            columns=columns, source=values.frame.name, row=values.numbers[row],
        )  # fmt: skip
    return roots


def _article_text(title: str, body: str) -> str:
    title, body = title.strip(), body.strip()
    parts = [body] if body.partition("\n")[0].strip() == title else [title, body]
    text = TITLE_END.join(str(part) for part in parts if part and part not in DELETED)
    limits.check_post(text)
    return text


def _article_rows(values: RowValues, ids: list[str], parents: list[str]) -> list[int]:
    """Rows that are their thread's article, as a role column or the reply tree tells."""
    threads, rows = values.threads, []
    roles = [role.lower() for role in values.columns["role"]] if "role" in values.columns else []
    if not _COMMENT_ROLES.isdisjoint(roles):
        rows = [row for row, role in enumerate(roles) if role in _ARTICLE_ROLES]
    elif any(parents) and not values.columns.fields:
        rows = [row for row, parent in enumerate(parents) if not parent]
        if any(ids[row] not in (threads[row], "root") for row in rows):
            return []
    per_thread = Counter(threads[row] for row in rows)
    return [row for row in rows if per_thread[threads[row]] == 1]


def _repeated_articles(values: RowValues) -> dict[str, Post]:
    """The articles that stand beside their comments. Where rows disagree, most of them decide."""
    titles, bodies, authors, times = (
        _commonest(values.threads, values.columns[role])
        for role in ("title", "article", "article_author", "article_time")
    )
    if not (titles or bodies):
        return {}
    roots, first_rows = {}, dict(zip(values.threads[::-1], values.numbers[::-1], strict=True))
    for thread in dict.fromkeys([*titles, *bodies]):
        time = None
        with suppress(BynameError):  # a column that nobody asked for is no reason to refuse a file
            time = values.clock.read(times[thread])
        with located(f"{values.frame.name}, thread {thread!r:.80}"):
            title, body = (
                values.text("title", titles[thread]),
                values.text("article", bodies[thread]),
            )
            text = _article_text(title, body)
        roots[thread] = Post(
            ROOT,
            text,
            None,
            authors[thread] or None,
            time,
            source=values.frame.name,
            row=first_rows[thread],
        )
    return roots


def _commonest(threads: list[str], cells: list[str]) -> defaultdict[str, str]:
    counts = Counter(zip(threads, cells, strict=True) if any(cells) else ())
    ranked = sorted(counts, key=lambda pair: (counts[pair], pair[1]))
    return defaultdict(str, (pair for pair in ranked if pair[1]))
