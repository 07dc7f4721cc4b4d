"""The real comments that may be labelled or trained on, as threads."""

import csv
import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

Record = dict[str, Any]  # a thread or a post, as in JSON Lines
LANGUAGES = ("en", "nl", "it")
SHORTEST_COPY = 15  # characters; a shorter text, such as "Bravo!", recurs by chance


def records(path: Path) -> list[Record]:
    """The lines of a JSON Lines file, plain or gzip'd."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        return [json.loads(line) for line in file if line.strip()]


def real_threads(shared: Path) -> list[Record]:
    """The unlabelled threads, less the comments of the `test` files and the `leaders` corpora."""
    data = shared / "data"
    held_out = [*data.glob("gold/*.test.jsonl"), *data.glob("leaders/*.jsonl.gz")]
    seen = {_key(p) for path in held_out for thread in records(path) for p in thread["posts"]}
    threads = [t for lang in LANGUAGES for t in records(data / "comments" / f"{lang}.jsonl.gz")]
    threads += _video_threads(data / "exports" / "video_comments_nl.csv")
    for thread in threads:
        root, *comments = thread["posts"]
        kept = [p for p in comments if len(p["text"]) < SHORTEST_COPY or _key(p) not in seen]
        mostly_held_out = len(kept) < len(comments) / 2
        thread["posts"] = [root] if mostly_held_out else [root, *kept]
    return [thread for thread in threads if len(thread["posts"]) > 1]


def fold(thread_id: str) -> int:
    """Which half a thread is in, 0 or 1, for models that must not have seen it."""
    return zlib.crc32(thread_id.encode()) % 2


def _key(post: Record) -> str:
    return "".join(post["text"].casefold().split())


def _video_threads(path: Path) -> Iterator[Record]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = sorted(enumerate(csv.DictReader(file), 1), key=lambda row: row[1]["video_number"])
    for number, group in groupby(rows, lambda row: row[1]["video_number"]):
        yield _video_thread(number, group)


def _video_thread(number: str, rows: Iterable[tuple[int, Record]]) -> Record:
    posts: list[Record] = []
    for line, row in rows:
        posts = posts or [{"id": "root", "parent": None, "text": row["video_name"].strip()}]
        posts.append({"id": f"row{line}", "parent": "root", "text": row["body"]})
    return {"id": f"video-{number}", "lang": "nl", "posts": posts}
