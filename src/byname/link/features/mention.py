"""The features by which one mention can mean something else than the rest of its group."""

from functools import cached_property

import numpy as np

from byname.arrays import Array, Totals, join, pair, sums
from byname.link.candidates import CandidateSource
from byname.link.discussion import Before
from byname.link.model import CONTEXT, FOR, Feature
from byname.link.ranking import Ranking
from byname.link.subjects import Votes, subject_of


class Mentions:
    """Each of the `asked` spans with each candidate of its group, sorted by span.

    Args:
        ranking: The groups' candidates.
        asked: Positions of spans.
        chosen: Whether each span is a mention.
        parents: Each post's parent, or -1.
        source: Where the candidates' context words are.
    """

    def __init__(
        self, ranking: Ranking, asked: Array, chosen: Array, parents: Array, source: CandidateSource
    ) -> None:
        self.ranking, self.groups, self.parents, self.source = (
            ranking,
            ranking.groups,
            parents,
            source,
        )
        position, self.row = join(self.groups.of_span[asked], ranking.group, self.groups.size)
        self.span, self.rows = asked[position], ranking.rows[self.row]
        self.spans, self.group = self.groups.discussion.spans[self.span], ranking.group[self.row]
        self.post, self.p = self.spans["post"].astype(np.int64), ranking.p[self.row]
        self.weights = self.p * chosen[self.span]
        self.is_contested = ranking.is_contested[self.row]
        self.in_group = pair(self.post, self.group)

    def named_in(self, posts: Array) -> Array:
        """Returns how surely each of these posts means the candidate by another name."""
        entity = self.rows["entity"]
        named = Totals(pair(self.post, entity), self.weights)[pair(posts, entity)]
        alike = Totals(pair(self.post, self.row), self.weights)[pair(posts, self.row)]
        surely: Array = np.round(np.minimum(named - alike, 1), 5)
        return surely

    def fits(self, name: str) -> Array:
        """Returns the share of the other names in the post that have the candidate's subject."""
        subject, weights = subject_of(self.rows, name), self.weights * self.p
        _, unit = np.unique(self.in_group, return_inverse=True)
        own = Votes(unit, subject, weights, len(unit)).count(unit, subject)
        return (
            Votes(self.post, subject, weights, len(self.parents))
            .share(self.post, subject, own)
            .share
        )

    @cached_property
    def nearby(self) -> Array:
        """How surely its own post or its parent means the candidate by another name."""
        nearby: Array = np.maximum(self.named_in(self.post), self.named_in(self.parents[self.post]))
        return nearby

    @cached_property
    def names_in_post(self) -> Array:
        """How many of the candidate's context words are in the other names of the post."""
        stems, owners = self.groups.stems
        first = np.unique(self.in_group[self.weights > 0], return_index=True)[1]
        post, group = (column[self.weights > 0][first] for column in (self.post, self.group))
        position, at = join(group, owners, self.groups.size)
        asked = np.flatnonzero(self.is_contested)
        packed, row = self.source.context_words(self.rows[asked])
        row, stem = asked[row], (packed >> 4).astype(np.int64)
        found = Totals(post[position] << 28 | stems[at])[self.post[row] << 28 | stem]
        found -= Totals(owners << 28 | stems)[self.group[row] << 28 | stem]
        return sums(row, (found > 0) * (packed & 15) / 15, len(self.rows))

    @cached_property
    def type_agrees(self) -> Array:
        """The recogniser's probability of the candidate's type, here."""
        types = np.pad(self.spans["types"], ((0, 0), (1, 1)))
        agrees: Array = types[np.arange(len(types)), self.rows["type"]]
        return agrees


F = Feature[Mentions]
# fmt: off
FEATURES: list[F] = [
    F("group_p", FOR, "", lambda c: c.p),
    F("own_nil", CONTEXT, "no page", lambda c: c.ranking.is_self[c.row]),
    F("type", CONTEXT, "its type", lambda c: c.rows["type"]),
    F("type_agrees", FOR, "type agrees here", lambda c: c.type_agrees),
    F("type_gain", FOR, "type agrees more here", lambda c: c.type_agrees - c.groups.types[c.group, c.rows["type"]]),
    F("in_post", FOR, "named in the same post", lambda c: c.named_in(c.post)),
    F("in_parent", FOR, "named in the parent", lambda c: c.named_in(c.parents[c.post])),
    F("post_topic", FOR, "fits the post's topic", lambda c: c.fits("topic")),
    F("post_country", FOR, "fits the post's country", lambda c: c.fits("country")),
    F("names_in_post", FOR, "goes with the names beside it", lambda c: c.names_in_post),
    F("locative", CONTEXT, "follows a word of place", lambda c: c.spans["before"] == Before.LOCATIVE),
    F("article", CONTEXT, "follows an article", lambda c: c.spans["before"] == Before.ARTICLE),
]
# fmt: on
