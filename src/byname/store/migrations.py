"""Making a project file, and bringing one of an earlier format up to date."""

from collections.abc import Callable
from pathlib import Path

from byname.files import PROJECT_ID
from byname.store import audits, posts
from byname.store.sql import Connection, column, one

FORMAT = 2
APPLICATION = int.from_bytes(PROJECT_ID)


def create(db: Connection) -> None:
    """Makes the tables of the present format in an empty database."""
    for statement in _schema():
        db.execute(statement)
    db.execute("INSERT INTO project (revision, salt) VALUES (0, randomblob(16))")
    db.execute(f"PRAGMA application_id = {APPLICATION}")
    db.execute(f"PRAGMA user_version = {FORMAT}")


def migrate(db: Connection) -> None:
    """Brings a project to the present format, in one transaction."""
    db.execute("BEGIN IMMEDIATE")
    for version in range(one(db, "PRAGMA user_version"), FORMAT):
        _STEPS[version](db)
        db.execute(f"PRAGMA user_version = {version + 1}")
    db.execute("COMMIT")


def _schema() -> list[str]:
    return Path(__file__).with_name("schema.sql").read_text(encoding="utf-8").split(";")


def _from_format_1(db: Connection) -> None:
    db.execute("ALTER TABLE anchors RENAME TO pins")
    added = {
        "threads": ["languages TEXT"],
        "posts": ["columns TEXT", "source TEXT", '"row" INTEGER'],
        "reports": ["project TEXT NOT NULL DEFAULT ''"],
        "pins": ["spared INTEGER NOT NULL DEFAULT 0"],
        "corrections": ["entity TEXT", "entity_name TEXT", "target_name TEXT", "thread_name TEXT"],
    }
    for table, definitions in added.items():
        for definition in definitions:
            db.execute(f"ALTER TABLE {table} ADD COLUMN {definition}")
    db.execute("ALTER TABLE audits RENAME TO old_audits")
    for statement in _schema():
        db.execute(statement)  # adds the tables that are new
    db.execute("INSERT INTO pools SELECT key FROM threads WHERE id = 'comments'")
    _bind_corrections(db)
    for audit in column(db, "SELECT id FROM old_audits"):
        _freeze_audit(db, audit)
    db.execute("DROP TABLE verdicts")
    db.execute("DROP TABLE old_audits")


def _bind_corrections(db: Connection) -> None:
    """Format 1 kept the ids that change in the log itself, and no names."""
    db.execute(
        "INSERT INTO bindings SELECT id, entities, target, target_ids, NULL, '[]' FROM corrections"
    )
    db.execute("UPDATE corrections SET entity = json_extract(entities, '$[0]')")
    db.execute(
        "UPDATE corrections SET target_name = json_extract(target, '$.name'), entity_name ="
        " coalesce((SELECT name FROM entities WHERE entities.id = corrections.entity), entity)"
    )
    for thread in column(db, "SELECT DISTINCT thread FROM corrections"):
        query = "UPDATE corrections SET thread_name = ? WHERE thread = ?"
        db.execute(query, (posts.title_of(db, thread), thread))
    db.execute("ALTER TABLE corrections DROP COLUMN entities")
    db.execute("ALTER TABLE corrections DROP COLUMN target_ids")


def _freeze_audit(db: Connection, audit: int) -> None:
    """Format 1 kept verdicts by position. They get their mentions where those are still sure."""
    query = "SELECT drawn_at, seed, population, revision FROM old_audits WHERE id = ?"
    drawn_at, seed, population, revision = db.execute(query, (audit,)).fetchone()
    query = "SELECT post, mentions, missed, judged_at FROM verdicts WHERE audit = ? ORDER BY place"
    sample = db.execute(query, (audit,)).fetchall()
    unchanged = one(db, "SELECT max(revision) FROM threads") == revision
    posts = audits.shuffled_posts(db, seed) if unchanged else [row[0] for row in sample]
    audits.freeze(db, posts, len(sample), seed, drawn_at=drawn_at, number=audit)
    query = "UPDATE audits SET population = ?, revision = ? WHERE id = ?"
    db.execute(query, (population, revision, audit))
    db.executemany(
        "UPDATE audit_posts SET verdicts = ?3, missed = ?4, judged_at = ?5"
        " WHERE audit = ?1 AND post = ?2",
        [(audit, *row) for row in sample],
    )
    db.execute(
        "UPDATE audit_posts SET mentions = NULL WHERE audit = ? AND verdicts IS NOT NULL AND"
        " (json_array_length(verdicts) != json_array_length(mentions) OR EXISTS"
        "  (SELECT 1 FROM effects JOIN corrections ON corrections.id = correction"
        "   WHERE effects.post = audit_posts.post AND made_at > judged_at))",
        (audit,),
    )


_STEPS: dict[int, Callable[[Connection], None]] = {1: _from_format_1}
