"""Model-labelled mentions in real comments: ids, offsets and titles, without the text."""

from pathlib import Path

from training.labels.sources import LANGUAGES, Record, real_threads, records

FOLDER = Path(__file__).parent


def labelled_threads(shared: Path) -> list[Record]:
    """The whole threads that have labels, in the gold sets' format.

    Only a labelled post has `mentions`, and `sample`, which is `runs` or `unsure`. A mention has a
    `title` and `wiki`, or without a page a thing's `name` or a `person`'s number in the thread.
    """
    rows = [row for lang in LANGUAGES for row in records(FOLDER / f"{lang}.jsonl")]
    labels = {(row.pop("thread"), row.pop("post")): row for row in rows}
    threads = real_threads(shared)
    for thread in threads:
        for post in thread["posts"]:
            post.update(labels.get((thread["id"], post["id"]), {}))
    return [thread for thread in threads if any("mentions" in post for post in thread["posts"])]
