"""Times every feature through every interface: `python -m benchmarks.speed SHARED`.

Each cell is one new process, start included, with the three stand-in bases unless it says
`starter`: its seconds, its CPU
seconds and the peak memory of its largest process. The peer needs spaCy's en_core_web_sm.
"""

import argparse
import re
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import httpx

from benchmarks import comments
from benchmarks.common import heading, row, stand_in_bases, usage_of, write_lines
from byname import Thread, read_threads

BYNAME, CALLERS = ["-m", "byname"], ["-m", "benchmarks.callers"]
Process = subprocess.Popen[str]


def timed(*arguments: object, client: Callable[[Process], None] | None = None) -> str:
    return "{:.2f} | {:.2f} | {:,.0f}".format(*usage_of(*arguments, client=client))


def post_each(threads: Path) -> Callable[[Process], None]:
    def client(server: Process) -> None:
        address = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
        with httpx.Client(base_url=address, timeout=600) as http, threads.open() as lines:
            for line in lines:
                headers = {"content-type": "application/json"}
                http.post("/link", content=line, headers=headers).raise_for_status()
        server.send_signal(signal.SIGINT)

    return client


def threads_of(shared: Path, size: str) -> list[Thread]:
    """The input of one size: real comments, or a number of generated ones."""
    if size.isdigit():
        return list(comments.generated(shared, int(size), words=20))
    real = list(read_threads(sorted((shared / "data" / "comments").glob("*.jsonl.gz"))))
    english = [thread for thread in real if thread.lang == "en"]
    thread = replace(english[0], posts=english[0].posts[:200])
    tweets = [(t, post) for t in real if t.id.startswith("tweets") for post in t.posts[1:]]
    return {
        "comment": [replace(thread, posts=(replace(thread.posts[5], parent=None),))],
        "thread": [thread],
        "english": english,
        "tweets": [Thread(f"{t.id}-{p.id}", (replace(p, parent=None),), t.lang) for t, p in tweets],
        "all": real,
    }[size]


def documents(threads: list[Thread]) -> Iterator[dict[str, str]]:
    """Each post as a document about one of many invented names, a hundred documents each."""
    for number, post in enumerate(post for thread in threads for post in thread.posts):
        name = (
            "Alex "
            + "".join(
                ["bo", "ka", "li", "mu", "ne", "po", "ra", "su", "te", "vi"][int(d)]
                for d in str(number // 100 + 100)
            ).title()
        )
        yield {"name": name, "id": str(number), "text": f"{name}: {post.text}"}


def prepare(shared: Path, size: str, folder: Path) -> str:
    """Writes the inputs of one size, and describes them."""
    threads = threads_of(shared, size)
    write_lines(folder / "threads.jsonl", (thread.to_dict() for thread in threads))
    write_lines(folder / "documents.jsonl", documents(threads))
    more, wanted = [], sum(len(thread.posts) for thread in threads) // 100
    for t in threads[::7]:  # one in a hundred more, as a tenth more in some threads
        new = [replace(p, id=f"new{p.id}", text=f"Again: {p.text}") for p in t.posts[::10][:wanted]]
        more += [replace(t, posts=(*t.posts, *new))] if new else []
        wanted -= len(new)
    write_lines(folder / "more.jsonl", (thread.to_dict() for thread in more))
    return f"{sum(len(t.posts) for t in threads):,} posts, {comments.words(threads):,} words"


def features(folder: Path, kb: list[Path]) -> dict[str, Callable[[], str]]:
    threads, project, out = folder / "threads.jsonl", folder / "p.byname", folder / "out.jsonl"
    bases = [option for path in kb for option in ("--kb", path)]
    one = [*bases, "--workers", 1]
    return {
        "peer": lambda: timed(*CALLERS, "peer", threads),
        "link-starter": lambda: timed(*BYNAME, "link", threads, "--workers", 1, "-o", out),
        "link": lambda: timed(*BYNAME, "link", threads, *one, "-o", out),
        "link-2-workers": lambda: timed(
            *BYNAME, "link", threads, *bases, "--workers", 2, "-o", out
        ),
        "python": lambda: timed(*CALLERS, "python", threads, *kb),
        "spacy": lambda: timed(*CALLERS, "spacy", threads, *kb),
        "http": lambda: timed(*BYNAME, "serve", "--port", 0, *one, client=post_each(threads)),
        "people": lambda: timed(*BYNAME, "people", folder / "documents.jsonl", *one, "-o", out),
        "run": lambda: timed(*BYNAME, "run", threads, "--project", project, *one),
        "run-1%-more": lambda: timed(
            *BYNAME, "run", folder / "more.jsonl", "--project", project, *one
        ),
        "export": lambda: timed(*BYNAME, "export", project, "mentions"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument(
        "--sizes",
        nargs="*",
        default=["comment", "thread", "english", "tweets", "all", "500000"],
        help="one of the defaults, or a number of generated comments",
    )
    parser.add_argument("--only", nargs="+", metavar="ROW", help="the rows to time")
    args = parser.parse_args()
    kb = stand_in_bases(args.shared)
    columns = "Seconds", "CPU seconds", "MB"
    for size in args.sizes:
        # In another process, since a child's peak memory starts at its parent's.
        with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as pool:
            heading(pool.submit(prepare, args.shared, size, Path(folder)).result(), *columns)
            for name, measure in features(Path(folder), kb).items():
                if not args.only or name in args.only:
                    row([name, measure()])
    if not args.only or "kb-build" in args.only:
        heading("kb-build", *columns)
        for source in ("dumps/nlwiki-2014-sample.xml", "dumps/itwiki-2013-sample.xml.gz", "kb/en"):
            with tempfile.TemporaryDirectory() as folder:
                paths = args.shared / "data" / source, "-o", Path(folder, "base.kb")
                row([f"`{source}`", timed(*BYNAME, "kb", "build", *paths)])


if __name__ == "__main__":
    main()
