"""Which language a thread is in."""

from functools import cache
from typing import Any

from byname.model import Thread

SAMPLE = 4000  # characters of a thread
FROM_ONE_POST = 1000


@cache
def _identifier(among: frozenset[str]) -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_pickled_model(MODEL_FILE)
    identifier.set_languages(sorted(among.intersection(identifier.nb_classes)))
    return identifier


def detect(thread: Thread, among: frozenset[str]) -> str:
    """The likeliest of the given languages, judged by the thread's first posts."""
    sample = ""
    for position in thread.reading_order():
        sample += thread.posts[position].text[:FROM_ONE_POST] + "\n"
        if len(sample) >= SAMPLE:
            break
    return str(_identifier(among).classify(sample.lower().encode(errors="replace"))[0])
