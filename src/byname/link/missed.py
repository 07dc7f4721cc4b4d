"""Names that the recogniser passed over: those of the thread, and the starter base's."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import itemgetter

import numpy as np

from byname.arrays import Array, pair, positions
from byname.kb.index import longer_phrase
from byname.link import boundaries
from byname.link.candidates import CandidateSource
from byname.link.proposal import Origin, Proposal, Proposals
from byname.link.words import Words
from byname.model import SURE
from byname.text.vocabulary import word_hash

MOST_ORDINARY = 0.5  # of a word that is looked up although the recogniser passed it over
ALWAYS_ORDINARY = 0.97  # nor does a name elsewhere in the thread make such a word one
COMMON = 5.5  # the Zipf frequency from which words are not looked up unprompted
LONGEST_PHRASE = 5  # words
SIEVE = 1 << 16  # slots in the table that rules most phrases out at once


def add_missed(
    texts: Sequence[str], found: list[Proposals], names: dict[int, set[str]], words: Words,
    source: CandidateSource,
) -> None:  # fmt: skip
    """Adds the words that are names elsewhere in the thread, and the starter base's names."""
    posts, numbers = words.post.tolist(), words.word.tolist()
    last, lower, taken = -1, "", list[boundaries.Offsets]()
    for first, size, origin in sorted(_hits(names, words, source)):
        if (post := posts[first]) != last:
            last, lower = post, texts[post].replace("İ", "I").lower()
            taken = sorted(at for at, p in found[post].items() if p.span and p.span.score >= SURE)
        phrase = " ".join([words.typed[number] for number in numbers[first : first + size]])
        for start, end in _occurrences(lower, phrase):
            if (start, end) not in found[post] and not _is_inside(start, end, taken):
                found[post][start, end] = Proposal(origin, None)


def _hits(
    names: dict[int, set[str]], words: Words, source: CandidateSource
) -> Iterator[tuple[int, int, Origin]]:
    """The first word and the number of words of each, once for a post."""

    def firsts(is_hit: Array, phrases: Array) -> list[int]:
        hits = np.flatnonzero(is_hit)
        return list(hits[np.unique(pair(words.post[hits], phrases[hits]), True)[1]].tolist())

    named = [(thread, _phrase_hash(key)) for thread, keys in names.items() for key in keys]
    thread, hashes = np.array(named, np.int64).reshape(-1, 2).T
    in_threads, every = np.sort(pair(thread, hashes)), words.hashes[words.word].astype(np.int64)
    phrases, rarest = every, words.zipf
    for size in range(1, LONGEST_PHRASE + 1):
        if size > 1:
            phrases = longer_phrase(phrases[:-1], every[size - 1 :])
            rarest = np.minimum(rarest[:-1], words.zipf[size - 1 :])
        posts = words.post[: len(phrases)]
        in_thread = np.isin(phrases % SIEVE, hashes % SIEVE, kind="table")
        in_thread[in_thread] = (
            positions(in_threads, pair(words.thread[posts], phrases)[in_thread]) >= 0
        )
        in_base = source.is_phrase(phrases) & (rarest < COMMON) & ~in_thread
        if size == 1:
            in_thread &= words.ordinary < ALWAYS_ORDINARY
            in_base &= words.ordinary < MOST_ORDINARY
        for origin, is_hit in ((Origin.THREAD, in_thread), (Origin.BASE, in_base)):
            is_hit &= posts == words.post[size - 1 :]
            yield from ((first, size, origin) for first in firsts(is_hit, phrases))


@lru_cache(8000)
def _phrase_hash(key: str) -> int:
    return int(reduce(longer_phrase, map(word_hash, key.split()), 0))


def _occurrences(text: str, word: str) -> Iterator[boundaries.Offsets]:
    end = 0
    while (start := text.find(word, end)) >= 0:
        end = start + len(word)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            yield start, end


def _is_inside(start: int, end: int, spans: list[boundaries.Offsets]) -> bool:
    """Whether a span lies in one of `spans`, which are sorted and do not overlap."""
    before = bisect_right(spans, start, key=itemgetter(0))
    return before > 0 and end <= spans[before - 1][1]
