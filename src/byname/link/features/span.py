"""The features by which a span is a name or not, its candidates and its rivals included."""

from functools import cached_property

import numpy as np

from byname.arrays import Array, maxima, sums
from byname.link.candidates import NAMING, TITLE
from byname.link.decode import overlaps
from byname.link.discussion import After, Before
from byname.link.model import AGAINST, CONTEXT, FOR, Feature
from byname.link.proposal import Origin
from byname.link.ranking import Ranking
from byname.link.spellings import Form
from byname.link.subjects import SMOOTHING, Votes, subject_of
from byname.model import SURE
from byname.text.topics import topic_number


class Spans:
    """The spans of a discussion whose groups are ranked as in `ranking`."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking, self.groups = ranking, ranking.groups
        self.spans, self.group = self.groups.discussion.spans, self.groups.of_span
        self.size, self.scores = len(self.spans), self.groups.scores

    def expected(self, values: Array) -> Array:
        """Returns, for each span, the mean of a value of its candidates by their probability."""
        mean: Array = sums(self.ranking.group, self.ranking.p * values, self.groups.size)[
            self.group
        ]
        return mean

    def others(self, values: Array | None) -> Array:
        """Returns the sum of a value over the other spans of each span's group."""
        rest: Array = self.groups.total(values)[self.group] - (1 if values is None else values)
        return np.round(rest, 5)

    def leads_by(self, bits: int) -> Array:
        """Returns the probability that each span, as typed, names its page in one of these ways."""
        rows = self.ranking.rows
        is_so = (rows["starter_sources"] | rows["base_sources"]) & bits > 0
        return self.expected(is_so & (rows["form"] <= Form.SPELT_OUT))

    @cached_property
    def named_otherwise(self) -> Array:
        """The independent comments that mean each span's entity by another name."""
        ranking = self.ranking
        support = ranking.elsewhere(ranking.group, ranking.rows["entity"], self.groups.support)
        return self.expected(np.log1p(support))

    @cached_property
    def known(self) -> Array:
        """How surely each span is a name that a base or the other comments have."""
        in_starter = self.ranking.rows["starter_sources"] > 0
        in_base = self.expected(in_starter & (self.ranking.rows["form"] <= Form.SPELT_OUT))
        sure = self.others(self.scores >= SURE)
        known: Array = np.maximum.reduce([in_base, 0.7 * self.leads_by(NAMING), sure / (sure + 1)])
        return known

    @cached_property
    def rivals(self) -> tuple[Array, Array, Array, Array]:
        """Each span and another that overlaps it, and whether that covers it or lies inside it."""
        first, second = overlaps(self.spans)
        span, rival = np.append(first, second), np.append(second, first)
        starts, ends = (
            self.spans[edge][rival] - self.spans[edge][span] for edge in ("start", "end")
        )
        return span, rival, (starts <= 0) & (ends >= 0), (starts >= 0) & (ends <= 0)

    def covering(self, values: Array) -> Array:
        """Returns the greatest value of the spans that cover each span."""
        span, rival, covers, _ = self.rivals
        return maxima(span, values[rival] * covers, self.size)

    def inside(self, values: Array) -> Array:
        """Returns the greatest value of the spans inside each span."""
        span, rival, _, is_inside = self.rivals
        return maxima(span, values[rival] * is_inside, self.size)

    @cached_property
    def known_halves(self) -> Array:
        """How surely each span both begins and ends with a known name."""
        span, rival, _, is_inside = self.rivals
        shared = (self.spans[edge][rival] == self.spans[edge][span] for edge in ("start", "end"))
        halves = [maxima(span, self.known[rival] * is_inside * same, self.size) for same in shared]
        both: Array = np.minimum(*halves)
        return both

    @cached_property
    def misfit(self) -> Array:
        """How surely each span's page is from a field that the rest of its scope is not about."""
        ranking, groups = self.ranking, self.groups
        family, weights = (
            subject_of(ranking.rows, "family"),
            ranking.p * groups.best_score[ranking.group],
        )
        own = Votes(ranking.group, family, weights, groups.size).count(ranking.group, family)
        scope = groups.scope[ranking.group]
        share, total = Votes(scope, family, weights, groups.scopes).share(scope, family, own)
        return self.expected((family > 0) * (total / (total + SMOOTHING) - share))

    @cached_property
    def capital_share(self) -> Array:
        """How often each span's group has a capital where that tells something."""
        capitals, none = self.groups.capitals
        share: Array = ((capitals + 0.5) / (capitals + none + 1))[self.group]
        return share


