"""`Linker`: a recogniser, knowledge bases and a method, put together."""

import re
import socket
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from byname import parallel
from byname.errors import BynameError
from byname.link import Method, check_method, open_method
from byname.model import Spans, Thread
from byname.recognize import Recognizer, open_recognizer
from byname.recognize.given import given_spans

if TYPE_CHECKING:
    from byname.kb import Bases
    from byname.text.detection import Detected

ThreadLike = Thread | dict[str, Any] | str

SAMPLED_POSTS, SAMPLED_CHARACTERS = 100, 1000  # from which a language is detected


class Linker:
    """Finds and links the names of threads. The model and the bases open at first use.

    Args:
        kb: Knowledge bases, or tables of your own entities. The starter base lies underneath.
        method: `default`, or the 2008 paper's `paper` or `paper-baseline`.
        without: Steps of `paper` to leave out.
        lang: The language of threads that state none. By default it is detected.
        given_mentions: Link exactly the mentions of the input.
        recognizer: `spacy:PIPELINE`, or any `Recognizer`, in place of the bundled model.
        explain: Add the evidence and the runners-up to each mention.
    """

    def __init__(
        self,
        kb: Sequence[str | Path] | str | Path = (),
        *,
        method: str = "default",
        without: Iterable[str] = (),
        lang: str | None = None,
        given_mentions: bool = False,
        recognizer: Recognizer | str | None = None,
        explain: bool = False,
    ) -> None:
        if lang is not None and not re.fullmatch(r"[a-z]{2,3}(-[a-z]+)*|simple", lang.lower()):
            raise BynameError(f"{lang!r} is no language code; use one such as en, nl or it")
        self.kb = tuple(Path(p).absolute() for p in ([kb] if isinstance(kb, str | Path) else kb))
        self.method, self.without = method, tuple(without)
        self.lang = lang and lang.lower()
        self.given_mentions, self.explain = given_mentions, explain
        self._recognizer = recognizer
        check_method(method, self.without)

    @cached_property
    def bases(self) -> "Bases":
        """The bases. Raises `BynameError` if one is missing or damaged."""
        from byname.kb import Bases

        return Bases(self.kb)

    @cached_property
    def recognizer(self) -> Recognizer:
        """What finds the names."""
        return open_recognizer(self._recognizer)

    @cached_property
    def linking(self) -> Method:
        """What links them."""
        return open_method(self.method, self.without, self.bases)

    def link(self, thread: ThreadLike) -> Thread:
        """Returns the thread, or a text as a thread of one post, with its mentions.

        Raises `BynameError` for a dict that is no thread.
        """
        return self.link_batch([self._as_thread(thread)])[0]

    def link_all(
        self,
        threads: Iterable[ThreadLike],
        *,
        workers: int | None = None,
        cluster: str | None = None,
    ) -> Iterator[Thread]:
        """Yields the threads linked, in order, by `workers` processes or a Dask `cluster`."""
        batches = parallel.batched(map(self._as_thread, threads), lambda thread: thread.size)
        options: dict[str, Any] = {"workers": workers, "cluster": cluster}
        return chain.from_iterable(
            parallel.map_batches(Linker.link_batch, self, batches, **options)
        )

    def link_batch(self, threads: Sequence[Thread]) -> list[Thread]:
        """Returns the threads linked, in this process."""
        return self.resolve(threads, self.recognize(threads))

    def recognize(self, threads: Sequence[Thread]) -> list[Spans]:
        """Returns each thread's spans: the first half of linking, which needs no base."""
        posts = [post for thread in threads for post in thread.posts]
        if self.given_mentions:
            spans = iter(given_spans(posts, self.recognizer))
        else:
            spans = iter(self.recognizer.find([post.text for post in posts]))
        return [list(islice(spans, len(thread.posts))) for thread in threads]

    def resolve(
        self, threads: Sequence[Thread], spans: Sequence[Spans], *, given: bool = False
    ) -> list[Thread]:
        """Returns the threads with their spans linked. `given` spans stay as they are."""
        threads = [t if t.lang else replace(t, lang=self.language(t).lang) for t in threads]
        given = given or self.given_mentions
        mentions = iter(self.linking(threads, spans, given=given, explain=self.explain))
        return [t.with_mentions(list(islice(mentions, len(t.posts)))) for t in threads]

    def language(self, thread: Thread) -> "Detected":
        """Returns the thread's own language, else the linker's, else that of its first posts."""
        from byname.text.detection import Detected, detect

        if lang := thread.lang or self.lang:
            return Detected(lang, (lang,))
        first = thread.reading_order()[:SAMPLED_POSTS]
        sample = "\n".join(thread.posts[i].text[:SAMPLED_CHARACTERS] for i in first)
        return detect(sample[: 4 * SAMPLED_CHARACTERS], self._base_languages)

    @cached_property
    def _base_languages(self) -> frozenset[str]:
        return frozenset(base.lang for base in self.bases.wikipedias)

    def _as_thread(self, thread: ThreadLike) -> Thread:
        from byname.read import parse_thread, text_thread

        if isinstance(thread, str):
            return text_thread(thread)
        if isinstance(thread, Thread):
            return thread
        return parse_thread(thread, mentions=self.given_mentions)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the settings, and must find the same model and bases by them."""
        names = ("kb", "method", "without", "lang", "given_mentions", "explain")
        settings = {name: getattr(self, name) for name in names} | {"recognizer": self._recognizer}
        return _reopened, (settings, self.bases.version, self.recognizer.version)


def _reopened(settings: dict[str, Any], bases: str, recognizer: str) -> Linker:
    linker = Linker(**settings)
    worker = f"the worker on {socket.gethostname()}"
    fix = "give every worker the same bases, at the same paths, and the same byname"
    try:
        same = (linker.bases.version, linker.recognizer.version) == (bases, recognizer)
    except (BynameError, OSError) as error:
        raise BynameError(f"{worker} cannot open a base or the model ({error}); {fix}") from None
    if not same:
        raise BynameError(f"{worker} has another knowledge base or model than this process; {fix}")
    return linker
