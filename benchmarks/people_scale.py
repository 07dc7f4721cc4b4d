"""CPU time and peak memory of `byname people` on generated documents, and of QT alone.

python -m benchmarks.people_scale [SHARE]     (0.1 runs a tenth of the documents)
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from wordfreq import top_n_list

from benchmarks.common import heading, row, usage_of, write_lines
from byname.evaluate.people import report
from byname.people.paper.qt import qt_clusters
from byname.read import json_lines

WORDS = 300  # of a document


def documents(names: int, each: int, persons: int) -> Iterator[dict[str, Any]]:
    """Words drawn by Zipf's law, a tenth of them from the 40 that go with the person."""
    chance, words = np.random.default_rng(0), np.array(top_n_list("en", 50_000))
    for number in range(names):
        name = f"John {words[5000 + number].title()}"
        typical = chance.integers(1000, len(words), (persons, 40))
        for document in range(each):
            person = int((persons + 1) ** chance.random()) - 1
            drawn = (len(words) ** chance.random(WORDS)).astype(int) - 1
            drawn[::10] = chance.choice(typical[person], WORDS // 10)
            text = f"{' '.join(words[drawn[:50]])} {name} {' '.join(words[drawn[50:]])}"
            yield {"name": name, "id": document, "lang": "en", "text": text, "persons": [person]}


def measure(folder: Path, names: int, each: int, persons: int) -> None:
    source, output = write_lines(folder / "in", documents(names, each, persons)), folder / "out"
    _, seconds, memory = usage_of("-m", "byname", "people", source, "-o", output, "--workers", 1)
    gold = [record | {"text": ""} for _, record in json_lines(source)]
    f1 = report(gold, [record for _, record in json_lines(output)])["b_cubed"]["f1"]
    row([f"{names:,}", f"{names * each:,}", f"{seconds:.0f} s", f"{memory:.0f} MB", f1])


def main(share: float) -> None:
    heading("QT on 2,000 documents: pairs within the diameter", "CPU time")
    distances = np.triu(np.random.default_rng(0).random((2000, 2000), np.float32), 1)
    for diameter in (0.02, 0.5, 0.9, 0.99, 0.9999):
        started = time.process_time()
        qt_clusters(distances + distances.T, diameter)
        row([f"{diameter:.2%}", f"{time.process_time() - started:.1f} s"])
    heading("names", "documents", "CPU time", "peak memory", "F1")
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), int(1000 * share), 100, 20)
        measure(Path(folder), 1, int(20_000 * share), 2000)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 1)
