"""Makes the word vectors of `byname.people.features.vectors`.

python -m training.people.vectors     (needs the `train` extra, and downloads the encoder)

Each frequent word is embedded alone by a multilingual sentence encoder. All languages share one
projection onto the principal components, so their documents can be compared.
"""

import numpy as np
import torch
import wordfreq
from transformers import AutoModel, AutoTokenizer

from byname.people.features.lexicon import DATA
from byname.people.features.vectors import DIMENSIONS, FILE
from byname.text import fold, languages
from byname.text.vocabulary import word_hash

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORDS = 30_000  # of each language

BATCH = 512


def frequent_words(lang: str) -> dict[int, str]:
    """Returns the commonest spelling of each frequent word, by the hash of its folded form."""
    words: dict[int, str] = {}
    for word in wordfreq.top_n_list(lang, WORDS):
        if word.isalpha() and len(word) > 2:
            words.setdefault(word_hash(fold(word)), word)
    return dict(sorted(words.items()))


@torch.inference_mode()
def embed(words: list[str]) -> np.ndarray:
    """Returns a row for each word: the mean of the encoder's outputs, at length 1."""
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    encoder = AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16)
    tokens = tokenizer(words)["input_ids"]
    lengths = np.array([*map(len, tokens)])
    rows = np.zeros((len(words), encoder.config.hidden_size), np.float32)
    for length in set(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, len(alike) // BATCH + 1):
            outputs = encoder(torch.tensor([tokens[i] for i in batch])).last_hidden_state
            rows[batch] = outputs.float().mean(1).numpy()
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def main() -> None:
    words = {lang: frequent_words(lang) for lang in languages()}
    rows = {lang: embed([*words[lang].values()]) for lang in words}
    centred = {lang: each - each.mean(0) for lang, each in rows.items()}
    every = np.vstack([*centred.values()])
    variances, axes = np.linalg.eigh(every.T @ every)
    # The first component tells how well the encoder knows a word, not what the word means.
    kept = slice(-2, -2 - DIMENSIONS, -1)
    projection = axes[:, kept] / variances[kept] ** 0.25
    scale = 127 / np.quantile(np.abs(every @ projection), 0.9995)
    for lang, each in centred.items():
        vectors = np.clip(np.round(each @ projection * scale), -127, 127).astype(np.int8)
        hashes = np.array([*words[lang]], np.uint32)
        np.savez_compressed(DATA / lang / FILE, hashes=hashes, vectors=vectors)


if __name__ == "__main__":
    main()
