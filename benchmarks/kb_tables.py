"""Times building the largest stand-in base from its tables, opening it and looking names up.

python -m benchmarks.kb_tables SHARED
"""

import gzip
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.common import usage_of
from byname.kb import Bases, KnowledgeBase


def microseconds(action: Callable[[str], object], names: list[str]) -> float:
    started = time.process_time()
    for name in names:
        action(name)
    return (time.process_time() - started) / len(names) * 1e6


def main(shared: Path) -> None:
    tables = shared / "data/kb/en"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "en.kb")
        wall, cpu, memory = usage_of("-m", "byname", "kb", "build", tables, "-o", path)
        print(f"build: {cpu:.0f} CPU s, {wall:.0f} s in all, at most {memory:,.0f} MB of memory")
        print(f"file: {path.stat().st_size / 1e6:,.0f} MB")
        print(f"open: {microseconds(KnowledgeBase, [str(path)]):,.0f} µs")
        with gzip.open(tables / "names.tsv.gz", "rt", encoding="utf-8") as lines:
            names = random.Random(0).sample(sorted({line.split("\t")[0] for line in lines}), 5000)
        bases = Bases([path])
        for kind, asked in [
            ("an unknown name", [name + "x" for name in names]),
            ("a known name", names),
            ("the same again", names),
        ]:
            print(f"{kind}: {microseconds(lambda n: bases.candidates(n, 'en'), asked):.1f} µs")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
