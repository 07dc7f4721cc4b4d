"""A table's rows as comments, or as articles."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime

from byname.errors import BynameError
from byname.read.export import Export
from byname.read.fields.markup import Text, from_cell
from byname.read.fields.times import Clock
from byname.read.formats.source import error_at, located
from byname.read.layouts.columns import Columns
from byname.read.layouts.reddit import bare_id
from byname.read.options import Notes, ReadOptions
from byname.read.values import digest

ONE_THREAD = "comments"  # the thread of rows that name none
_NO_VALUE = {"nan", "na", "n/a", "none", "null", "\\n", "-"}
_NO_PARENT = {"0", "-1", "root", "false"}
_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0+")  # pandas writes 12.0 in a column with gaps
_ARTICLE_ROLES = {"article", "artikel", "articolo", "submission", "root", "post", "story"}
_COMMENT_ROLES = {"comment", "reactie", "commento", "reply"}
_LONGEST_ID = 200


def ids(columns: Columns, cells: list[str]) -> list[str]:
    """Ids as the file's maker had them, before a spreadsheet or data frame respelled them."""
    from_reddit = "linkid" in columns.keys or "subreddit" in columns.keys

    def plain(cell: str) -> str:
        if number := _WHOLE_NUMBER.fullmatch(cell):
            return number[1]
        if len(cell) > _LONGEST_ID and " " in cell:
            return digest(cell)
        return "" if cell.lower() in _NO_VALUE else bare_id(cell) if from_reddit else cell

    spellings = {cell: plain(cell) for cell in set(cells)}
    return [spellings[cell] for cell in cells]


def thread_ids(columns: Columns) -> list[str]:
    """Each row's thread: by the thread column, or else by the title or the article."""
    options = (ids(columns, columns[role]) for role in ("thread", "title", "article"))
    return [thread or title or body for thread, title, body in zip(*options, strict=True)]


def read_comments(columns: Columns, options: ReadOptions, notes: Notes) -> Export:
    export, text = Export(columns.table.name), _converter(options)
    threads = thread_ids(columns)
    unnamed = sum(
        1 for thread, cell in zip(threads, columns["text"], strict=True) if cell and not thread
    )
    if unnamed:
        remark = f"{unnamed:,} rows name no article, and form one thread (--thread-column)"
        notes.say(f"{export.name}: {remark}")
    threads = [thread or ONE_THREAD for thread in threads]
    times = _times(columns, options, notes)
    own, parents = ids(columns, columns["id"]), ids(columns, columns["parent"])
    taken = set(zip(threads, own, strict=True))
    article_rows = _article_rows(columns, threads, own, parents)
    articles = {threads[row]: own[row] for row in article_rows}
    _add_repeated_articles(columns, threads, export, options)
    rows = zip(threads, columns["text"], own, parents, columns["author"], times, strict=True)
    titles, others = columns["title"], columns.others()
    for row, (thread, cell, id, parent, author, time) in enumerate(rows):
        if parent == articles.get(thread) or (
            (parent == thread or parent.lower() in _NO_PARENT) and (thread, parent) not in taken
        ):
            parent = ""
        try:
            if row in article_rows:
                title, body = text(titles[row]).text, text(cell).text
                export.add_article(
                    thread,
                    title,
                    body,
                    author=author,
                    time=time,
                    columns=others[row],
                    row=columns.lines[row],
                )
            else:
                export.add_comment(
                    thread,
                    text(cell),
                    id=id,
                    parent=parent,
                    author=author,
                    time=time,
                    columns=others[row],
                    row=columns.lines[row],
                )
        except BynameError as error:
            raise error_at(export.name, columns.lines[row], error) from None
    return export


def read_articles(columns: Columns, options: ReadOptions, notes: Notes) -> Export:
    """A table with one article a row."""
    export, text = Export(columns.table.name), _converter(options)
    rows = zip(
        columns.lines, thread_ids(columns), columns["title"], columns["article"],
        columns["author"], _times(columns, options, notes), columns.others(), strict=True,
    )  # fmt: skip
    seen = set()
    for line, thread, title, body, author, time, others in rows:
        if not (title or body):
            export.left_out["without text"] += 1
            continue
        export.left_out["replaced by a later row"] += thread in seen
        seen.add(thread)
        with located(export.name, line):
            export.add_article(
                thread,
                text(title).text,
                text(body).text,
                author=author,
                time=time,
                columns=others,
                row=line,
            )
    return export


def _converter(options: ReadOptions) -> Callable[[str], Text]:
    convert = Text if options.keep_html else from_cell
    return lambda cell: convert(cell.replace("\r\n", "\n").replace("\r", "\n"))


def _article_rows(
    columns: Columns, threads: list[str], own: list[str], parents: list[str]
) -> set[int]:
    """Rows that are their thread's article, as a role column or the reply tree tells."""
    roles = [role.lower() for role in columns["role"]]
    rows = []
    if not _COMMENT_ROLES.isdisjoint(roles):
        rows = [row for row, role in enumerate(roles) if role in _ARTICLE_ROLES]
    elif any(parents):
        rows = [row for row, parent in enumerate(parents) if not parent]
        if any(own[row] not in (threads[row], "root") for row in rows):
            return set()
    per_thread = Counter(threads[row] for row in rows)
    return {row for row in rows if per_thread[threads[row]] == 1}


def _add_repeated_articles(
    columns: Columns, threads: list[str], export: Export, options: ReadOptions
) -> None:
    """The articles that stand beside their comments. Where rows disagree, most of them decide."""
    text, clock = _converter(options), Clock(options.date_order, options.timezone)
    clock.learn_order([*columns["time"], *columns["article_time"]])
    titles, bodies, authors, times = (
        _commonest(threads, columns[role])
        for role in ("title", "article", "article_author", "article_time")
    )
    for thread in dict.fromkeys(threads):
        if not (titles[thread] or bodies[thread]):
            continue
        try:
            time = clock.read(times[thread])
        except BynameError:  # a column that nobody asked for is no reason to refuse the file
            time = None
        with located(f"{export.name}, thread {thread!r:.80}"):
            title, body = text(titles[thread]).text, text(bodies[thread]).text
            export.add_article(thread, title, body, author=authors[thread], time=time)


def _commonest(threads: list[str], cells: list[str]) -> defaultdict[str, str]:
    counts = Counter(zip(threads, cells, strict=True))
    ranked = sorted(counts, key=lambda pair: (counts[pair], pair[1]))
    return defaultdict(str, (pair for pair in ranked if pair[1]))


def _times(columns: Columns, options: ReadOptions, notes: Notes) -> list[datetime | None]:
    clock, name = Clock(options.date_order, options.timezone), columns.table.name
    cells = list(_with_hours(columns))
    clock.learn_order([*cells, *columns["article_time"]])
    times: dict[str, datetime | None] = {}
    for line, cell in zip(columns.lines, cells, strict=True):
        try:
            times[cell] = times.get(cell) or clock.read(cell)
        except BynameError as error:
            raise error_at(
                name, line, f"{error}; --time-column takes another column, or none"
            ) from None
    if clock.assumed_zone and not options.timezone:
        notes.say(f"{name}: times without a zone are taken as UTC (--timezone)")
    return [times[cell] for cell in cells]


def _with_hours(columns: Columns) -> Iterator[str]:
    for date, hour in zip(columns["time"], columns["hour"], strict=True):
        date = date.removesuffix(" 00:00:00") if hour else date
        yield f"{date} {hour.replace('.', ':')}" if date and hour and ":" not in date else date
