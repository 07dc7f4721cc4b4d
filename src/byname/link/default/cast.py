"""The names of a thread, gathered by spelling, and which are variants of which."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from byname.link.default.candidates import LONGEST_NAME
from byname.link.default.lexicon import UNKNOWN, Lexicon, Meanings
from byname.text import fold
from byname.text.spelling import readable, respellings, tokens, without_ending
from byname.text.variants import Tokens

GUESS = 0.3  # the least score at which an unknown name is worth a search for other spellings
PLAIN = 0.8  # a lower-case word that is this ordinary needs such a score to be looked up at all
_REPAIRS = ("joined", "shorter")


class Stretch(NamedTuple):
    """A stretch of a post that is, or may be, a name."""

    post: int
    start: int
    end: int
    surface: str
    type: str | None
    score: float
    origin: str = "recogniser"


@dataclass(eq=False, slots=True)
class Form:
    """All stretches of a thread that are spelt alike, whatever their letter case."""

    key: str
    surface: str  # the most careful spelling
    type: str | None
    stretches: list[Stretch]
    meanings: Meanings
    name: Tokens
    spellings: list[Tokens]  # the name, and the name unstretched or without its ending
    weight: float  # the expected number of mentions
    sureness: float
    posts: set[int]
    stems: set[str]
    is_established: float  # as a word or name in its own right, and so hardly a misspelling


def key_of(surface: str) -> str:
    """What the stretches of one form share."""
    return fold(readable(surface))


def gather(stretches: Iterable[Stretch], lexicon: Lexicon) -> list[Form]:
    """The forms of stretches that come in reading order: the article's, then the commonest."""
    groups: dict[str, list[Stretch]] = {}
    for stretch in stretches:
        groups.setdefault(key_of(stretch.surface), []).append(stretch)
    forms = [_form(key, group, lexicon) for key, group in groups.items()]
    return sorted(forms, key=lambda form: (0 not in form.posts, -round(form.weight)))


def _form(key: str, stretches: list[Stretch], lexicon: Lexicon) -> Form:
    surface, kind = stretches[0].surface, stretches[0].type
    if len(stretches) > 1:
        spelt, types = Counter[str](), dict[str | None, float]()
        for stretch in stretches:
            spelt[stretch.surface] += 1
            types[stretch.type] = types.get(stretch.type, 0) + stretch.score * bool(stretch.type)
        surface = max(spelt, key=lambda s: (not s.islower(), not s.isupper(), spelt[s]))
        kind = max(types, key=types.__getitem__)
    surface, short = readable(surface), key[:LONGEST_NAME]
    others = [*respellings(short), *without_ending(short, lexicon.lang)]
    words = [lexicon.word(word) for word in tokens(short)]
    is_likely = any(s.score >= GUESS and s.origin not in _REPAIRS for s in stretches)
    is_plain = surface.islower() and len(words) == 1 and words[0].ordinary > PLAIN
    is_wanted = is_likely or (
        not is_plain and (stretches[0].origin == "base" or lexicon.knows(key))
    )
    meanings = lexicon.meanings(surface[: LONGEST_NAME + 1], kind) if is_wanted else UNKNOWN
    scores = [stretch.score for stretch in stretches]
    return Form(
        key, surface, kind, stretches, meanings,
        tokens(short), list(dict.fromkeys(map(tokens, [short, *others]))),
        sum(scores), max(scores), {stretch.post for stretch in stretches},
        {word.stem for word in words}, min((word.zipf - 2 for word in words), default=0) / 2,
    )  # fmt: skip
