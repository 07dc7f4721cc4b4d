"""What each model trains on, as shares of the pieces it sees."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

from byname.recognize.pieces import Vocabulary
from training.recognizer import corpus
from training.recognizer.batches import Batch, Source, draw
from training.recognizer.corpus import Example

Draw = Callable[[int, float], Iterator[Batch]]

TEACHER_SETS = {
    "wnut17": 18, "btc": 18, "tweebank": 6, "wikigold": 4, "uner_en_pud": 2, "europeana_nl": 6,
    "multiconer1_nl": 8, "multiconer2_it": 1, "multiconer2_en": 8, "multiconer1_es": 6,
    "uner_da_ddt": 5, "uner_pt_bosque": 8,
}  # fmt: skip
STUDENT_SETS = {"wnut17": 5, "btc": 7, "tweebank": 2.5, "wikigold": 0.7, "uner_en_pud": 0.4}
SILVER = {"en": 25, "nl": 18, "it": 26}


def _with_names(examples: Sequence[Example], random: Random) -> list[Example]:
    """Thins out the sentences without a name, which teach least."""
    return [x for x in examples if x.labels or random.random() < 0.45]


def _names(examples: Sequence[Example]) -> dict[tuple[str, str], list[str]]:
    """Each sure name of the examples, once."""
    found = defaultdict(set)
    for example in examples:
        for label in example.labels:
            name = example.text[label.start : label.end]
            if label.probability > 0.95 and name[0].isupper() and name.count(" ") < 3:
                found[example.lang, label.type].add(name)
    return {key: sorted(names) for key, names in found.items()}


def mix(data: Path, silver: Path | None, vocabulary: Vocabulary, batch_pieces: int) -> Draw:
    """The student's mix, or without `silver` the teacher's. Written comments weigh more late."""
    random = Random()
    shares = STUDENT_SETS if silver else TEACHER_SETS
    sources = [Source(corpus.labelled(data, name), n, swap=0.15) for name, n in shares.items()]
    for lang, share in SILVER.items() if silver else ():
        examples = _with_names(corpus.silver(silver, lang), random)
        sources.append(Source(examples, share, swap=0.1))
    seen = _names([example for source in sources for example in source.examples])

    def batches(count: int, progress: float) -> Iterator[Batch]:
        written = corpus.written()
        names = defaultdict(list, corpus.written_names())
        for key, found in _names(written).items():
            names[key] += found
        for key, found in seen.items():
            names[key] += random.sample(found, min(len(found), 500 + len(names[key])))
        extra = [Source(written, 4 + 24 * progress, swap=0.65)] if written else []
        return draw(
            sources + extra, names, vocabulary, random, batches=count, batch_pieces=batch_pieces
        )

    return batches
