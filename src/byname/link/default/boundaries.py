"""Other places where a name may begin and end than those the recogniser chose."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from byname.link.default.cast import Stretch, key_of
from byname.link.default.lexicon import Lexicon
from byname.link.default.reading import Text
from byname.model import SURE
from byname.text import word_list

REACH = 3  # words that may be added on one side
MOST_WORDS = 8
FIRM = 0.9  # a span that scores this keeps its capitalised words

_JOINS = re.compile(r"[ \xa0]?\r?\n? ?|[-'’.&]|[.:,] | ?(?:&|&amp;) ?")


def is_joined(post: Text, position: int) -> bool:
    """Whether a name can run on from the word before to this one."""
    return 0 < position < len(post.words) and bool(_JOINS.fullmatch(post.gap(position)))


def alternatives(
    post: Text, stretches: Sequence[Stretch], lexicon: Lexicon, in_thread: Container[str]
) -> Iterator[Stretch]:
    """Longer, shorter and joined versions of a post's stretches. `in_thread` holds folded names."""
    lang = lexicon.lang
    for stretch in stretches:
        first, stop = post.within(stretch.start, stretch.end)
        if 0 < stop - first <= MOST_WORDS:
            yield from _longer(post, stretch, lexicon)
            if stop - first > 1 and not lexicon.knows(key_of(stretch.surface)):
                yield from _shorter(post, stretch, lexicon, in_thread)
    for i, left in enumerate(stretches):
        for before, right in pairwise(stretches[i : i + REACH]):
            between = post.text[before.end : right.start]
            is_particle = len(between) < 12 and between.strip() in word_list(lang, "particles")
            if not (_JOINS.fullmatch(between) or is_particle) or between.strip(" ") in (",", "&"):
                break
            yield _moved(post, left, left.start, right.end, "joined")


def _longer(post: Text, stretch: Stretch, lexicon: Lexicon) -> Iterator[Stretch]:
    """The known names that it begins or ends, and itself with the capitals and numbers after it."""
    first, stop = post.within(stretch.start, stretch.end)
    minor, particles = (word_list(lexicon.lang, name) for name in ("stopwords", "particles"))
    for step, edge in ((-1, first), (1, stop - 1)):
        runs_on = step > 0 and stretch.score >= SURE
        for position in range(edge + step, edge + step * (REACH + 1), step):
            if not is_joined(post, position + (step < 0)):
                break
            word, typed = post.words[position], post.typed(position)
            is_particle = step < 0 and stretch.type == "PER" and word.key in particles
            runs_on &= post.gap(position) == " " and not typed.islower() and word.key not in minor
            if word.key in minor and not is_particle:
                continue
            is_plain = word.ordinary > 0.9 and typed.islower() and not is_particle
            if is_plain and position != edge + step:
                break
            start = min(post.starts[position], stretch.start)
            end = max(post.ends[position], stretch.end)
            if lexicon.knows(key_of(post.text[start:end])):
                yield _moved(post, stretch, start, end, "longer")
            elif runs_on and stretch.type != "LOC" and not post.is_shouted(position, position):
                yield _moved(post, stretch, start, end, "joined")
            if is_plain:
                break


def _shorter(
    post: Text, stretch: Stretch, lexicon: Lexicon, in_thread: Container[str]
) -> Iterator[Stretch]:
    """The halves of an unknown name: of two run together, or of one with a word stuck to it."""
    first, stop = post.within(stretch.start, stretch.end)
    minor, is_person = word_list(lexicon.lang, "stopwords"), stretch.type == "PER"
    for cut in range(first + 1, stop):
        halves = [(stretch.start, post.ends[cut - 1]), (post.starts[cut], stretch.end)]
        typed = [post.text[start:end] for start, end in halves]
        is_double_barrelled = is_person and post.gap(cut) == "-" and all(map(str.istitle, typed))
        is_apart = post.gap(cut) != " " and not is_double_barrelled
        # Any first name or surname is in a base, so half of a person's name must be a full one.
        full = [_is_full_name(half, lexicon.lang) for half in typed]
        known = [
            key in in_thread or ((is_full or is_apart or not is_person) and lexicon.knows(key))
            for key, is_full in zip(map(key_of, typed), full, strict=True)
        ]
        are_two = any(known) and (is_apart or (is_person and all(full)))
        for side, rest in enumerate((post.words[cut:stop], post.words[first:cut])):
            is_loose = typed[1 - side].islower() or stretch.score < FIRM or is_person
            is_stuck = is_loose and all(word.ordinary > 0.7 for word in rest)
            dangles = side == 0 and post.words[cut - 1].key in minor
            if (all(known) or are_two or (known[side] and is_stuck)) and not dangles:
                yield _moved(post, stretch, *halves[side], "split" if all(known) else "shorter")


def _is_full_name(name: str, lang: str) -> bool:
    words = name.lower().split()
    return len(words) > 1 and word_list(lang, "particles").isdisjoint((words[0], words[-1]))


def _moved(post: Text, stretch: Stretch, start: int, end: int, origin: str) -> Stretch:
    return Stretch(stretch.post, start, end, post.text[start:end], stretch.type, 0, origin)
