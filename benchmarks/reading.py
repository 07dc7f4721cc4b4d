"""Times reading invented exports: python benchmarks/reading.py [ROWS].

Each file is read in a process of its own, and the figures are CPU seconds and peak memory.
"""

import csv
import json
import random
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

_READ = """
import resource, sys, time
from byname.read import read
posts = sum(len(thread.posts) - 1 for thread in read(sys.argv[1]))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(f"{posts:,} comments, {time.process_time():.2f} s, {peak:,.0f} MB")
"""
_WORDS = ["the", "minister", "said", "Rutte", "never", "would", "Meloni", "and", "vote", "again"]


def rows(count):
    """Yields comments in threads of 200, a third of them replies."""
    chance = random.Random(1)
    for number in range(count):
        yield {
            "article_id": f"a{number // 200}",
            "title": f"The headline of article {number // 200}",
            "id": f"c{number}",
            "parent_id": f"c{number - 1}" if number % 200 and number % 3 == 0 else "",
            "author": f"user{chance.randrange(50_000)}",
            "date": f"{datetime.fromtimestamp(1_700_000_000 + 7 * number, UTC):%Y-%m-%d %H:%M:%S}",
            "text": " ".join(chance.choices(_WORDS, k=25)),
            "likes": chance.randrange(100),
            "outlet": chance.choice(["NOS", "RTL", "ANSA"]),
        }


def as_pushshift(row):
    """Returns a row as a Reddit comment."""
    thread = f"t3_{row['article_id']}"
    return {
        "link_id": thread, "id": row["id"], "author": row["author"], "body": row["text"],
        "parent_id": f"t1_{row['parent_id']}" if row["parent_id"] else thread,
        "created_utc": 1_700_000_000 + 7 * int(row["id"][1:]), "score": row["likes"],
        "subreddit": row["outlet"], "gilded": 0, "edited": False, "distinguished": None,
    }  # fmt: skip


def write(folder, count):
    """Writes the same comments in four ways."""
    header = list(next(rows(1)))
    for name, names in (("ids.csv", header), ("no_ids.csv", [header[0], *header[4:]])):
        with (folder / name).open("w", newline="") as out:
            writer = csv.DictWriter(out, names, extrasaction="ignore")
            writer.writeheader()
            writer.writerows(rows(count))
    for name, shape in (("flat.jsonl", dict), ("pushshift.jsonl", as_pushshift)):
        with (folder / name).open("w") as out:
            out.writelines(json.dumps(shape(row)) + "\n" for row in rows(count))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 500_000)
        for path in sorted(Path(folder).iterdir()):
            figures = subprocess.check_output([sys.executable, "-c", _READ, path], text=True)
            print(f"{path.name}: {figures}", end="")
