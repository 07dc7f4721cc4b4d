"""Fits the default linker and writes its weights: `python -m training.linker.fit SHARED`.

Run it after any change to the recogniser, the starter base or the evidence. The stand-in bases and
the recogniser's spans are kept in `build/`.
"""

import json
import re
import sys
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from benchmarks.common import BUILD, stand_in_bases
from byname.files import replacing
from byname.kb import Bases
from byname.link.default import ranker
from byname.link.default.network import WEIGHTS, Model, Network
from byname.link.default.prior import PriorEvidence
from byname.link.default.reading import Reading
from byname.link.default.signs import SIGNS
from byname.link.default.verdicts import TrustEvidence
from byname.recognize import open_recognizer
from training.linker import examples
from training.linker.data import SOURCES, Case, Remembering, load
from training.linker.examples import Answers, TrainingLexicon, Trial
from training.linker.optimise import Example, Shape, fit

EVIDENCE = {
    "prior": PriorEvidence._fields,
    "judge": SIGNS,
    "ranker": ranker.EVIDENCE,
    "trust": TrustEvidence._fields,
}
SHAPES = {
    "prior": Shape(8, 1, 4),
    "judge": Shape(8, 1, 4),
    "ranker": Shape(8, 1, 4),
    "trust": Shape(0, 0.3, 1),
}
FOR = """
    fame fame_at_home fame_share type_agrees curated same_case anchor_share anchor_trust prior
    log_prior named same_name same_full_name surname_of first_name_of part_of initials_of
    named_in_article named_often has_relative thread_words linked shared_links shared_words
    type_agrees_here retyped_here place_after_locative named_in_post named_in_parent near_words
    linked_near shared_links_near shared_words_near score odds elsewhere of_person like_thread
    same_entity link_odds link_chance name_odds name_chance both page_prior famous_prior
    page_named
"""
AGAINST = """
    type_differs misspelt other_case anchor_deficit fame_deficit misspelling_of word_like
    type_differs_here plain_word word_for_part needless_guess is_date inside_page person_differs
    person_differs_here
"""
DIRECTIONS = dict.fromkeys(FOR.split(), 1) | dict.fromkeys(AGAINST.split(), -1)

# The bases that users have differ, so each thread is seen with each of these, and each tweet
# with one of them.
SETTINGS = {"all": 0.6, "starter": 0.2, "no starter": 0.2}
ROTA = ["all", "starter", "all", "no starter", "all"]


class Trainer:
    """Fits models on any choice of cases, and keeps its look-ups from one to the next."""

    def __init__(self, stand_ins: Sequence[Path]) -> None:
        bases = {
            "all": Bases(stand_ins),
            "starter": Bases(),
            "no starter": Bases(stand_ins, starter=False),
        }
        self.bases, self.answers = bases["all"], Answers(bases["all"])
        self._scorer = bases["no starter"]
        self.lexicon = cache(lambda setting, lang: TrainingLexicon(bases[setting], lang))

    def trials(self, cases: Sequence[Case]) -> list[Trial]:
        trials = []
        for number, case in enumerate(cases):
            is_thread = len(case.thread.posts) > 1 and case.source.links
            settings = SETTINGS if is_thread else {ROTA[number % len(ROTA)]: 1}
            reading = Reading(case.thread)
            for setting, share in settings.items():
                trials.append(Trial(case, reading, self.lexicon(setting, reading.lang), share))
        return trials

    def fit(self, trials: Sequence[Trial]) -> Model:
        """Each network in turn, on the output of those before it.

        Trust is learnt from each half of the real threads as linked by a model of the other half.
        """
        halves: list[list[Trial]] = [[], []]
        rest = []
        for trial in trials:
            half = zlib.crc32(trial.case.thread.id.encode()) % 2
            (halves[half] if trial.case.source.trust else rest).append(trial)
        parts, weight = [*halves, rest], examples.weights(trials)
        found = {"prior": [list(examples.for_prior(p, self.answers, weight)) for p in parts]}
        prior = fitted("prior", chain(*found["prior"]))
        found["judge"] = [list(examples.for_judge(p, prior)) for p in parts]
        found["ranker"] = [list(examples.for_ranker(p, self.answers, weight, prior)) for p in parts]
        outcomes = []
        for half, other in ((0, 1), (1, 0)):
            blind = [fitted(name, each[other] + each[2]) for name, each in found.items()]
            outcomes += examples.for_trust(halves[half], self._scorer, Model(*blind, trust=None))
        accepting, ranking = (fitted(name, chain(*found[name])) for name in ("judge", "ranker"))
        return Model(prior, accepting, ranking, fitted("trust", outcomes))


def fitted(name: str, found: Iterable[Example]) -> Network:
    """One of the model's networks."""
    return fit(list(found), SHAPES[name], [DIRECTIONS.get(column, 0) for column in EVIDENCE[name]])


def save(model: Model) -> None:
    """Writes a line for each piece of evidence: its direct weight, then the hidden layer's."""

    def rounded(weights: np.ndarray) -> list[float]:
        return (weights.astype(float).round(3) + 0.0).tolist()

    stored = {
        name: {
            "evidence": dict(
                zip(EVIDENCE[name], rounded(np.c_[net.direct, net.hidden]), strict=True)
            ),
            "bias": rounded(net.bias),
            "output": rounded(net.output),
        }
        for name, net in model._asdict().items()
    }
    text = re.sub(r"\s+(?=[-\d\]])", " ", json.dumps(stored, indent=1))
    with replacing(WEIGHTS) as partial:
        partial.write_text(text + "\n")


def main(shared: Path) -> None:
    recognizer = Remembering(open_recognizer(None), BUILD)
    cases = load(shared, SOURCES, recognizer)
    recognizer.save()
    trainer = Trainer(stand_in_bases(shared))
    save(trainer.fit(trainer.trials(cases)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
