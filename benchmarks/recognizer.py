"""The recogniser's accuracy and speed: `python -m benchmarks.recognizer SHARED [--spacy]`.

`--spacy` also times spaCy's en_core_web_sm, which must be installed.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.callers import spacy_names_only
from benchmarks.common import gold, heading, row
from byname.evaluate.forms import scored
from byname.evaluate.links import report
from byname.kb import Bases
from byname.model import SURE
from byname.recognize import Recognizer
from byname.recognize.bundled import MODEL, BundledRecognizer
from training.labels.sources import records

SETS = (
    "comments_en.test", "comments_nl.test", "comments_it.test", "wnut17.test", "tweebank.dev",
    "conll2002_nl.test", "kind.test",
)  # fmt: skip
BINS = 10


def names_f1(recognizer: Recognizer, threads: list[Any], change: Callable[[str], str]) -> float:
    """F1 of the sure spans, after `change` to each text."""
    texts = [change(post["text"]) for thread in threads for post in thread["posts"]]
    found = (
        [{"start": span.start, "end": span.end} for span in spans if span.score >= SURE]
        for spans in recognizer.find(texts)
    )
    predicted = [
        t | {"posts": [p | {"mentions": next(found)} for p in t["posts"]]} for t in threads
    ]
    bases = Bases(starter=False)
    scores = report(scored(threads, bases, gold=True), scored(predicted, bases, gold=False))
    return scores["names"]["f1"]


def recall_and_calibration(recognizer: Recognizer, threads: list[Any]) -> tuple[float, float]:
    """The share of the names that are among all spans, and those spans' calibration error."""
    posts = [post for thread in threads for post in thread["posts"]]
    wanted = {(n, m["start"], m["end"]) for n, p in enumerate(posts) for m in p.get("mentions", ())}
    found = recognizer.find([post["text"] for post in posts])
    scores, right = np.array(
        [(s.score, (n, s.start, s.end) in wanted) for n, spans in enumerate(found) for s in spans]
    ).T
    gaps = np.bincount((scores * BINS).astype(int).clip(max=BINS - 1), scores - right)
    return round(100 * right.sum() / len(wanted), 1), round(abs(gaps).sum() / len(scores), 3)


def lower(text: str) -> str:
    """The text in lower case, with the same offsets."""
    return "".join(c.lower()[0] for c in text)


def words_a_second(find: Callable[[Sequence[str]], object], texts: list[str]) -> int:
    """The rate in CPU time, after loading."""
    find(["Warming up in Ulm with zorblat."])
    started = time.process_time()
    find(texts)
    return round(sum(len(text.split()) for text in texts) / (time.process_time() - started))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--model", type=Path, default=MODEL)
    parser.add_argument("--spacy", action="store_true")
    args = parser.parse_args()
    recognizer = BundledRecognizer(args.model)
    heading("Set", "`names` F1", "In lower case", "Recall with hints", "Calibration error")
    for name in SETS:
        threads = gold(args.shared, name)
        f1s = [names_f1(recognizer, threads, change) for change in (str, lower)]
        row([f"`{name}`", *f1s, *recall_and_calibration(recognizer, threads)])

    threads = records(args.shared / "data" / "comments" / "en.jsonl.gz")
    texts = [post["text"] for thread in threads for post in thread["posts"]][::5]
    heading("One core, every fifth English comment", "Words a second")
    row(["byname", words_a_second(BundledRecognizer(args.model).find, texts)])
    if args.spacy:
        nlp = spacy_names_only()
        row(["spaCy `en_core_web_sm`", words_a_second(lambda t: list(nlp.pipe(t)), texts)])


if __name__ == "__main__":
    main()
