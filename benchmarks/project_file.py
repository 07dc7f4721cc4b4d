"""What the project file itself costs: `python -m benchmarks.project_file [COMMENTS] [FOLDER]`.

The comments are generated, and a regular expression and the paper's baseline stand in for the
model and the default method, so that storing is not lost in their time. Each step runs in a new
process, on one core; its CPU time leaves out starting Python.
"""

import csv
import itertools
import os
import random
import re
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from multiprocessing import get_context
from pathlib import Path

from benchmarks.common import heading, row
from byname import Linker, Project, export, read_threads
from byname.cli.options import write_json_lines
from byname.model import Span
from byname.project import audit
from byname.project.drafting import FixRequest
from byname.store import Scope

METHOD = "paper-baseline"
PER_THREAD, WORDS, NAMES = 167, 50, 2.5  # comments, and a comment's words and names
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
CAPITALS = re.compile(r"[A-Z]\w+(?: [A-Z]\w+)*")


class Capitals:
    version = "capitals"

    def find(self, texts: Sequence[str]) -> list[list[Span]]:
        return [[Span(*match.span(), "PER") for match in CAPITALS.finditer(t)] for t in texts]


def word(seed: object, syllables: int) -> str:
    return "".join(random.Random(str(seed)).choices(SYLLABLES, k=syllables))


def person(rank: int) -> str:
    return f"{word((rank, 'first'), 2)} {word(rank, 4)}".title()


def rows(numbers: range, threads: int) -> Iterator[list[object]]:
    """A few people are named everywhere and many once, in full or by their surname."""
    vocabulary = [word(n, 1 + n % 3) for n in range(5000)]
    people = [person(rank) for rank in range(20_000)]
    for number in numbers:
        chance, thread = random.Random(number), number % threads
        words = chance.choices(vocabulary, k=WORDS)
        for place in chance.sample(range(0, WORDS, 2), chance.randint(0, int(2 * NAMES))):
            cast = random.Random(thread * 1000 + int(200 ** chance.random()))
            name = people[int(len(people) ** cast.random()) - 1]
            words[place] = name if chance.random() < 0.5 else name.split()[1]
        moment = datetime(2024, 1, 1) + timedelta(minutes=number)
        yield [f"t{thread}", number, f"user{chance.randrange(9000)}", moment, " ".join(words)]


def generate(folder: Path, comments: int) -> None:
    threads = max(1, comments // PER_THREAD)
    new, few = range(comments, comments + comments // 100), max(1, threads // 100)
    for name, table in (("first", rows(range(comments), threads)), ("more", rows(new, few))):
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            header = ["thread", "id", "author", "time", "text"]
            csv.writer(file).writerows(itertools.chain([header], table))


def steps(folder: Path) -> dict[str, Callable[[], object]]:
    project = Project(folder / "p.byname", recognizer=Capitals())

    def link() -> None:
        linker = Linker(method=METHOD, lang="en", recognizer=Capitals())
        linked = linker.link_all(read_threads(folder / "first.csv"), workers=1)
        write_json_lines((thread.to_dict() for thread in linked), Path(os.devnull))

    def add(name: str) -> Callable[[], object]:
        return lambda: project.add(folder / f"{name}.csv", method=METHOD, lang="en", workers=1)

    def write(what: str) -> None:
        with Path(os.devnull).open("wb") as file:
            export.write(project, what, file, export.format_for(what, None))

    def draw() -> None:
        with project.database.deciding() as db:
            audit.draw(db, 100)

    def fix_one() -> object:
        post = next(post for post in project.thread("t0").posts if post.mentions)
        return project.fix.not_name(post.mentions[0].surface, Scope("t0", post.id))

    return {
        "link, without a project": link,
        "add": add("first"),
        "add 1% more": add("more"),
        "add the first again": add("first"),
        "fix one mention": fix_one,
        "fix a rare spelling": lambda: project.fix.not_name(person(40)),
        "add a missed spelling": lambda: project.fix.add(word(8, 3)),
        "preview a merge of the commonest entity": lambda: project.fix.preview(
            FixRequest("merge", entity=person(0), to=person(1))
        ),
        "merge the commonest entity": lambda: project.fix.merge(person(0), person(1)),
        "undo that": project.fix.undo,
        "export mentions": lambda: write("mentions"),
        "export entities": lambda: write("entities"),
        "export network": lambda: write("network"),
        "draw an audit": draw,
        "forget an author": lambda: project.forget(authors="user7", workers=1),
    }


def measure(folder: Path, name: str) -> tuple[float, float]:
    step, started = steps(folder)[name], time.process_time()
    step()
    return time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main(comments: int, folder: Path) -> None:
    generate(folder, comments)
    Linker().bases.candidates("Rome", "en")  # the starter base is built at its first use
    heading("Step", "CPU seconds", "Peak MB")
    for name in steps(folder):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            seconds, megabytes = pool.submit(measure, folder, name).result()
        row([name, f"{seconds:.2f}", f"{megabytes:.0f}"])
    print(Project(folder / "p.byname").size(), f"{(folder / 'p.byname').stat().st_size >> 20} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int([*sys.argv[1:], 50_000][0]), Path([*sys.argv[2:], scratch][0]))
