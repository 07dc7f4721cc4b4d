"""Invented discussions, and a recogniser that is too simple to surprise a test."""

import io
import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

from byname import export
from byname.model import Post, Span, Thread
from byname.project import Project
from byname.project.publishing import publish
from byname.store import Changes, results

TABLES = ("mentions", "entities", "timeline", "pairs", "threads", "network")
START = datetime(2024, 3, 1, 9, tzinfo=UTC)


class Capitals:
    """Takes every run of capitalised words for a person's name, and notes what it has read."""

    def __init__(self, version="capitals 1"):
        self.version, self.read = version, []

    def find(self, texts):
        self.read += texts
        pattern = re.compile(r"\b[A-Z]\w+(?: [A-Z]\w+)*")
        return [[Span(*match.span(), "PER") for match in pattern.finditer(t)] for t in texts]


def comment(number, text, author=None, parent=None, quotes=()):
    time = START + timedelta(hours=5 * number)
    return Post(f"c{number}", text, parent, author or f"user{number}", time, quotes)


def thread(name, article, *comments, lang="en"):
    """Comments are posts, or texts that are numbered from 1."""
    posts = [comment(n, c) if isinstance(c, str) else c for n, c in enumerate(comments, 1)]
    return Thread(name, (Post("root", article, time=START if article else None), *posts), lang)


def project_of(path, *threads, recognizer=None, method="paper-baseline", **options):
    """By the paper's baseline: its few rules make the expected links plain."""
    project = Project(path, recognizer=recognizer or Capitals())
    project.add(threads, method=method, workers=1, **options)
    return project


def base(folder, *rows):
    """A base of English pages, from rows of title and QID."""
    (folder := folder / "en").mkdir(parents=True)
    lines = ["title\tqid\ttype", *(f"{title}\t{qid}\tPER" for title, qid in rows)]
    (folder / "entities.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return folder


def links(project, name=None):
    """`(post, surface, entity)` for each mention, in one thread or in all."""
    threads = [project.thread(name)] if name else project.threads()
    return [(p.id, m.surface, m.entity) for t in threads for p in t.posts for m in p.mentions]


def exported(project, what, format=None):
    export.write(project, what, file := io.BytesIO(), export.format_for(what, None, format))
    return file.getvalue()


def exports(project):
    return {what: exported(project, what) for what in TABLES}


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def relink_as(project, name):
    """Has the linker give all mentions to the local entity `name`, as new comments might."""
    with project.database.writing() as db:
        for post, links in db.execute("SELECT post, links FROM results").fetchall():
            moved = [[*link[:3], f"local:{name}", name, *link[5:]] for link in json.loads(links)]
            db.execute("UPDATE results SET links = ? WHERE post = ?", (json.dumps(moved), post))
        publish(
            db,
            results.linked_posts(db, results.threads_at(db, "done")),
            project.linker().bases,
            Changes(),
        )
