"""Times `byname kb build` on a generated dump, beside a mwparserfromhell pass over that file.

python -m benchmarks.kb_dump SHARED [--gigabytes 0.5] [--bz2] [--folder FOLDER]
"""

import argparse
import bz2
import tempfile
import time
from pathlib import Path

from lxml import etree

from benchmarks.common import usage_of
from benchmarks.kb_generate import generate

BASELINE_BYTES = 20e6  # the pass is linear, so its rate comes from the start of the file


def baseline(dump: Path) -> float:
    """Megabytes of XML a CPU second, to parse each page and list its links."""
    import mwparserfromhell

    started = time.process_time()
    with bz2.open(dump) if dump.suffix == ".bz2" else dump.open("rb") as file:
        for _, text in etree.iterparse(file, tag="{*}text"):
            mwparserfromhell.parse(text.text).filter_wikilinks()
            if file.tell() > BASELINE_BYTES:
                break
        return file.tell() / 1e6 / (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--gigabytes", type=float, default=0.5)
    parser.add_argument("--bz2", action="store_true", help="compress the dump")
    parser.add_argument("--folder", help="where the dump goes while this runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        dump, base = Path(folder, "dump.xml" + ".bz2" * options.bz2), Path(folder, "en.kb")
        sample = options.shared / "data/dumps/enwiki-2016-sample.xml.bz2"
        megabytes = generate(sample, dump, options.gigabytes) / 1e6
        wall, cpu, memory = usage_of("-m", "byname", "kb", "build", dump, "-o", base)
        rate, other = megabytes / cpu, baseline(dump)
        print(f"{megabytes:,.0f} MB of XML made a base of {base.stat().st_size / 1e6:,.0f} MB")
        print(f"byname: {cpu:.1f} CPU s, {wall:.1f} s in all, at most {memory:,.0f} MB of memory")
        print(f"MB a CPU second: byname {rate:.1f}, mwparserfromhell {other:.2f}")
        print(f"byname is {rate / other:.1f} times as fast")


if __name__ == "__main__":
    main()
