"""Reading a project's threads and entities, corrections applied."""

from collections import defaultdict

from byname.model import Mention, Thread
from byname.store.database import Connection, one
from byname.store.posts import post_of
from byname.store.values import Known, Size

MENTION = (
    'm.start, m."end", m.surface, m.type, m.entity, coalesce(e.renamed, m.name), m.title, m.wiki,'
    " m.qid, m.score, m.reason"
)
MENTIONS = "JOIN mentions m ON m.post = p.key JOIN entities e ON e.id = m.entity"
KNOWN = "id, coalesce(renamed, name), title, wiki, qid, type, coalesce(renamed, label, name)"


def thread(db: Connection, thread_id: str) -> Thread | None:
    listed = db.execute("SELECT key, lang FROM threads WHERE id = ?", (thread_id,)).fetchone()
    if listed is None:
        return None
    key, lang = listed
    mentions = defaultdict[int, list[Mention]](list)
    query = f"SELECT p.key, {MENTION} FROM posts p {MENTIONS} WHERE p.thread = ?"
    for row in db.execute(f"{query} ORDER BY p.key, m.start", (key,)):
        mentions[row[0]].append(Mention(*row[1:]))
    rows = db.execute(
        "SELECT key, id, text, iif(post, r.parent, p.parent), author, time,"
        " iif(post, r.quotes, p.quotes) FROM posts p LEFT JOIN results r ON post = key"
        " WHERE thread = ? ORDER BY position",
        (key,),
    )
    posts = (post_of(row, tuple(mentions.get(post, ()))) for post, *row in rows)
    return Thread(thread_id, tuple(posts), lang)


def catalog(db: Connection, only: str | None = None) -> dict[str, Known]:
    where, values = ("mentions > 0", ()) if only is None else ("id = ?", (only,))
    rows = db.execute(f"SELECT {KNOWN} FROM entities WHERE {where}", values)
    return {row[0]: Known._make(row) for row in rows}


def size(db: Connection) -> Size:
    threads = one(db, "SELECT count(*) FROM threads")
    return Size(
        threads,
        comments=one(db, "SELECT count(*) FROM posts") - threads,
        mentions=one(db, "SELECT coalesce(sum(mentions), 0) FROM entities"),
        entities=one(db, "SELECT count(*) FROM entities WHERE mentions > 0"),
        waiting=one(db, "SELECT count(*) FROM threads WHERE stage != 'done'"),
    )
