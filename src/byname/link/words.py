"""The words of a batch of threads: what each thread talks about, and each post's language."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from byname.arrays import Array, sums
from byname.model import Thread
from byname.text import fold, language, languages
from byname.text.detection import CLEAR, word_evidence
from byname.text.topics import country_number, topic_number
from byname.text.vocabulary import stem_hash, word_hash
from byname.text.words import plain_words

WORD = np.dtype(
    [
        ("scope", "<i4"),  # its thread
        ("word", "<u4"),
        ("stem", "<u4"),
        ("count", "<u2"),  # of its occurrences
        ("zipf", "u1"),  # in tenths
        ("topic", "u1"),
        ("country", "<u2"),
    ]
)


class Words:
    """The words of each post of `threads`, whose posts are numbered end to end.

    Attributes:
        typed: The batch's distinct words, in lower case.
        keys: The same, folded.
        post, word: For each word of each post, the post and the position in `typed`.
        thread: Each post's thread.
        langs: Each post's language: its thread's, unless it is clearly in another.
        zipf, ordinary: For each word of each post, its figures in the post's language.
        table: A `WORD` for each distinct word of each thread.
    """

    def __init__(self, threads: Sequence[Thread]) -> None:
        posts = [plain_words(post.text) for t in threads for post in t.posts]
        every = list(chain.from_iterable(posts))
        numbers = {word: i for i, word in enumerate(dict.fromkeys(every))}
        self.typed = list(numbers)
        self.keys = [word if word.isascii() else fold(word) for word in self.typed]
        self.word = np.fromiter(map(numbers.__getitem__, every), np.int64, len(every))
        self.post = np.repeat(np.arange(len(posts)), [len(post) for post in posts])
        self.thread = np.repeat(np.arange(len(threads)), [len(t.posts) for t in threads])

        codes = list(dict.fromkeys([*languages(), *(thread.lang or "" for thread in threads)]))
        hashes = np.array(list(map(_hashes, self.keys)), np.uint32).reshape(-1, 2)
        self.hashes = hashes[:, 0]
        figures = [language(code).vocabulary.figures(self.hashes) for code in codes]
        zipf, ordinary = (np.array(column) for column in zip(*figures, strict=True))
        of_thread = np.array([codes.index(thread.lang or "") for thread in threads], np.int64)
        of_post = self._languages(word_evidence(zipf, ordinary), of_thread[self.thread])
        is_comparable = np.array([language(code).has_frequencies for code in codes])
        stated = of_thread[self.thread]
        of_post = np.where(is_comparable[stated] & is_comparable[of_post], of_post, stated)
        self.langs = [codes[number] for number in of_post.tolist()]
        self.zipf, self.ordinary = (x[of_post[self.post], self.word] for x in (zipf, ordinary))

        pairs = self.thread[self.post] << 32 | self.hashes[self.word]
        pairs, first, counts = np.unique(pairs, return_index=True, return_counts=True)
        word, lang = self.word[first], of_thread[pairs >> 32]
        table = self.table = np.zeros(len(pairs), WORD)
        table["scope"], table["count"] = pairs >> 32, np.minimum(counts, 60_000)
        table["word"], table["stem"] = hashes[word].T
        table["zipf"] = np.round(10 * zipf[lang, word])
        for number in np.unique(of_thread).tolist():
            for name, values in zip(
                ("topic", "country"), self._classes(codes[number], numbers), strict=True
            ):
                table[name][lang == number] = values[word[lang == number]]

    def _languages(self, evidence: Array, stated: Array) -> Array:
        """Each post's `stated` language, or the one that clearly leads it."""
        size = len(self.thread)
        scores = np.array([sums(self.post, row[self.word], size) for row in evidence])
        own, best = scores[stated, np.arange(size)], scores.max(0)
        is_other = best - own > np.maximum(2 * CLEAR, 0.25 * best)
        return np.where(is_other, scores.argmax(0), stated)

    def _classes(self, lang: str, numbers: dict[str, int]) -> list[Array]:
        """The topic and the country that each word points to."""
        columns = []
        for name, number_of in (("topics", topic_number), ("countries", country_number)):
            classes, column = language(lang).classes(name), np.zeros(len(numbers), np.uint16)
            for position in [i for i, key in enumerate(self.keys) if key in classes]:
                column[position] = number_of(classes[self.keys[position]])
            columns.append(column)
        return columns


@lru_cache(20_000)
def _hashes(key: str) -> tuple[int, int]:
    return word_hash(key), stem_hash(key)
