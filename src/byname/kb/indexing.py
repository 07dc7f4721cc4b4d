"""Makes a base's index from its other tables."""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import pairwise
from typing import Any

import numpy as np

from byname import ids
from byname.arrays import Array, ranks, sums
from byname.kb import index
from byname.kb.derived import content_words
from byname.kb.describing import guess_class, guess_type
from byname.kb.values import OWN, SOURCES, STARTER, About
from byname.text import language
from byname.text.topics import country_number, topic_number
from byname.text.vocabulary import stem_hash, word_hash

MOST_CANDIDATES = {STARTER: 48, "": 12}  # of one name, in the starter base and in any other
MOST_WORDS = 32  # of one page
WELL_KNOWN = 50_000  # pages whose names are found when misspelt

_CHUNK = 50_000
_COUNTERS = 1 << 22  # in which the pages that have each word are counted
_NAMING = index.source_bits("title", "redirect", "alias", "bare")
_SPELT = _NAMING | index.source_bits("surname")
_stem = lru_cache(200_000)(stem_hash)


def write_index(base: sqlite3.Connection, target: sqlite3.Connection, about: About) -> None:
    """Adds the index of `base`, which `about` describes, to `target`. The two may be one."""
    for statement in index.TABLES.split(";"):
        target.execute(statement)
    pages = _write_pages(base, target, about)
    most = MOST_CANDIDATES.get(about.origin, MOST_CANDIDATES[""])
    buckets, phrases = defaultdict(list), set[int]()
    for rows in _whole_names(base):
        keys, owners, records = _records(rows, pages, most)
        packed = records.tobytes()
        edges = np.searchsorted(owners, np.arange(len(keys) + 1)) * index.RECORD.itemsize
        blobs = (packed[start:end] for start, end in pairwise(edges.tolist()))
        target.executemany("INSERT INTO index_names VALUES (?, ?)", zip(keys, blobs, strict=True))
        is_spelt = (records["page"] <= WELL_KNOWN) & (records["sources"] & _SPELT > 0)
        for key in (keys[i] for i in np.unique(owners[is_spelt]).tolist()):
            for bucket in index.buckets(key) if 4 < len(key) < 30 else ():
                buckets[bucket].append(key)
            if about.origin == STARTER and key.replace(" ", "").isalpha():
                phrases.add(reduce(index.longer_phrase, map(word_hash, key.split())))
    hashes = np.array(sorted(phrases), "<i8").tobytes()
    target.execute("INSERT INTO index_phrases VALUES (?)", (hashes,))
    lines = ((bucket, "\n".join(keys)) for bucket, keys in sorted(buckets.items()))
    target.executemany("INSERT INTO index_spellings VALUES (?, ?)", lines)
    listed = pages[1:].tobytes() if about.origin == STARTER else b""
    target.execute("INSERT INTO index_about VALUES (?, ?)", (index.VERSION, listed))


def _write_pages(base: sqlite3.Connection, target: sqlite3.Connection, about: About) -> Array:
    """Writes each page's context words, and returns its record by page number."""
    pages = np.zeros(about.pages + 1, index.RECORD)
    counts = np.zeros(_COUNTERS, np.int64)
    target.execute("CREATE TEMP TABLE stems (page INTEGER PRIMARY KEY, stems)")
    has_subjects = base.execute("SELECT 1 FROM sqlite_master WHERE name = 'subjects'").fetchone()
    subjects = "subjects" if has_subjects else "(SELECT 0 page, NULL topic, NULL country)"
    cursor = base.execute(f"""
        SELECT number, title, qid, type, popularity, fame, english_title, description, words,
               topic, country
        FROM pages CROSS JOIN fame USING (popularity) LEFT JOIN words ON words.page = number
        LEFT JOIN {subjects} s ON s.page = number""")
    while rows := cursor.fetchmany(_CHUNK):
        records, stems = zip(*(_describe(row, about) for row in rows), strict=True)
        numbers = [row[0] for row in rows]
        pages[numbers] = np.array(list(records), index.RECORD)
        target.executemany("INSERT INTO stems VALUES (?, ?)", zip(numbers, stems, strict=True))
        counts += np.bincount(
            np.frombuffer(b"".join(stems), index.STEM) % _COUNTERS, None, _COUNTERS
        )
    cursor = target.execute("SELECT page, stems FROM stems WHERE length(stems) ORDER BY page")
    while rows := cursor.fetchmany(_CHUNK):
        hashes = np.frombuffer(b"".join(row[1] for row in rows), index.STEM)
        share = counts[hashes % _COUNTERS] / max(about.pages, 10_000)
        rarity = np.clip(-4 * np.log10(share), 1, 15).astype(index.STEM)
        packed = (hashes << 4 | rarity).astype(index.STEM).tobytes()
        edges = np.cumsum([0, *(len(row[1]) for row in rows)]).tolist()
        blobs = [(row[0], packed[a:b]) for row, (a, b) in zip(rows, pairwise(edges), strict=True)]
        target.executemany("INSERT INTO index_words VALUES (?, ?)", blobs)
    return pages


