"""Small programs that use byname, for `benchmarks.speed` to time in a process of their own.

python -m benchmarks.callers python|spacy|peer THREADS.jsonl [KB]...
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def spacy_names_only() -> Any:
    import spacy

    others = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer"]
    return spacy.load("en_core_web_sm", exclude=others)


def threads(path: str) -> Iterator[Any]:
    with Path(path).open() as lines:
        yield from map(json.loads, lines)


def main(caller: str, path: str, *kb: str) -> None:
    if caller == "python":
        from byname import Linker

        print(sum(len(thread.mentions) for thread in Linker(kb).link_all(threads(path), workers=1)))
        return
    if caller == "peer":
        nlp = spacy_names_only()
    else:
        import spacy

        nlp = spacy.blank("en")
        nlp.add_pipe("byname", config={"kb": list(kb)})
    texts = (post["text"] for thread in threads(path) for post in thread["posts"])
    print(sum(len(doc.ents) for doc in nlp.pipe(texts)))


if __name__ == "__main__":
    main(*sys.argv[1:])
