"""A candidate's features given what the other names of its discussion were found to mean."""

from functools import cached_property

import numpy as np

from byname.arrays import Array, Totals, maxima, pair, positions, sums
from byname.link.candidates import CandidateSource
from byname.link.features import prior
from byname.link.model import AGAINST, CONTEXT, FOR, Feature
from byname.link.ranking import Ranking
from byname.link.subjects import SUBJECTS, Share, Votes, Wording, subject_of
from byname.text.variants import Part

SURE_ENTITY = 0.5  # the probability from which an entity's words count for others


class Coherence(prior.Prior):
    """The candidates of the `previous` pass, and those that their `antecedents` pass on."""

    def __init__(
        self, previous: Ranking, antecedents: Array, wording: Wording, source: CandidateSource
    ) -> None:
        super().__init__(previous.with_lent(antecedents), wording)
        self.previous, self.source, self.size = previous, source, len(self.rows)
        antecedent, lent = previous.lent(antecedents)
        keys = pair(self.group, self.rows["entity"])
        order = np.argsort(keys)
        wanted = pair(antecedents["group"][antecedent], previous.rows["entity"][lent])
        found = positions(keys[order], wanted)
        # For each antecedent of each candidate: the candidate, and how likely the other means it.
        self.follower, self.lent_p = order[found[found >= 0]], previous.p[lent[found >= 0]]
        self.antecedents = antecedents[antecedent[found >= 0]]
        self.other = self.antecedents["other"]

    def strongest(self, values: Array) -> Array:
        """Returns, for each candidate, the greatest of a value of its antecedents."""
        return maxima(self.follower, values, self.size)

    def is_part(self, part: Part) -> Array:
        """Returns the probability that each candidate has an antecedent of which it is this part."""
        weights = self.lent_p * self.groups.best_score[self.other]
        return self.strongest(weights * (self.antecedents["part"] == part))

    @cached_property
    def antecedent_support(self) -> Array:
        """The independent comments that use an antecedent for each candidate."""
        return sums(self.follower, self.lent_p * self.groups.support[self.other], self.size)

    @cached_property
    def antecedent_share(self) -> Array:
        """The same as a share of all the group's antecedents."""
        total = sums(self.group, self.antecedent_support, self.groups.size)[self.group]
        share: Array = self.antecedent_support / (total + 0.1)
        return share

    @cached_property
    def misspelt(self) -> Array:
        """The share of letters in which the name differs from its nearest antecedent."""
        nearness = self.strongest(1 - self.antecedents["misspelt"])
        return np.where(nearness > 0, 1 - nearness, 0)

    @cached_property
    def is_exact_part(self) -> Array:
        """Whether the name is exactly the first or last part of each antecedent."""
        found = self.antecedents
        is_end = (found["part"] == Part.FIRST) | (found["part"] == Part.LAST)
        exact: Array = is_end & (found["misspelt"] == 0) & ~found["shortened"]
        return exact

    @cached_property
    def same_type(self) -> Array:
        """How far the recogniser gives the name and an antecedent the same type."""
        types = self.groups.types
        return self.strongest((types[self.antecedents["group"]] * types[self.other]).sum(1))

    @cached_property
    def named_otherwise(self) -> Array:
        """The independent comments that mean each candidate by another name."""
        return self.previous.elsewhere(self.group, self.rows["entity"], self.groups.support)

    @cached_property
    def group_weights(self) -> Array:
        """How much each group says about the discussion: more if it is used more."""
        weights: Array = self.groups.best_score * np.sqrt(np.maximum(self.groups.support, 1))
        return weights

    @cached_property
    def by_entities(self) -> dict[str, Share]:
        """How far the other groups' entities point to each candidate's subjects."""
        previous, groups, shares = self.previous, self.groups, {}
        weights = previous.p**2 * self.group_weights[previous.group]
        for name in SUBJECTS:
            voted, subject = subject_of(previous.rows, name), subject_of(self.rows, name)
            own = Votes(previous.group, voted, weights, groups.size).count(self.group, subject)
            votes = Votes(groups.scope[previous.group], voted, weights, groups.scopes)
            shares[name] = votes.share(self.scope, subject, own)
        return shares

    def conflict(self, name: str) -> Array:
        """Returns how far one subject that is not the candidate's dominates its scope."""
        subject = subject_of(self.rows, name)
        share = self.by_entities[name].share
        leading = maxima(self.scope, share * (subject > 0), self.groups.scopes)[self.scope]
        conflict: Array = leading * (subject > 0) * np.exp(-20 * share)
        return conflict

    @cached_property
    def stems(self) -> tuple[Array, Array, Array]:
        """The candidates' context words but for those of the name: stem, candidate and rarity."""
        asked = np.flatnonzero(self.ranking.is_contested & ~self.ranking.is_nil)
        packed, owners = self.source.context_words(self.rows[asked])
        stem, row = (packed >> 4).astype(np.int64), asked[owners]
        named, named_group = self.groups.stems
        is_other = positions(np.sort(named_group << 28 | named), self.group[row] << 28 | stem) < 0
        return stem[is_other], row[is_other], (packed[is_other] & 15) / 15

    @cached_property
    def words_in_text(self) -> Array:
        """How far each candidate's context words stand out in the text."""
        stem, row, rarity = self.stems
        return sums(row, rarity * self.wording.salience(self.scope[row], stem), self.size)

    @cached_property
    def sure(self) -> Array:
        """The candidates of the previous pass that are surely the pages of real names."""
        previous = self.previous
        sure = np.flatnonzero((previous.p > SURE_ENTITY) & ~previous.is_nil)
        return sure[self.groups.best_score[previous.group[sure]] > SURE_ENTITY]

    def shared(self, theirs: tuple[Array, Array], marks: Array, row: Array) -> Array:
        """Returns how far the other groups' entities have each of the candidates' `marks`, 0 to 1.

        `theirs` has the marks of the `sure` candidates, and for each its position among those.
        """
        previous, groups, sure = self.previous, self.groups, self.sure[theirs[1]]
        group, scope = previous.group[sure], self.scope[row]
        weights = previous.p[sure] * self.group_weights[group]
        shared = Totals(groups.scope[group] << 32 | theirs[0], weights)[scope << 32 | marks]
        shared -= Totals(group << 32 | theirs[0], weights)[self.group[row] << 32 | marks]
        total = sums(groups.scope, self.group_weights, groups.scopes)[scope]
        share: Array = np.round(shared / (shared + 0.5 + total / 50), 5)
        return share

    @cached_property
    def shared_words(self) -> Array:
        """How many of each candidate's context words the other sure entities have too."""
        packed, owners = self.source.context_words(self.previous.rows[self.sure])
        stem, row, rarity = self.stems
        return sums(row, rarity * self.shared((packed >> 4, owners), stem, row), self.size)

    @cached_property
    def linked(self) -> Array:
        """How far the other sure entities' pages link with each candidate's."""
        if not self.source.has_links:
            return np.zeros(self.size)
        asked = np.flatnonzero(self.ranking.is_contested & ~self.ranking.is_nil)
        codes, owners = self.source.links(self.rows[asked], of_own=True)
        theirs, of_sure = self.source.links(self.previous.rows[self.sure], of_own=False)
        matters = positions(np.sort(codes), theirs) >= 0
        shared = self.shared((theirs[matters], of_sure[matters]), codes, asked[owners])
        return sums(asked[owners], shared, self.size)


