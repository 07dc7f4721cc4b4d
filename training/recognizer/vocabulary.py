"""Chooses the student's vocabulary, and lists names to swap into sentences."""

import re
from collections import Counter
from collections.abc import Iterable

from wordfreq import get_frequency_dict, zipf_frequency

from byname.kb.sources.starter import read_starter, titles_of
from byname.recognize.words import (
    HANDLE,
    LONGEST_ENTRY,
    RESERVED,
    URL,
    WordEncoder,
    plain,
)  # fmt: skip
from training.labels.sources import LANGUAGES
from training.recognizer.corpus import Corpus, written_table

SIZE = 240_000
ENDINGS = 4_000
LEAST_TEXTS = 3  # a rarer word of the corpus stays unknown, as such words will be in use

Lists = dict[tuple[str, str], list[str]]  # by language and kind


def listed_names() -> Lists:
    """The written names and those of the starter base, by language and type."""
    names = written_table("names.tsv", LANGUAGES)
    for row in read_starter():
        for lang, title in titles_of(row).items():
            aliases = (alias.removeprefix(f"{lang}:") for alias in row["aliases"].split("|"))
            spellings = [re.sub(r" \(.*|, .*", "", title), *aliases]
            if row["type"] == "PER" and " " in spellings[0]:
                spellings.append(spellings[0].partition(" ")[2])
            kept = (s for s in spellings if ":" not in s and s != s.lower() and s.count(" ") < 5)
            names.setdefault((lang, row["type"] or "MISC"), []).extend(kept)
    return {key: sorted(set(found)) for key, found in names.items()}


def _count_words(texts: Iterable[str]) -> Counter[str]:
    """In how many of the texts each word stands."""
    reader = WordEncoder(RESERVED)
    counts: Counter[str] = Counter()
    for text in texts:
        words = reader.read([text])
        spans = words.offsets[(words.entries[:, 0] != URL) & (words.entries[:, 0] != HANDLE)]
        counts.update({plain(text[start:end]).lower() for start, end in spans.tolist()})
    return counts


def choose_vocabulary(corpus: Corpus, names: Lists) -> dict[str, list[float]]:
    """The entries, commonest first, each with its Zipf frequency in each language.

    They are the corpus's frequent words, the words of the listed names, common endings, and
    then the languages' commonest words.
    """
    counts = _count_words(x.text for source in corpus if source != "dev" for x in corpus[source])
    common = sorted((w for w in counts if counts[w] >= LEAST_TEXTS), key=lambda w: (-counts[w], w))
    named = sorted(_count_words(name for found in names.values() for name in found))
    endings = Counter(w[-n:] for w in sorted(counts) for n in range(1, 6) if w.isalpha())
    frequencies: Counter[str] = Counter()
    for lang in LANGUAGES:
        frequencies |= Counter(get_frequency_dict(lang))
    general = (word for word, _ in frequencies.most_common() if word.isalpha())
    entries = [*RESERVED, *common, *named, *dict(endings.most_common(ENDINGS)), *general]
    fit = (w for w in dict.fromkeys(entries) if len(w) < LONGEST_ENTRY and w.split() == [w])
    kept = [word for word in fit if not re.search("[\ud800-\udfff]", word)][:SIZE]
    return {word: [zipf_frequency(word, lang) for lang in LANGUAGES] for word in kept}
