"""Lets a teacher label the open text."""

import gzip
import json
from pathlib import Path

import torch

from byname.model import TYPES
from byname.recognize.decode import word_spans
from byname.recognize.pieces import INSIDE, WORD, Vocabulary
from training.recognizer import corpus
from training.recognizer.batches import MAX_LENGTH, pack, rows_of
from training.recognizer.network import Tagger

TEXTS = 64  # a batch


@torch.no_grad()
def relabel(
    teacher: Tagger, vocabulary: Vocabulary, source: Path, target: Path, *, limit: int | None
) -> None:
    """Writes the texts of `source`, or `limit` of each language, with the teacher's soft labels."""
    target.mkdir(parents=True, exist_ok=True)
    device = teacher.hints.device
    for lang in corpus.LANGUAGES:
        examples = sorted(corpus.silver(source, lang)[:limit], key=lambda x: len(x.text))
        with gzip.open(target / f"{lang}.jsonl.gz", "wt", encoding="utf-8") as file:
            for first in range(0, len(examples), TEXTS):
                group = examples[first : first + TEXTS]
                batch = pack([rows_of(example, vocabulary)[:MAX_LENGTH] for example in group])
                logits = teacher(
                    *(x.to(device) for x in (batch.pieces, batch.shapes, batch.present))
                )
                tagged = zip(group, logits.softmax(-1).cpu(), batch.shapes, strict=True)
                for example, tags, shapes in tagged:
                    of_words = tags[shapes != INSIDE].numpy()
                    words = list(WORD.finditer(example.text))[: len(of_words)]
                    mentions = [
                        (words[a].start(), words[b].end(), kind, probability)
                        for a, b, probability, types in word_spans(of_words)
                        if probability >= 0.5
                        for kind in [TYPES[types.index(max(types))]]
                    ]
                    text = example.text[: words[-1].end()]
                    print(json.dumps({"text": text, "mentions": mentions}), file=file)
