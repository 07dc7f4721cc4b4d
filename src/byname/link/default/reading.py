"""A thread's words, read once for all steps."""

import math
import re
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Set
from functools import cached_property
from typing import NamedTuple

from byname.model import Thread
from byname.text.vocabulary import Word, vocabulary
from byname.text.words import find_words

NEAR = 20  # words on either side of a mention
LONGEST_WORD = 60  # letters that are looked up

_NONE: Set[str] = frozenset()
_SENTENCE_END = re.compile(r"[.!?\n]")


class Text(NamedTuple):
    """One post's words."""

    text: str
    starts: "array[int]"
    ends: "array[int]"
    words: list[Word]

    def within(self, start: int, end: int) -> tuple[int, int]:
        """The first word that reaches into these offsets, and the first after them."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def gap(self, position: int) -> str:
        """What stands before a word, or after the last."""
        start = self.ends[position - 1] if position else 0
        return self.text[start : self.starts[position] if position < len(self.words) else None]

    def opens_sentence(self, position: int) -> bool:
        """Whether a word would have a capital anyway."""
        return position == 0 or bool(_SENTENCE_END.search(self.gap(position)))

    def is_shouted(self, first: int, stop: int) -> bool:
        """Whether words stand among others in capitals, so that their own mean nothing."""
        beside = [i for i in (first - 2, first - 1, stop, stop + 1) if 0 <= i < len(self.words)]
        loud = [i for i in beside if self.typed(i).isupper()]
        return len(loud) >= min(2, len(beside)) and any(self.words[i].ordinary > 0.5 for i in loud)

    def typed(self, position: int) -> str:
        """A word as it stands in the text."""
        return self.text[self.starts[position] : self.ends[position]]

    def word_before(self, start: int) -> str:
        """The folded word that stands right before an offset, if one does."""
        position = bisect_right(self.ends, start)
        return self.words[position - 1].key if position and self.gap(position) == " " else ""

    def around(self, start: int, end: int) -> list[Word]:
        """The words near a mention, without its own."""
        first, stop = self.within(start, end)
        return self.words[max(0, first - NEAR) : first] + self.words[stop : stop + NEAR]


class Reading:
    """The thread as the linker reads it. Posts are numbered by their place in the thread."""

    def __init__(self, thread: Thread) -> None:
        self.lang = thread.lang or "en"
        self.posts = [self._read(post.text) for post in thread.posts]
        self.order = thread.reading_order()
        numbers = {post.id: number for number, post in enumerate(thread.posts)}
        self.parents = [numbers.get(post.parent or "") for post in thread.posts]
        self.size = sum(len(post.words) for post in self.posts)

    @cached_property
    def _stems(self) -> Counter[str]:
        return Counter([word.stem for post in self.posts for word in post.words])

    def keyness(
        self,
        words: Mapping[str, float],
        *,
        among: Set[str] | None = None,
        besides: Set[str] = _NONE,
    ) -> float:
        """How much more the thread uses these stems than their Zipf frequencies predict."""
        counts, total = self._stems, 0.0
        for stem in sorted(words.keys() & (counts.keys() if among is None else among)):
            excess = math.log10(counts[stem] / self.size) + 8 - words[stem]
            if excess > 0 and stem not in besides:
                total += min(1, excess / 2)
        return total

    def _read(self, text: str) -> Text:
        offsets, word = list(find_words(text)), vocabulary(self.lang).word
        return Text(
            text,
            array("I", [start for start, _ in offsets]),
            array("I", [end for _, end in offsets]),
            [word(text[a:b] if b - a < LONGEST_WORD else "") for a, b in offsets],
        )
