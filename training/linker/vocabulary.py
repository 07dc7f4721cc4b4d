"""Builds `text/data/words.npz`: how common, how ordinary and about what the commonest words are.

    python -m training.linker.vocabulary SHARED_PATH [--dictionaries /usr/share/dict]

Frequencies are wordfreq's. Whether a word is ordinary comes from the teacher-labelled text,
smoothed by the spelling lists of Debian's wamerican, wbritish, wdutch and witalian. A word's topic
is its sentence embedding, cut to the main directions.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
import wordfreq
from transformers import AutoModel, AutoTokenizer

from byname.text import fold
from byname.text.vocabulary import PATH, TOPICS, hash_of
from byname.text.words import find_words
from training.recognizer.corpus import silver

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SIZES = {"en": 28_000, "nl": 22_000, "it": 22_000}
DICTIONARIES = {"en": ["american-english", "british-english"], "nl": ["dutch"], "it": ["italian"]}
# The share of ordinary use to expect, by whether a word is listed in lower case and capitalised.
EXPECTED = {(True, False): 0.95, (True, True): 0.6, (False, True): 0.03, (False, False): 0.25}
SMOOTHING = 2  # occurrences that this expectation is worth


def commonest(lang: str) -> dict[str, str]:
    """Folded words, each with its commonest spelling."""
    words = [word for word in wordfreq.top_n_list(lang, SIZES[lang]) if word.isalpha()]
    return {fold(word): word for word in reversed(words) if fold(word).isascii()}


@cache
def dictionary(lang: str, lists: Path) -> tuple[set[str], set[str]]:
    """The folded words that a language's spelling lists have in lower case, and capitalised."""
    listed = [w for name in DICTIONARIES[lang] for w in (lists / name).read_text().split("\n")]
    return {fold(w) for w in listed if w.islower()}, {fold(w) for w in listed if not w.islower()}


def in_use(lang: str, lists: Path) -> np.ndarray:
    """The sorted hashes of the lower-case words that people really write."""
    words = dictionary(lang, lists)[0].intersection(map(fold, wordfreq.iter_wordlist(lang)))
    return np.array(sorted(map(hash_of, words)), "<u4")


def ordinary_shares(lang: str, keys: Sequence[str], shared: Path, lists: Path) -> list[float]:
    """For each word, the share of its occurrences that are outside names."""
    lower, capital = dictionary(lang, lists)
    seen, ordinary = Counter[str](), Counter[str]()
    for text, labels, *_ in silver(shared / "data/train/silver", lang):
        for start, end in find_words(text):
            key = fold(text[start:end])
            seen[key] += 1
            ordinary[key] += not any(label.start <= start < label.end for label in labels)
    return [
        (ordinary[key] + SMOOTHING * EXPECTED[key in lower, key in capital])
        / (seen[key] + SMOOTHING)
        for key in keys
    ]


def embed(words: Sequence[str]) -> np.ndarray:
    """The encoder's vector of each word. Batches are by length, so nothing is padded."""
    encoder = AutoModel.from_pretrained(ENCODER).eval()
    pieces = AutoTokenizer.from_pretrained(ENCODER)(list(words))["input_ids"]
    by_length = defaultdict(list)
    for row, numbers in enumerate(pieces):
        by_length[len(numbers)].append(row)
    vectors = np.zeros((len(words), encoder.config.hidden_size), np.float32)
    with torch.inference_mode():
        for rows in by_length.values():
            for batch in np.array_split(rows, 1 + len(rows) // 256):
                output = encoder(torch.tensor([pieces[row] for row in batch]))
                vectors[batch] = output.last_hidden_state.mean(1).numpy()
    return vectors


def main_directions(vectors: np.ndarray) -> np.ndarray:
    """Few dimensions, partly whitened. The first is dropped: it tells only how rare a word is."""
    centred = vectors - vectors.mean(0)
    variances, directions = np.linalg.eigh(centred.T @ centred)
    kept = slice(-TOPICS - 1, -1)
    topics = centred @ directions[:, kept] / variances[kept] ** 0.25
    return np.round(topics * 127 / np.quantile(abs(topics), 0.9999)).clip(-127, 127).astype(np.int8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--dictionaries", type=Path, default=Path("/usr/share/dict"))
    options = parser.parse_args()
    spellings = {lang: commonest(lang) for lang in SIZES}
    keys = sorted(set().union(*spellings.values()))
    arrays = {"keys": np.frombuffer(" ".join(keys).encode(), np.uint8)}
    typed = {}
    for lang in reversed(SIZES):
        shares = ordinary_shares(lang, keys, options.shared, options.dictionaries)
        zipfs = [wordfreq.zipf_frequency(spellings[lang].get(key, key), lang) for key in keys]
        arrays[f"zipf_{lang}"] = np.round(np.multiply(zipfs, 10)).astype(np.uint8)
        arrays[f"ordinary_{lang}"] = np.round(np.multiply(shares, 100)).astype(np.uint8)
        arrays[f"dictionary_{lang}"] = in_use(lang, options.dictionaries)
        for key, share in zip(keys, shares, strict=True):
            if word := spellings[lang].get(key):
                typed[key] = word if share > 0.2 else word.capitalize()
    arrays["topics"] = main_directions(embed([typed[key] for key in keys]))
    np.savez(PATH, **arrays)


if __name__ == "__main__":
    main()
