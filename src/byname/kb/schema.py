"""The file format: an SQLite database that is written once and then only read.

Beside these tables a base has those of `index`. One that lacks them is indexed in the cache.
"""

from byname.files import BASE_ID

APPLICATION_ID = int.from_bytes(BASE_ID)
FORMAT = 1

TABLES = """
CREATE TABLE about (lang, origin, date, version, pages, people);

-- Numbered from 1, the most popular first.
CREATE TABLE pages (
    number INTEGER PRIMARY KEY, title, qid, type, popularity INTEGER, english_title, description,
    code INTEGER
);
CREATE TABLE fame (popularity INTEGER PRIMARY KEY, fame);

-- `key` is the folded name. `name` is empty where it equals the key or, for a title, the title.
CREATE TABLE names (
    key, source, page INTEGER, name, uses, PRIMARY KEY (key, source, page, name)
) WITHOUT ROWID;

-- The topic and country of a page, where its source states them. Not every base has this table.
CREATE TABLE subjects (page INTEGER PRIMARY KEY, topic, country);

-- Language links to editions other than English.
CREATE TABLE translations (page, lang, title, PRIMARY KEY (page, lang)) WITHOUT ROWID;

-- Little-endian 32-bit codes of pages; `words` are parted by spaces.
CREATE TABLE links (page INTEGER PRIMARY KEY, codes);
CREATE TABLE backlinks (page INTEGER PRIMARY KEY, codes);
CREATE TABLE words (page INTEGER PRIMARY KEY, words);

CREATE TABLE link_shares (key PRIMARY KEY, share) WITHOUT ROWID;
CREATE TABLE name_parts (key PRIMARY KEY, first, last) WITHOUT ROWID;

-- What `kb fetch` has asked and been told, as JSON, from which it writes the base anew.
CREATE TABLE answers (json);
"""

INDEXES = """
CREATE INDEX pages_by_qid ON pages (qid) WHERE qid IS NOT NULL;
CREATE INDEX pages_by_code ON pages (code);
"""
