"""The features by which a mention's two probabilities become one calibrated `score`."""

from byname.arrays import Array
from byname.link.candidates import NAMING, NIL
from byname.link.model import CONTEXT, FOR, Feature
from byname.link.predictions import Predictions


def _spelling(c: Predictions, name: str) -> Array:
    values: Array = c.groups.discussion.spans[name][c.best["span"]]
    return values


F = Feature[Predictions]
# fmt: off
FEATURES: list[F] = [
    F("both", FOR, "a name with this meaning", lambda c: c.is_name[c.best["span"]] * c.best["p"]),
    F("is_name", FOR, "is a name", lambda c: c.is_name[c.best["span"]]),
    F("beats_others", FOR, "beats the others", lambda c: c.best["p"]),
    F("nil", CONTEXT, "no page", lambda c: c.best["base"] == NIL),
    F("stated", FOR, "a page's name", lambda c: (c.best["starter_sources"] | c.best["base_sources"]) & NAMING > 0),
    F("starter_popularity", FOR, "much talked about", lambda c: c.best["starter_popularity"]),
    F("named_otherwise", FOR, "named otherwise", lambda c: c.best["named_otherwise"] > 0.5),
    F("words", CONTEXT, "words", lambda c: _spelling(c, "words")),
    F("person", CONTEXT, "typed as a person", lambda c: _spelling(c, "types")[:, 0]),
]
# fmt: on
