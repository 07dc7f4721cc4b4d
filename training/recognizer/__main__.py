"""Trains the recogniser, on a GPU if there is one: `python -m training.recognizer DATA`.

DATA holds `labelled/` and `silver/`. The steps are a vocabulary, a teacher, its labels for the
open text, the student, the scout and the export. An interrupted run carries on where it was.
"""

import argparse
import json
import logging
from pathlib import Path

import torch

from byname.recognize.bundled import MODEL
from byname.recognize.pieces import Vocabulary
from training.recognizer import corpus, mixes
from training.recognizer.export import export
from training.recognizer.fit import fit
from training.recognizer.network import pretrained
from training.recognizer.relabel import relabel
from training.recognizer.scout import Scout
from training.recognizer.vocabulary import SOURCE, prune

STUDENT = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BATCH_PIECES = 1024
TEACHER_PIECES, STUDENT_PIECES, SCOUT_PIECES = 4_000_000, 7_000_000, 20_000_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, default=Path("build/recognizer"), help="checkpoints")
    parser.add_argument("--output", type=Path, default=MODEL)
    parser.add_argument(
        "--no-teacher", action="store_true", help="keep the labels that silver/ comes with"
    )
    parser.add_argument("--scale", type=float, default=1.0, help="train this many times as long")
    args = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("high")
    data, work, silver = args.data, args.work, args.data / "silver"
    work.mkdir(parents=True, exist_ok=True)

    if not (saved := work / "vocabulary.json").exists():
        sets = [corpus.silver(silver, lang) for lang in corpus.LANGUAGES]
        sets += [corpus.labelled(data, name) for name in mixes.STUDENT_SETS]
        saved.write_text(json.dumps(prune(x.text for examples in sets for x in examples)))
    pieces = json.loads(saved.read_text())
    vocabulary = Vocabulary(pieces)

    if not args.no_teacher:
        if not (work / "silver").exists():
            teacher = pretrained(SOURCE, 12, pieces)
            draw = mixes.mix(data, None, vocabulary, BATCH_PIECES)
            fit(teacher, draw, work / "teacher.pt", pieces=args.scale * TEACHER_PIECES, rate=5e-5)
            limit = int(args.scale * 100_000)
            relabel(teacher, vocabulary, silver, work / "unfinished", limit=limit)
            (work / "unfinished").rename(work / "silver")
        silver = work / "silver"

    draw = mixes.mix(data, silver, vocabulary, BATCH_PIECES)
    student = pretrained(STUDENT, 4, pieces)
    fit(student, draw, work / "student.pt", pieces=args.scale * STUDENT_PIECES, rate=2.5e-4)
    scout = Scout(student.cpu())
    fit(scout, draw, work / "scout.pt", pieces=args.scale * SCOUT_PIECES, rate=2e-3)
    export(student, scout, pieces, list(draw(10, 1.0)), args.output)


if __name__ == "__main__":
    main()
