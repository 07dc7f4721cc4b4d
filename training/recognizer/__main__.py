"""Trains the recogniser, on a GPU if there is one: `python -m training.recognizer SHARED`.

The steps are a vocabulary, a teacher, its lessons, the student and the export. All are seeded.
"""

import argparse
import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random

import torch
from transformers import AutoTokenizer

from byname.model import SURE
from byname.recognize.bundled import MODEL, BundledRecognizer
from byname.recognize.words import WordEncoder
from training.recognizer import mixes
from training.recognizer.augment import Augmenter
from training.recognizer.batches import Encoder
from training.recognizer.compute import DEVICE
from training.recognizer.corpus import Corpus, Example, read_corpus
from training.recognizer.export import export
from training.recognizer.lessons import Lessons, give_lessons, profile_words, sort_words
from training.recognizer.student import train_student
from training.recognizer.teacher import PRETRAINED, Teacher, relabel, train_teacher
from training.recognizer.vocabulary import Lists, choose_vocabulary, listed_names

TEACHER_CHARACTERS, LESSON_CHARACTERS, STUDENT_STEPS = 22_000_000, 280_500_000, 8782
SWAPPABLE = 0.9  # the teacher's least probability for a name that may be replaced by another

log = logging.getLogger("training")


def names_f1(gold: Sequence[Example], found: Iterable[Iterable[Sequence[object]]]) -> float:
    """F1 of the exact spans; `found` gives each example's spans, start and end first."""
    wanted = {(n, start, end) for n, x in enumerate(gold) for start, end, _ in x.names()}
    given = {(n, *span[:2]) for n, spans in enumerate(found) for span in spans}
    return 200 * len(wanted & given) / max(1, len(wanted) + len(given))


def make_teacher(
    pretrained: str, corpus: Corpus, names: Lists, encoder: Encoder, scale: float
) -> Teacher:
    """A teacher, fine-tuned on the labelled sources."""
    teacher = Teacher(pretrained).to(DEVICE)
    own = mixes.seen_names(x for source in mixes.OWN_CONVENTIONS for x in corpus[source])
    augmenter = Augmenter([own, names], {})
    train_teacher(teacher, corpus, augmenter, encoder, int(scale * TEACHER_CHARACTERS))
    found = relabel(teacher.bfloat16(), corpus["dev"], encoder, SURE)
    log.info("teacher's F1: %.1f", names_f1(corpus["dev"], (x.names() for x in found)))
    return teacher


def make_lessons(
    teacher: Teacher,
    corpus: Corpus,
    names: Lists,
    vocabulary: Mapping[str, Sequence[float]],
    encoder: Encoder,
    scale: float,
) -> tuple[Lessons, torch.Tensor]:
    """The teacher's lessons, and its profiles of the vocabulary's entries."""
    corpus = corpus | {
        source: relabel(teacher, corpus[source], encoder, SWAPPABLE)
        for source in mixes.STUDENT
        if source not in mixes.OWN_CONVENTIONS
    }
    profiles = profile_words(teacher, vocabulary, encoder)
    name_words, ordinary_words = sort_words(vocabulary, profiles)
    in_comments = mixes.seen_names(
        x for source in corpus if source.startswith(("real", "labelled")) for x in corpus[source]
    )
    anywhere = mixes.seen_names(x for source in mixes.STUDENT for x in corpus[source])
    augmenter = Augmenter([in_comments, anywhere, names, name_words], ordinary_words)
    lessons = give_lessons(teacher, corpus, augmenter, encoder, int(scale * LESSON_CHARACTERS))
    return lessons, profiles.features


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--output", type=Path, default=MODEL)
    parser.add_argument("--pretrained", default=PRETRAINED, help="an XLM-R model, or its folder")
    parser.add_argument("--scale", type=float, default=1.0, help="train this many times as long")
    args = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    torch.manual_seed(0)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it plans anew for each shape of batch

    corpus, names = read_corpus(args.shared), listed_names()
    vocabulary = choose_vocabulary(corpus, names)
    entries = list(vocabulary)
    tokenizer = AutoTokenizer.from_pretrained(args.pretrained).backend_tokenizer
    encoder = Encoder(WordEncoder(entries), tokenizer)
    teacher = make_teacher(args.pretrained, corpus, names, encoder, args.scale)
    lessons, profiles = make_lessons(teacher, corpus, names, vocabulary, encoder, args.scale)
    vectors, network = train_student(lessons, profiles, entries, int(args.scale * STUDENT_STEPS))
    sample = Random(0).sample(corpus["labelled"], 1500)
    export(vectors, network, entries, [x.text for x in sample], args.output)

    found = BundledRecognizer(args.output).find([x.text for x in corpus["dev"]])
    sure = ([span for span in spans if span.score >= SURE] for spans in found)
    log.info("student's F1: %.1f", names_f1(corpus["dev"], sure))


if __name__ == "__main__":
    main()
