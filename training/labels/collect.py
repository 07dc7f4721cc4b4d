"""Turns the answered sheets of `sample` into the label files of this folder.

python -m training.labels.collect SHARED FOLDER
"""

import json
import sys
from pathlib import Path

from training.labels import FOLDER
from training.labels.sheets import read_answers
from training.labels.sources import LANGUAGES, real_threads


def main(shared: Path, sheets: Path) -> None:
    texts = {(t["id"], p["id"]): p["text"] for t in real_threads(shared) for p in t["posts"]}
    for lang in LANGUAGES:
        rows, lost = [], 0
        persons: dict[str, dict[object, int]] = {}
        for answers in sorted(sheets.glob(f"{lang}-*.out")):
            posts = [tuple(ids) for ids in json.loads(answers.with_suffix(".key").read_bytes())]
            lines = answers.read_text(encoding="utf-8")
            labels, problems = read_answers(lines, [texts[post] for post in posts], lang)
            half, lost = answers.stem.split("-")[1], lost + len(problems)
            for (thread, post), mentions in zip(posts, labels, strict=True):
                for mention in mentions:
                    if mention["type"] == "PER" and "title" not in mention:
                        # Anyone without a page may be private. Each half has its own labeller.
                        who = mention.pop("name", None) or (half, mention.get("person"))
                        known = persons.setdefault(thread, {})
                        mention["person"] = known.setdefault(who, len(known) + 1)
                rows.append({"thread": thread, "post": post, "sample": half, "mentions": mentions})
        lines = "".join(json.dumps(r, ensure_ascii=False, separators=",:") + "\n" for r in rows)
        (FOLDER / f"{lang}.jsonl").write_text(lines, encoding="utf-8")
        found = sum(len(row["mentions"]) for row in rows)
        print(f"{lang}: {found} mentions in {len(rows)} comments; {lost} could not be placed")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
