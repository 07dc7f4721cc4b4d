"""Tables and charts of a large project: `python -m benchmarks.analysis [COMMENTS] [FOLDER]`.

The comments are those of `benchmarks.project_file`, with an outlet and likes, and linked by its
stand-ins. A project that is already in the folder is used again. Each row is a whole process.
"""

import csv
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.common import heading, row, usage_of
from benchmarks.project_file import METHOD, PER_THREAD, Capitals, rows
from byname import Project

COMMANDS = [
    "export entities",
    "export entities --by outlet",
    "export entities --by outlet --by period --period week --weight likes --where repeat=false",
    "export entities --by thread",
    "export entities --by author",
    "export timeline --period week",
    "export timeline --period week --by outlet",
    "export pairs",
    "export pairs --by outlet",
    "export mentions",
    "export mentions --by outlet",
    "export comments",
    "export comments --by outlet",
    "compare --by outlet",
    "plot ranking",
]


def fill(folder: Path, comments: int) -> None:
    with (folder / "comments.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["thread", "id", "author", "time", "text", "outlet", "likes"])
        for n, cells in enumerate(rows(range(comments), max(1, comments // PER_THREAD))):
            writer.writerow([*cells, f"outlet {int(str(cells[0])[1:]) % 8}", n * 7919 % 50])
    project = Project(folder / "p.byname", recognizer=Capitals())
    project.add(folder / "comments.csv", method=METHOD, lang="en", workers=1)


def main(comments: int, folder: Path) -> None:
    if not (path := folder / "p.byname").exists():
        with ProcessPoolExecutor(1) as pool:  # or its memory would count for the commands too
            pool.submit(fill, folder, comments).result()
    print(Project(path).size())
    heading("Command", "CPU seconds", "Peak MB")
    for command in COMMANDS:
        name, *options = command.split()
        output = ["-o", folder / "chart.png"] if name == "plot" else []
        usage = usage_of("-m", "byname", name, path, *options, *output)
        row([f"`{command}`", f"{usage.cpu_seconds:.1f}", f"{usage.megabytes:.0f}"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int([*sys.argv[1:], 500_000][0]), Path([*sys.argv[2:], scratch][0]))
