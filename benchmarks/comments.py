"""Comments to time with: real ones, and as many generated ones as wanted."""

import random
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from byname import Post, Thread, read_threads
from byname.read.formats.tables import read_table

ENGLISH, DUTCH = "news_comments_en.csv", "video_comments_nl.csv"
PER_THREAD, WORDS = 167, 54  # as for 50,000 comments of 2.7 million words under 300 articles
FIRST_DAY = datetime(2026, 1, 1, tzinfo=UTC)


def real(shared: Path, name: str = ENGLISH) -> list[Thread]:
    return list(read_threads(shared / "data" / "exports" / name))


def words(threads: list[Thread]) -> int:
    return sum(len(post.text.split()) for thread in threads for post in thread.posts)


def generated(
    shared: Path, comments: int, per_thread: int = PER_THREAD, words: int = WORDS
) -> Iterator[Thread]:
    """English and Dutch threads, each remixed from the sentences of a real one.

    No post is repeated. Every other one brings in a name drawn from the whole of a stand-in base,
    so that caches keep meeting new words and names, as they do in real text.
    """
    draw = random.Random(0)
    sources = []
    for lang, name in (("en", ENGLISH), ("nl", DUTCH)):
        table = shared / "data" / "kb" / lang / "entities.tsv.gz"
        rows = read_table(table, {"title": ["title"]}, required=["title"], quoted=False)
        titles = [row["title"].partition(" (")[0] for _, row in rows]
        threads = [thread for thread in real(shared, name) if len(thread.posts) > 50]
        sources.append([(lang, titles, _sentences(thread)) for thread in threads])
    seen = set()
    for first in range(0, comments, per_thread):
        lang, titles, sentences = draw.choice(sources[first // per_thread % 2])
        posts: list[Post] = []
        while len(posts) <= min(per_thread, comments - first):
            length, parts = draw.expovariate(1 / max(words - 14, 1)), []
            while len(parts) <= length:
                parts += draw.choice(sentences)
            if draw.random() < 0.5:
                parts.insert(draw.randrange(len(parts)), draw.choice(titles))
            if hash(text := " ".join(parts)) not in seen:
                seen.add(hash(text))
                parent = draw.choice(posts).id if posts else None
                time = FIRST_DAY + timedelta(minutes=first + len(posts))
                posts.append(Post(f"p{len(posts)}", text, parent, f"u{draw.randrange(9999)}", time))
        yield Thread(f"t{first}", tuple(posts), lang)


def _sentences(thread: Thread) -> list[list[str]]:
    found = (s.split() for post in thread.posts for s in re.split(r"(?<=[.!?])\s+", post.text))
    return [sentence for sentence in found if 0 < len(sentence) < 60]