F = Feature[Spans]
# fmt: off
POOLED: list[F] = [
    F("score", FOR, "the recogniser's score", lambda c: c.scores),
    F("mean_score", FOR, "its score elsewhere", lambda c: (c.others(c.scores) + 0.25) / (c.others(None) + 0.5)),
    F("sure_elsewhere", FOR, "surely a name elsewhere", lambda c: c.others(c.scores >= SURE)),
    F("name_share", FOR, "the word is mostly this name here", lambda c: np.minimum(c.groups.total(c.groups.weights) / c.groups.occurrences, 1)[c.group]),
    F("phrase_share", FOR, "the word is mostly in this phrase here", lambda c: np.minimum(c.groups.count / c.groups.occurrences, 1)[c.group] * (c.spans["words"] > 1)),
    F("capital_share", FOR, "mostly has a capital here", lambda c: c.capital_share),
    F("has_entity", FOR, "means a known entity", lambda c: c.expected(~c.ranking.is_self)),
    F("title", FOR, "a page's title", lambda c: c.leads_by(TITLE)),
    F("known", FOR, "a known name", lambda c: c.known),
    F("starter_popularity", FOR, "much talked about", lambda c: c.expected(c.ranking.rows["starter_popularity"])),
    F("named_otherwise", FOR, "named otherwise", lambda c: c.named_otherwise),
    F("covering_known", AGAINST, "inside a known name", lambda c: c.covering(c.known)),
    F("covering_halves", FOR, "inside two names run together", lambda c: c.covering(c.known_halves * (1 - c.known))),
    F("known_halves", AGAINST, "two names run together", lambda c: c.known_halves),
    F("inside_known", AGAINST, "holds a known name", lambda c: c.inside(c.known)),
    F("words", CONTEXT, "words", lambda c: c.spans["words"]),
    F("ordinary", CONTEXT, "an ordinary word", lambda c: c.spans["ordinary"]),
]
FEATURES: list[F] = [
    *POOLED,
    F("source_score", FOR, "the score of the span that it came from", lambda c: c.spans["source_score"]),
    F("origin", CONTEXT, "who proposed it", lambda c: c.spans["origin"]),
    F("covering_score", AGAINST, "inside a likely name", lambda c: c.covering(c.scores)),
    F("inside_score", CONTEXT, "holds a likely name", lambda c: c.inside(c.scores)),
    F("covering_title", AGAINST, "inside a page's title", lambda c: c.covering(c.leads_by(TITLE))),
    F("covering_ordinary", FOR, "joined to an ordinary word", lambda c: c.covering(np.maximum(c.spans["first_ordinary"], c.spans["last_ordinary"]) * c.scores * (1 - c.known))),
    F("covering_entity", AGAINST, "inside a name of an entity", lambda c: c.covering(c.expected(~c.ranking.is_self) * c.scores)),
    F("changed", AGAINST, "only like a page's name", lambda c: c.expected((c.ranking.rows["form"] >= Form.SHORTER) & ~c.ranking.is_self)),
    F("disease", CONTEXT, "a disease or a drug", lambda c: c.expected((c.ranking.rows["topic"] == topic_number("health")) & (c.ranking.rows["type"] == 4))),
    F("alias", FOR, "a page's name", lambda c: c.leads_by(NAMING)),
    F("misfit", AGAINST, "its page is from another field", lambda c: c.misfit),
    F("popularity", FOR, "popularity", lambda c: c.expected(c.ranking.rows["popularity"])),
    F("concept", AGAINST, "a common noun in the base", lambda c: c.expected(c.ranking.rows["type"] == 5)),
    F("type_agrees", FOR, "type agrees", lambda c: c.expected(c.groups.types[c.ranking.group, c.ranking.rows["type"]])),
    F("in_article", FOR, "named in the article", lambda c: c.groups.in_article[c.group] * ~c.spans["in_article"]),
    F("person", CONTEXT, "typed as a person", lambda c: c.spans["types"][:, 0]),
    F("other_type", CONTEXT, "typed as a work or product", lambda c: c.spans["types"][:, 3]),
    F("case", CONTEXT, "letter case", lambda c: c.spans["case"]),
    F("caseless", CONTEXT, "its post has one letter case", lambda c: c.spans["caseless"]),
    F("letters", CONTEXT, "letters", lambda c: c.spans["letters"]),
    F("digits", CONTEXT, "has digits", lambda c: c.spans["digits"]),
    F("hyphen", CONTEXT, "has a hyphen", lambda c: c.spans["hyphen"]),
    F("listed", AGAINST, "a nationality, date, title or function word", lambda c: c.spans["listed"]),
    F("zipf", CONTEXT, "a frequent word", lambda c: c.spans["zipf"]),
    F("first_ordinary", CONTEXT, "begins with an ordinary word", lambda c: c.spans["first_ordinary"]),
    F("last_ordinary", CONTEXT, "ends in an ordinary word", lambda c: c.spans["last_ordinary"]),
    F("opens", CONTEXT, "opens a sentence", lambda c: c.spans["before"] == Before.NOTHING),
    F("hashtag", CONTEXT, "a hashtag", lambda c: c.spans["before"] == Before.HASH),
    F("after_determiner", CONTEXT, "follows a determiner", lambda c: c.spans["before"] == Before.DETERMINER),
    F("after_title", FOR, "follows a form of address", lambda c: c.spans["before"] == Before.TITLE),
    F("before_capital", CONTEXT, "a capital follows", lambda c: c.spans["after"] == After.CAPITAL),
    F("extended", CONTEXT, "longer than the recogniser's", lambda c: c.spans["origin"] == Origin.EXTENDED),
]
# fmt: on
