"""Builds `text/data/LANG/words.npz`: how frequent and how ordinary a language's words are.

    python -m training.linker.vocabulary SHARED_PATH [--dictionaries /usr/share/dict]

Frequencies are wordfreq's. How ordinary a word is comes from the teacher-labelled text, smoothed
by the spelling lists of Debian's wamerican, wbritish, wdutch and witalian.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
import wordfreq

from byname.text import fold
from byname.text.lang import DATA
from byname.text.vocabulary import word_hash
from byname.text.words import find_words
from training.labels.sources import records

DICTIONARIES = {"en": ["american-english", "british-english"], "nl": ["dutch"], "it": ["italian"]}
COMMONEST = 40_000  # words that are kept although no dictionary has them
# The share of ordinary use to expect, by whether a word is listed in lower case and capitalised.
EXPECTED = {(True, False): 0.92, (True, True): 0.6, (False, True): 0.03, (False, False): 0.25}
SMOOTHING = 2  # occurrences that this expectation is worth

Figures = dict[int, tuple[float, float, bool]]  # by hash, as they are stored


def uses(folder: Path, lang: str) -> tuple[Counter[str], Counter[str]]:
    """How often each folded word occurs, and how often outside a name."""
    seen, ordinary = Counter[str](), Counter[str]()
    for record in records(folder / f"{lang}.jsonl.gz"):
        text, names = record["text"], record["mentions"]
        for start, end in find_words(text):
            key = fold(text[start:end])
            seen[key] += 1
            ordinary[key] += not any(first <= start < stop for first, stop, *_ in names)
    return seen, ordinary


def figures(lang: str, shared: Path, dictionaries: Path, english: Figures) -> Figures:
    """One language's figures. Comments borrow English words freely, so those are ordinary too."""
    listed = [w for name in DICTIONARIES[lang] for w in (dictionaries / name).read_text().split()]
    lower = {fold(word) for word in listed if word.islower()}
    capital = {fold(word) for word in listed if not word.islower()}
    seen, ordinary = uses(shared / "data/train/silver", lang)
    rows: Figures = {}
    for rank, (word, frequency) in enumerate(wordfreq.get_frequency_dict(lang).items()):
        key = fold(word)
        if key.isalpha() and (rank < COMMONEST or key in lower or word_hash(key) in english):
            expected = EXPECTED[key in lower, key in capital]
            share = (ordinary[key] + SMOOTHING * expected) / (seen[key] + SMOOTHING)
            row = 10 * wordfreq.freq_to_zipf(frequency), 100 * share, key in lower
            _, english_share, is_english = english.get(word_hash(key), (0, 0, False))
            if is_english and key not in capital:
                row = row[0], max(row[1], english_share), True
            rows.setdefault(word_hash(key), row)
    return rows


def write(lang: str, rows: Figures) -> None:
    """Stores the figures in the package."""
    hashes = sorted(rows)
    zipfs, shares, in_lower = np.round([rows[number] for number in hashes]).astype(np.uint8).T
    np.savez_compressed(
        DATA / lang / "words.npz",
        hashes=np.array(hashes, "<u4"), zipfs=zipfs, shares=shares, listed=in_lower,
    )  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--dictionaries", type=Path, default=Path("/usr/share/dict"))
    options = parser.parse_args()
    built: dict[str, Figures] = {}
    for lang in DICTIONARIES:
        built[lang] = figures(lang, options.shared, options.dictionaries, built.get("en", {}))
        write(lang, built[lang])


if __name__ == "__main__":
    main()
