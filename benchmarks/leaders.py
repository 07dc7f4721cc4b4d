"""The rankings of whole corpora: `python -m benchmarks.leaders SHARED [VARIANT]...`.

Each corpus goes through a project as `byname run` would, and the independent scorer in SHARED
judges its mentions. It is linked with weights that were fitted without it, which
`python -m training.linker SHARED --held-out` makes.
"""

import json
import runpy
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.common import BUILD, HELD_OUT, heading, row, stand_in_bases
from byname import Project, export
from byname.link import model
from byname.recognize import open_recognizer
from training.labels.sources import Record, fold, records
from training.linker.recognized import Remembering

ODD_WORDS = ("Moses", "Freaking", "Superstar", "Zanzibar", "Junior", "Bravissimo", "Nero")


def one_thread(threads: list[Record], _: Record) -> list[Record]:
    comments = [post | {"parent": "root"} for thread in threads for post in thread["posts"][1:]]
    return [threads[0] | {"posts": [{"id": "root", "text": ""}, *comments]}]


def a_thread_each(threads: list[Record], _: Record) -> list[Record]:
    root = {"id": "root", "text": ""}
    return [
        {"id": post["id"], "lang": thread["lang"], "posts": [root, post | {"parent": "root"}]}
        for thread in threads
        for post in thread["posts"][1:]
    ]


def with_odd_comments(threads: list[Record], gold: Record) -> list[Record]:
    """One more comment for each leading person, in which their name runs on into another word."""
    random, longest = Random(0), max(threads, key=lambda thread: len(thread["posts"]))
    people = [leader["name"].split() for leader in gold["leaders"] if leader["type"] == "PER"]
    texts = [f"{random.choice([name[0], name[-1]])} {random.choice(ODD_WORDS)}!" for name in people]
    odd = [{"id": f"odd{i}", "parent": "root", "text": text} for i, text in enumerate(texts)]
    return [t | {"posts": t["posts"] + odd} if t is longest else t for t in threads]


VARIANTS: dict[str, Callable[[list[Record], Record], list[Record]]] = {
    "installed": lambda threads, _: threads,
    "stand-ins": lambda threads, _: threads,
    "odd": with_odd_comments,
    "one-thread": one_thread,
    "thread-each": a_thread_each,
}


def main(shared: Path, variants: list[str]) -> None:
    score = runpy.run_path(str(shared / "tools" / "score.py"))["score_leaders"]
    paths = sorted((shared / "data" / "leaders").glob("*.jsonl.gz"))
    names, recognizer = (
        [path.name.split(".")[0] for path in paths],
        Remembering(open_recognizer(), BUILD),
    )
    heading("F1, right rows", *(f"`{name}`" for name in names), "All")
    for variant in variants or VARIANTS:
        results = []
        for name, path in zip(names, paths, strict=True):
            gold = json.loads(path.with_name(f"{name}.leaders.json").read_bytes())
            model.WEIGHTS = HELD_OUT / str(fold(name))
            with tempfile.TemporaryDirectory() as folder:
                project = Project(Path(folder, "p.byname"), recognizer=recognizer)
                kb = stand_in_bases(shared) if variant == "stand-ins" else None
                project.add(VARIANTS[variant](records(path), gold), kb=kb, workers=1)
                export.save(project, "mentions", mentions := Path(folder, "mentions.jsonl"))
                found = score([gold], records(mentions))
            results.append((found["f1"], found["right_rows"]))
        total = f"{fmean(f1 for f1, _ in results):.1f}, {sum(rows for _, rows in results)}"
        row([variant, *(f"{f1}, {rows}" for f1, rows in results), total])
        recognizer.save()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