def _describe(row: Any, about: About) -> tuple[tuple[int, ...], bytes]:
    """A page's record, and the stems of its title, description and context words."""
    number, title, qid, kind, count, popularity, english, description, words, topic, country = row
    lang, others = language(about.lang), words.split() if words else []
    named, described = content_words(title, about.lang), content_words(description, about.lang)
    qualifier = content_words(title.partition(" (")[2], about.lang)
    if about.origin == STARTER:  # whose few levels of popularity say more than its ranks
        popularity = math.log10(count) / 4
    elif about.lang != OWN:
        topic = guess_class([*qualifier, *described[:12]], others, lang.classes("topics"))
        country = guess_class([*qualifier, *described[:12]], others, lang.classes("countries"))
    own_hash = index.title_hash(about.lang, title)
    record = (
        index.title_hash("en", english) if english else own_hash,
        own_hash,
        int(qid[1:]) % 2**32 if qid and ids.is_qid(qid) else 0,
        number,
        round(255 * min(popularity, 1)),
        index.PAGE_TYPES.index(kind or guess_type(title, description, lang)),
        topic_number(topic),
        country_number(country),
        *(0, 0, 0),
        index.UPPER if title.isupper() else index.MIXED,
    )
    stems = list(dict.fromkeys(map(_stem, [*named, *described[:12], *others])))
    return record, np.array(stems[:MOST_WORDS], index.STEM).tobytes()


def _whole_names(base: sqlite3.Connection) -> Iterator[list[Any]]:
    """The rows of `names` in chunks, with all of a key's rows in one."""
    cursor = base.execute("SELECT key, source, page, name, uses FROM names ORDER BY key")
    rows: list[Any] = []
    while more := cursor.fetchmany(_CHUNK):
        rows += more
        cut = len(rows)
        while cut and rows[cut - 1][0] == rows[-1][0]:
            cut -= 1
        if cut:
            yield rows[:cut]
        rows = rows[cut:]
    if rows:
        yield rows


def _records(rows: list[Any], pages: Array, most: int) -> tuple[list[str], Array, Array]:
    """The distinct keys, and their strongest candidates with the position of each one's key."""
    every_key, sources, numbers, names, uses = zip(*rows, strict=True)
    position = {key: i for i, key in enumerate(dict.fromkeys(every_key))}
    source, page = np.array(sources), np.array(numbers)
    owner = np.array([position[key] for key in every_key])
    pairs, of_row = np.unique(owner << 32 | page, return_inverse=True)
    owners, records = pairs >> 32, pages[pairs & 0xFFFFFFFF]
    spelt = [index.UPPER if n.isupper() else index.MIXED if n else index.LOWER for n in names]
    cases = np.where(source == SOURCES.index("title"), pages["case"][page], spelt)
    records["case"] = 0
    np.bitwise_or.at(records["case"], of_row, cases.astype(np.uint8))
    np.bitwise_or.at(records["sources"], of_row, (1 << source).astype(np.uint16))
    anchors = sums(of_row, np.array(uses) * (source == SOURCES.index("anchor")), len(pairs))
    share = anchors / np.maximum(sums(owners, anchors, len(position)), 1)[owners]
    records["uses"], records["share"] = np.minimum(anchors, 255), np.round(255 * share)
    strength = records["popularity"] / 255 + 0.5 * (records["sources"] & _NAMING > 0) + share
    kept = ranks(owners, strength) < most
    return list(position), owners[kept], records[kept]
