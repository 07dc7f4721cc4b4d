"""Prunes the XLM-R vocabulary to the pieces that the three languages and their names need."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from huggingface_hub import hf_hub_download

from byname.recognize.pieces import WORD, Vocabulary

SOURCE = "FacebookAI/xlm-roberta-base"
RESERVED = ("<s>", "<unk>", "▁http", "▁@")  # START, UNKNOWN, URL and HANDLE
SIZE = 46_000
FROM_TEXT = 40_000


def source_pieces() -> list[tuple[str, float]]:
    """XLM-R's pieces with their log probabilities; the student's pretrained model shares them."""
    tokenizer = Path(hf_hub_download(SOURCE, "tokenizer.json")).read_text(encoding="utf-8")
    return [(piece, score) for piece, score in json.loads(tokenizer)["model"]["vocab"]]


def prune(texts: Iterable[str]) -> list[tuple[str, float]]:
    """The pieces most used in the texts, then the likeliest capitalised words they lack."""
    scores = dict(source_pieces())
    pieces = [*RESERVED, *(piece for piece in scores if piece not in RESERVED)]
    vocabulary = Vocabulary([(piece, scores[piece]) for piece in pieces])
    used: Counter[str] = Counter()
    for word, count in Counter(m[0] for text in texts for m in WORD.finditer(text)).items():
        for number in vocabulary.encode(word)[0]:
            used[pieces[number]] += count
    letters = [piece for piece in pieces if len(piece) == 1 and ord(piece) < 0x250]
    common = [piece for piece, _ in used.most_common(FROM_TEXT)]
    names = [piece for piece in pieces if re.fullmatch(r"▁[A-Z][A-Za-z]{2,}", piece)]
    kept = list(dict.fromkeys([*RESERVED, "▁", *letters, *common, *names]))[:SIZE]
    return [(piece, round(scores[piece], 2)) for piece in kept]
