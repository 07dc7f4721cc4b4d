"""A candidate's features before the other entities of its discussion are known."""

from functools import cached_property

import numpy as np

from byname.arrays import Array, maxima, sums
from byname.kb.index import LOWER, UPPER, source_bits
from byname.link.candidates import NAMING, TITLE
from byname.link.model import AGAINST, CONTEXT, FOR, Feature
from byname.link.proposal import Origin
from byname.link.ranking import Ranking
from byname.link.spellings import Case, Form
from byname.link.subjects import SUBJECTS, Share, Wording, subject_of


class Prior:
    """The candidates in `ranking`, beside the words of their scopes."""

    def __init__(self, ranking: Ranking, wording: Wording) -> None:
        self.ranking, self.wording, self.groups = ranking, wording, ranking.groups
        self.rows, self.group = ranking.rows, ranking.group
        self.scope = self.groups.scope[self.group]
        self.sources = self.rows["starter_sources"] | self.rows["base_sources"]

    def has(self, *sources: str) -> Array:
        """Returns whether the name leads to each candidate in one of these ways."""
        found: Array = self.sources & source_bits(*sources) > 0
        return found

    def spelling(self, name: str) -> Array:
        """Returns a field of the `SPELLING` of each candidate's group."""
        values: Array = self.groups.spelling[name][self.group]
        return values

    def best(self, values: Array) -> Array:
        """Returns the greatest of the values in each candidate's group."""
        greatest: Array = maxima(self.group, values, self.groups.size)[self.group]
        return greatest

    def lag(self, values: Array) -> Array:
        """Returns how far each page's value is behind the best of a page that has this name."""
        behind: Array = (self.best(values * self.is_exact) - values) * ~self.ranking.is_nil
        return np.maximum(behind, 0)

    def typed(self, case: Case) -> Array:
        """Returns the share of each candidate's group that is typed in this case."""
        share: Array = self.groups.mean(self.groups.discussion.spans["case"] == case)[self.group]
        return share

    @cached_property
    def is_exact(self) -> Array:
        """Whether a base has the name as it is typed, but for spaces and punctuation."""
        exact: Array = self.rows["form"] <= Form.SPELT_OUT
        return exact

    @cached_property
    def is_named(self) -> Array:
        """Whether that is a title or an alias."""
        named: Array = self.is_exact & (self.sources & NAMING > 0)
        return named

    @cached_property
    def by_words(self) -> dict[str, Share]:
        """How far the words of its scope point to each candidate's subjects."""
        votes = self.wording.votes
        return {
            name: votes[name].share(self.scope, subject_of(self.rows, name)) for name in SUBJECTS
        }


F = Feature[Prior]
# fmt: off
FEATURES: list[F] = [
    F("own_nil", CONTEXT, "no page", lambda c: c.ranking.is_self),
    F("nil", CONTEXT, "no page", lambda c: c.ranking.is_nil),
    F("form", CONTEXT, "how the name was changed", lambda c: c.rows["form"]),
    F("edits", AGAINST, "misspelt", lambda c: c.rows["edits"] / np.maximum(c.spelling("letters"), 1)),
    F("title", FOR, "its title", lambda c: c.has("title")),
    F("starter_title", FOR, "its title in the starter base", lambda c: c.rows["starter_sources"] & TITLE > 0),
    F("starter_name", FOR, "its name in the starter base", lambda c: c.rows["starter_sources"] & NAMING > 0),
    F("bare", FOR, "its title less the qualifier", lambda c: c.has("bare")),
    F("alias", FOR, "an alias", lambda c: c.has("redirect", "alias")),
    F("listed", FOR, "on the disambiguation page", lambda c: c.has("disambiguation")),
    F("squeezed", FOR, "its name without spaces", lambda c: c.has("squeezed")),
    F("surname", FOR, "its surname", lambda c: c.has("surname")),
    F("first_name", FOR, "its first name", lambda c: c.has("first-name")),
    F("acronym", FOR, "its initials", lambda c: c.has("acronym")),
    F("part", FOR, "part of its title", lambda c: c.has("part")),
    F("anchor_share", FOR, "share of anchors", lambda c: c.rows["share"]),
    F("anchor_uses", FOR, "used as an anchor", lambda c: c.rows["uses"]),
    F("native", FOR, "its name in this language", lambda c: c.rows["native"]),
    F("starter_popularity", FOR, "much talked about", lambda c: c.rows["starter_popularity"]),
    F("popularity", FOR, "popularity", lambda c: c.rows["popularity"]),
    F("starter_lag", AGAINST, "another is more talked about", lambda c: c.lag(c.rows["starter_popularity"])),
    F("lag", AGAINST, "another is more popular", lambda c: c.lag(c.rows["popularity"])),
    F("other_named", AGAINST, "it is another page's name", lambda c: c.best(c.is_named) * ~c.is_named),
    F("bearers", CONTEXT, "pages with this name", lambda c: sums(c.group, c.is_exact, c.groups.size)[c.group]),
    F("is_first_name", CONTEXT, "a first name", lambda c: c.best(c.is_exact & c.has("first-name"))),
    F("type", CONTEXT, "its type", lambda c: c.rows["type"]),
    F("type_agrees", FOR, "type agrees", lambda c: c.groups.types[c.group, c.rows["type"]]),
    F("lower_in_base", AGAINST, "a common noun in the base", lambda c: c.rows["case"] == LOWER),
    F("upper_in_base", CONTEXT, "an abbreviation in the base", lambda c: c.rows["case"] == UPPER),
    F("typed_upper", CONTEXT, "typed in capitals", lambda c: c.typed(Case.UPPER)),
    F("person", CONTEXT, "typed as a person", lambda c: c.groups.types[c.group, 1]),
    F("place", CONTEXT, "typed as a place", lambda c: c.groups.types[c.group, 3]),
    F("words", CONTEXT, "words", lambda c: c.spelling("words")),
    F("letters", CONTEXT, "letters", lambda c: c.spelling("letters")),
    F("zipf", CONTEXT, "a frequent word", lambda c: c.spelling("zipf")),
    F("ordinary", CONTEXT, "an ordinary word", lambda c: c.spelling("ordinary")),
    F("given", CONTEXT, "a mention of the input", lambda c: c.spelling("origin") == Origin.GIVEN),
    F("support", CONTEXT, "comments with this name", lambda c: c.groups.support[c.group]),
    F("home", FOR, "from this language's country", lambda c: c.wording.is_home(c.scope, c.rows["country"])),
    F("has_topic", CONTEXT, "has a topic", lambda c: subject_of(c.rows, "topic") > 0),
    F("field", CONTEXT, "its field", lambda c: subject_of(c.rows, "family")),
    F("has_country", CONTEXT, "has a country", lambda c: c.rows["country"] > 0),
    F("topic_words", FOR, "the words point to its topic", lambda c: c.by_words["topic"].share),
    F("family_words", FOR, "the words point to its field", lambda c: c.by_words["family"].share),
    F("country_words", FOR, "the words point to its country", lambda c: c.by_words["country"].share),
    F("topic_word_count", CONTEXT, "words with a topic", lambda c: np.minimum(c.by_words["topic"].total, 30)),
]
# fmt: on
