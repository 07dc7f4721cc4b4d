"""Reading a project's threads and entities, corrections applied."""

from collections import defaultdict

from byname.model import Mention, Thread
from byname.store.posts import post_of
from byname.store.sql import Connection, column, one
from byname.store.values import Size

MENTION = (
    'm.start, m."end", m.surface, m.type, m.entity, coalesce(e.renamed, m.name), m.title, m.wiki,'
    " m.qid, m.score, m.reason"
)
MENTIONS = "JOIN mentions m ON m.post = p.key JOIN entities e ON e.id = m.entity"


def thread(db: Connection, thread_id: str) -> Thread | None:
    """Returns the thread with this id and its mentions, or None."""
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
        ' iif(post, r.quotes, p.quotes), columns, source, "row"'
        " FROM posts p LEFT JOIN results r ON post = key WHERE thread = ? ORDER BY position",
        (key,),
    )
    posts = (post_of(row, tuple(mentions.get(post, ()))) for post, *row in rows)
    return Thread(thread_id, tuple(posts), lang)


def size(db: Connection) -> Size:
    """Returns how much the project holds."""
    threads = one(db, "SELECT count(*) FROM threads")
    return Size(
        threads,
        comments=one(db, "SELECT count(*) FROM posts") - threads,
        mentions=one(db, "SELECT coalesce(sum(mentions), 0) FROM entities"),
        entities=one(db, "SELECT count(*) FROM entities WHERE mentions > 0"),
        waiting=one(db, "SELECT count(*) FROM threads WHERE stage != 'done'"),
    )


def spellings(db: Connection) -> list[tuple[str, str, int, float, int]]:
    """Returns each folded spelling and entity with its mentions, their total score, and how many
    of them are not quoted."""
    return db.execute(
        "SELECT spelling, entity, count(*), total(coalesce(score, 1)), sum(NOT quoted)"
        " FROM mentions GROUP BY spelling, entity"
    ).fetchall()


def authors(db: Connection) -> list[tuple[str, bool]]:
    """Returns each author with whether they wrote comments or articles; twice if they did both."""
    query = "SELECT DISTINCT author, position > 0 FROM posts WHERE author IS NOT NULL"
    return db.execute(query).fetchall()


def public_entities(db: Connection) -> set[str]:
    """Returns the ids of the entities that an article names, or that the user listed."""
    query = (
        "SELECT entity FROM mentions WHERE reason = 'own entity' UNION"
        " SELECT entity FROM posts CROSS JOIN mentions ON post = key WHERE position = 0"
    )
    return set(column(db, query))


def uses(db: Connection, entity_id: str) -> list[tuple[str, int, int, str | None]]:
    """Returns the post's text, the offsets and the language of each mention of an entity."""
    query = (
        'SELECT text, start, "end", lang FROM mentions JOIN posts p ON p.key = post'
        " JOIN threads t ON t.key = thread WHERE entity = ?"
    )
    return db.execute(query, (entity_id,)).fetchall()
