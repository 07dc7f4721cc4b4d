"""Chooses comments to label, and writes them as sheets that show none of byname's answers.

    python -m training.labels.sample SHARED FOLDER

Half of the expected mentions are in runs of consecutive comments. The other half are in comments
where the recogniser is unsure, or disagrees with its own reading of the text in lower case.
"""

import json
import random
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from byname.model import SURE
from byname.recognize import open_recognizer
from training.labels.sources import Record, real_threads

MENTIONS = {"en": 3200, "nl": 2400, "it": 2600}  # expected in each half
RUN = 40  # comments
LONGEST = 900  # characters of a comment
SHEET = 26_000  # characters


class Comment(NamedTuple):
    thread: int
    position: int
    names: int
    doubtful: bool


def read(threads: list[Record], lang: str, rng: random.Random) -> list[list[Comment]]:
    """Runs of comments in random order, with fewer of them from the longest threads."""
    recognizer, runs = open_recognizer(), []
    for number, thread in enumerate(threads):
        if thread["lang"] != lang:
            continue
        starts = range(0, len(thread["posts"]), RUN)
        for start in rng.sample(starts, round(len(starts) ** 0.7)):
            posts = enumerate(thread["posts"][start : start + RUN], start)
            texts = {at: p["text"] for at, p in posts if 0 < len(p["text"]) <= LONGEST}
            typed = recognizer.find(list(texts.values()))
            lower = recognizer.find([text.lower() for text in texts.values()])
            run = []
            for at, spans, others in zip(texts, typed, lower, strict=True):
                names, again = ({s[:2] for s in x if s.score >= SURE} for x in (spans, others))
                doubtful = any(0.2 < s.score < 0.75 for s in spans) or bool(again - names)
                run.append(Comment(number, at, len(names), doubtful))
            runs.append(run)
    rng.shuffle(runs)
    return runs


def choose(runs: list[list[Comment]], wanted: int) -> Iterator[tuple[str, list[Comment]]]:
    """The consecutive comments, and then the doubtful ones among the rest."""
    left = iter(runs)
    for half in ("runs", "unsure"):
        chosen: list[Comment] = []
        for run in left:
            chosen += [c for c in run if half == "runs" or c.doubtful]
            if sum(c.names for c in chosen) >= wanted:
                break
        yield half, sorted(chosen)


def write(threads: list[Record], comments: list[Comment], stem: Path) -> None:
    """Writes numbered sheets, each with a key from its line numbers to thread and post ids."""
    sheets: list[tuple[list[str], list[tuple[str, str]]]] = []
    for number, group in groupby(comments, lambda comment: comment.thread):
        thread = threads[number]
        if not sheets or sum(map(len, sheets[-1][0])) > SHEET:
            sheets.append(([], []))
        lines, key = sheets[-1]
        lines.append(f"\n## {thread['id']}: {' '.join(thread['posts'][0]['text'][:150].split())}")
        for comment in group:
            post = thread["posts"][comment.position]
            key.append((thread["id"], post["id"]))
            lines.append(f"{len(key)}> {' ⏎ '.join(filter(None, post['text'].splitlines()))}")
    for number, (lines, key) in enumerate(sheets, 1):
        Path(f"{stem}-{number}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
        Path(f"{stem}-{number}.key").write_text(json.dumps(key))


def main(shared: Path, folder: Path) -> None:
    threads = real_threads(shared)
    for lang, wanted in MENTIONS.items():
        for half, comments in choose(read(threads, lang, random.Random(0)), wanted):
            write(threads, comments, folder / f"{lang}-{half}")
            print(lang, half, len(comments), "comments,", sum(c.names for c in comments), "names")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
