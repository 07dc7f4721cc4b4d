"""The recogniser's accuracy and speed: `python -m benchmarks.recognizer SHARED [--peers]`.

`--peers` also times dslim/bert-base-NER and spaCy's en_core_web_sm, which must be installed,
as must transformers.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks import comments
from benchmarks.common import gold, heading, row
from byname.evaluate.forms import scored
from byname.evaluate.links import report
from byname.kb import Bases
from byname.model import SURE
from byname.recognize.bundled import BundledRecognizer

SETS = (
    "wnut17.test", "threads_en.dev", "threads_it.dev", "threads_nl.dev", "kind.test",
    "conll2002_nl.test",
)  # fmt: skip


def names_f1(
    recognizer: BundledRecognizer, threads: list[Any], change: Callable[[str], str]
) -> float:
    texts = [change(post["text"]) for thread in threads for post in thread["posts"]]
    found = ([s._asdict() for s in spans if s.score >= SURE] for spans in recognizer.find(texts))
    predicted = [
        t | {"posts": [p | {"mentions": next(found)} for p in t["posts"]]} for t in threads
    ]
    bases = Bases(starter=False)
    scores = report(scored(threads, bases, gold=True), scored(predicted, bases, gold=False))
    return scores["names"]["f1"]


def lower(text: str) -> str:
    return "".join(c.lower()[0] for c in text)  # keeps the offsets


def words_a_second(find: Callable[[list[str]], object], texts: list[str]) -> int:
    find(["Warming up in Ulm with zorblat."])
    started = time.process_time()
    find(texts)
    return round(sum(len(text.split()) for text in texts) / (time.process_time() - started))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--peers", action="store_true")
    args = parser.parse_args()
    recognizer = BundledRecognizer()
    heading("Set", "`names` F1", "In lower case")
    for name in SETS:
        threads = gold(args.shared, name)
        row([f"`{name}`", *(names_f1(recognizer, threads, change) for change in (str, lower))])

    texts = [post.text for thread in comments.real(args.shared) for post in thread.posts]
    heading("One core, English news comments", "Words a second")
    row(["byname", words_a_second(BundledRecognizer().find, texts)])
    if args.peers:
        import torch
        from transformers import pipeline

        from benchmarks.callers import spacy_names_only

        nlp = spacy_names_only()
        row(["spaCy `en_core_web_sm`", words_a_second(lambda t: list(nlp.pipe(t)), texts)])
        torch.set_num_threads(1)
        bert = pipeline("ner", "dslim/bert-base-NER", aggregation_strategy="simple", device="cpu")
        row(["`dslim/bert-base-NER`", words_a_second(bert, texts[::16])])


if __name__ == "__main__":
    main()