F = Feature[Coherence]
# fmt: off
FEATURES: list[F] = [
    *prior.FEATURES,
    F("antecedent_support", FOR, "comments with a fuller name", lambda c: c.antecedent_support),
    F("antecedent_share", FOR, "share of the fuller names", lambda c: c.antecedent_share),
    F("antecedent_ratio", FOR, "the fuller name is used more", lambda c: c.antecedent_support / (c.groups.support[c.group] + 0.5)),
    F("antecedent_in_article", FOR, "named in the article", lambda c: c.strongest(c.lent_p * c.groups.in_article[c.other])),
    F("person_in_article", FOR, "a person whom the article names", lambda c: c.strongest(c.lent_p * c.groups.in_article[c.other] * c.groups.types[c.other, 1] * c.is_exact_part)),
    F("spelling_of", FOR, "spelling of a name in the thread", lambda c: c.is_part(Part.WHOLE)),
    F("first_of", FOR, "first name of a name in the thread", lambda c: c.is_part(Part.FIRST)),
    F("last_of", FOR, "surname of a name in the thread", lambda c: c.is_part(Part.LAST)),
    F("inner_of", FOR, "part of a name in the thread", lambda c: c.is_part(Part.INNER)),
    F("initials_of", FOR, "initials of a name in the thread", lambda c: c.is_part(Part.INITIALS)),
    F("misspelt", AGAINST, "spelt otherwise than that name", lambda c: c.misspelt),
    F("unshortened", FOR, "has whole words of that name", lambda c: c.strongest(~c.antecedents["shortened"])),
    F("antecedent_type", FOR, "same type as that name", lambda c: c.same_type),
    F("antecedent_ordinary", CONTEXT, "that name has an ordinary word", lambda c: c.strongest(np.maximum(c.groups.spelling["first_ordinary"], c.groups.spelling["last_ordinary"])[c.other])),
    F("named_otherwise", FOR, "named otherwise", lambda c: c.named_otherwise),
    F("named_ratio", FOR, "more often named otherwise", lambda c: c.named_otherwise / (c.groups.support[c.group] + 0.5)),
    F("rival_named", AGAINST, "another is named otherwise", lambda c: c.best(c.named_otherwise) - c.named_otherwise),
    F("topic", FOR, "fits the discussion's topic", lambda c: c.by_entities["topic"].share),
    F("family", FOR, "fits the discussion's field", lambda c: c.by_entities["family"].share),
    F("country", FOR, "fits the discussion's country", lambda c: c.by_entities["country"].share),
    F("topic_lag", AGAINST, "another fits the topic better", lambda c: c.lag(c.by_entities["topic"].share)),
    F("country_lag", AGAINST, "another fits the country better", lambda c: c.lag(c.by_entities["country"].share)),
    F("other_topic", AGAINST, "the discussion has another topic", lambda c: c.conflict("topic")),
    F("other_country", AGAINST, "the discussion has another country", lambda c: c.conflict("country")),
    F("entities", CONTEXT, "other entities", lambda c: np.minimum(c.by_entities["topic"].total, 30)),
    F("words_in_text", FOR, "its words in the text", lambda c: c.words_in_text),
    F("shared_words", FOR, "shares words with the other entities", lambda c: c.shared_words),
    F("linked", FOR, "linked with the other entities", lambda c: c.linked),
    F("words_lag", AGAINST, "another's words fit better", lambda c: c.lag(c.words_in_text + c.shared_words)),
    F("context_words", CONTEXT, "has context words", lambda c: np.bincount(c.stems[1], minlength=c.size)),
]
# fmt: on
