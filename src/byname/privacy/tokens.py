"""Words in any script, and keys under which "José Muñoz" equals "jose.munoz"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import compress, count, islice
from typing import NamedTuple

from byname.text import fold

Place = tuple[int, int]

LONGEST_RUN = 12  # tokens

# Thai, Lao, Burmese, Khmer, kana, Han and Hangul, in which no space marks the end of a name.
_UNSPACED = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_MARKS = r"\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff"
_TOKEN = re.compile(rf"(?:[^\W\d_{_UNSPACED}]+|[{_MARKS}])++|\d+|[{_UNSPACED}]")
_GLUE = re.compile(rf"_*[^\W_{_UNSPACED}]")
_GAP = re.compile(r"[ \u00a0._'’&|*~+·・-]{0,3}")
_ABBREVIATION = 3  # letters, after which a full stop need not end a sentence
# Bytes split several times as fast as a pattern finds words, and every post passes through here.
_LETTER_BYTES = bytes(
    ord(c.lower()) if c.isascii() and c.isalpha() else ord(" ") for c in map(chr, range(256))
)

is_unspaced = re.compile(rf"[{_UNSPACED}]").match
has_other_script = re.compile(r"[^\W\d\0-\x7f]").search  # of a folded text
_fold = lru_cache(50_000)(fold)


class Token(NamedTuple):
    """A run of letters, a number, or one character of a script without spaces. `key` is folded."""

    start: int
    end: int
    key: str


def tokenize(text: str, most: int | None = None) -> list[Token]:
    """Returns a text's tokens, or the first `most`."""
    return [Token(*match.span(), _fold(match[0])) for match in islice(_TOKEN.finditer(text), most)]


def clusters(text: str, keys: Mapping[str, str]) -> Iterator[list[Token]]:
    """Yields each series of neighbouring tokens that `keys` has, with the keys that it gives them.

    This is several times as fast as `tokenize`, where few tokens are wanted.
    """
    found, cluster, position, last = _TOKEN.findall(text), list[Token](), 0, -1
    for at in compress(count(), map(keys.__contains__, map(_fold, found))):
        if cluster and at > last + 1:
            yield cluster
            cluster = []
        match = next(islice(_TOKEN.finditer(text, position), at - last - 1, None))
        cluster.append(Token(*match.span(), keys[_fold(match[0])]))
        position, last = match.end(), at
    if cluster:
        yield cluster


def words_of(text: str) -> list[str]:
    """Returns the keys of a text's tokens."""
    return list(map(_fold, _TOKEN.findall(text)))


def key_of(text: str) -> str:
    """Returns a text's letters and digits, folded."""
    return "".join(words_of(text))


def latin_words(folded: str) -> list[bytes]:
    """Returns the runs of ASCII letters in a text, in lower case."""
    return folded.encode(errors="replace").translate(_LETTER_BYTES).split()


def runs(text: str, tokens: Sequence[Token], first: int) -> Iterator[tuple[int, str]]:
    """Yields the stop and the key of each run of tokens from `first` that could be one name.

    A run neither begins nor ends inside a word such as "tulip_82".
    """
    start, key = tokens[first].start, ""
    if not is_unspaced(text, start) and _GLUE.match(text[max(0, start - 3) : start][::-1]):
        return
    for at, token in enumerate(tokens[first : first + LONGEST_RUN], first):
        if key:
            gap = text[tokens[at - 1].end : token.start]
            ends_sentence = ". " in gap and len(tokens[at - 1].key) > _ABBREVIATION
            if ends_sentence or not _GAP.fullmatch(gap):
                return
        key += token.key
        if is_unspaced(text, token.start) or not _GLUE.match(text, token.end):
            yield at + 1, key
