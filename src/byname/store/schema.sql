-- The project file. docs/internals/project-file.md describes every table and column.

CREATE TABLE IF NOT EXISTS project (revision INTEGER NOT NULL, salt BLOB NOT NULL);

CREATE TABLE IF NOT EXISTS setups (
    key INTEGER PRIMARY KEY,
    since TEXT NOT NULL,
    byname TEXT NOT NULL,
    recognizer TEXT NOT NULL,
    method TEXT NOT NULL,
    bases TEXT NOT NULL,
    options TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS reports (
    path TEXT PRIMARY KEY,
    authors INTEGER NOT NULL,
    project TEXT NOT NULL DEFAULT ''
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS signatures (digest BLOB PRIMARY KEY) WITHOUT ROWID;

-- What was added.

CREATE TABLE IF NOT EXISTS threads (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    given_lang TEXT,
    lang TEXT,
    stage TEXT NOT NULL CHECK (stage IN ('added', 'linked', 'done')),
    setup INTEGER REFERENCES setups,
    added INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    languages TEXT
);

CREATE TABLE IF NOT EXISTS posts (
    key INTEGER PRIMARY KEY,
    thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
    position INTEGER NOT NULL,
    id TEXT NOT NULL,
    parent TEXT,
    author TEXT,
    time TEXT,
    quotes TEXT,
    blanked BLOB,
    text TEXT NOT NULL,
    columns TEXT,
    source TEXT,
    "row" INTEGER,
    UNIQUE (thread, id)
);

CREATE TABLE IF NOT EXISTS inputs (digest BLOB PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS readings (
    kind TEXT PRIMARY KEY,
    layout TEXT,
    columns TEXT NOT NULL,
    options TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS pools (thread INTEGER PRIMARY KEY REFERENCES threads ON DELETE CASCADE);

CREATE TABLE IF NOT EXISTS watchlist (
    key INTEGER PRIMARY KEY,
    entity TEXT NOT NULL,
    name TEXT NOT NULL,
    title TEXT,
    wiki TEXT,
    qid TEXT,
    type TEXT,
    columns TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS forgotten (digest BLOB PRIMARY KEY) WITHOUT ROWID;

-- What byname made of it.

CREATE TABLE IF NOT EXISTS results (
    post INTEGER PRIMARY KEY REFERENCES posts ON DELETE CASCADE,
    parent TEXT,
    quotes TEXT,
    spans TEXT,
    links TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS summaries (
    thread INTEGER PRIMARY KEY REFERENCES threads ON DELETE CASCADE,
    summary BLOB NOT NULL,
    decisions BLOB
);

CREATE TABLE IF NOT EXISTS profiles (
    thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
    entity TEXT NOT NULL,
    name TEXT NOT NULL,
    person TEXT,
    label TEXT,
    profile TEXT NOT NULL,
    UNIQUE (thread, entity)
);
CREATE INDEX IF NOT EXISTS profiles_by_name ON profiles (name);
CREATE INDEX IF NOT EXISTS labelled_profiles ON profiles (label) WHERE label IS NOT NULL;

CREATE TABLE IF NOT EXISTS changed_names (name TEXT PRIMARY KEY) WITHOUT ROWID;

-- What people decided.

CREATE TABLE IF NOT EXISTS corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    spelling TEXT,
    exact INTEGER NOT NULL,
    target TEXT,
    type TEXT,
    name TEXT,
    thread TEXT,
    post TEXT,
    made_by TEXT NOT NULL,
    made_at TEXT NOT NULL,
    undone_by TEXT,
    undone_at TEXT,
    entity TEXT,
    entity_name TEXT,
    target_name TEXT,
    thread_name TEXT
);

CREATE TABLE IF NOT EXISTS bindings (
    correction INTEGER PRIMARY KEY REFERENCES corrections ON DELETE CASCADE,
    entities TEXT NOT NULL,
    target TEXT,
    target_ids TEXT NOT NULL,
    linked_as TEXT,
    spellings TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS pins (
    post INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    correction INTEGER NOT NULL REFERENCES corrections ON DELETE CASCADE,
    start INTEGER NOT NULL,
    surface TEXT NOT NULL,
    context BLOB NOT NULL,
    spared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (post, correction, start)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS pins_by_correction ON pins (correction, spared);

CREATE TABLE IF NOT EXISTS effects (
    post INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    correction INTEGER NOT NULL REFERENCES corrections ON DELETE CASCADE,
    mentions INTEGER NOT NULL,
    PRIMARY KEY (post, correction)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS effects_by_correction ON effects (correction, mentions);

CREATE TABLE IF NOT EXISTS labels (
    post INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    entity TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (post, entity, name)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS audits (
    id INTEGER PRIMARY KEY,
    drawn_at TEXT NOT NULL,
    seed INTEGER NOT NULL,
    size INTEGER NOT NULL,
    population INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    measured TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS audit_posts (
    audit INTEGER NOT NULL REFERENCES audits,
    place INTEGER NOT NULL,
    post INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    verdicts TEXT,
    missed INTEGER,
    judged_at TEXT,
    mentions TEXT,
    quotes TEXT,
    text TEXT NOT NULL,
    UNIQUE (audit, place)
);
CREATE INDEX IF NOT EXISTS audit_posts_by_post ON audit_posts (post);

-- The outcome of both.

CREATE TABLE IF NOT EXISTS mentions (
    post INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    surface TEXT NOT NULL,
    type TEXT,
    entity TEXT NOT NULL,
    name TEXT NOT NULL,
    title TEXT,
    wiki TEXT,
    qid TEXT,
    score REAL,
    reason TEXT,
    quoted INTEGER NOT NULL,
    spelling TEXT NOT NULL,
    found TEXT,
    PRIMARY KEY (post, start)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS mentions_by_entity ON mentions (entity, name, title, wiki, qid, type);

CREATE TABLE IF NOT EXISTS entities (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    title TEXT,
    wiki TEXT,
    qid TEXT,
    type TEXT,
    label TEXT,
    renamed TEXT,
    mentions INTEGER NOT NULL,
    forward TEXT
) WITHOUT ROWID;
