"""What each model trains on, and drawing varied examples in those shares."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from training.recognizer.augment import Augmenter
from training.recognizer.corpus import Corpus, Example, Part
from training.recognizer.vocabulary import Lists


class Share(NamedTuple):
    """A source's share of the characters, and the share of its names that are replaced."""

    characters: float
    swap: float


TEACHER = {
    "labelled": Share(44, 0.15), "written": Share(8, 0.3), "wnut17": Share(7, 0.1),
    "btc": Share(6, 0.1), "tweebank": Share(3, 0.1), "wikigold": Share(3, 0),
    "uner_en_pud": Share(2, 0), "europeana_nl": Share(3, 0), "multiconer1_nl": Share(5, 0),
    "multiconer2_it": Share(1, 0), "multiconer2_en": Share(4, 0), "multiconer1_es": Share(2, 0),
    "uner_da_ddt": Share(2, 0), "uner_pt_bosque": Share(4, 0),
}  # fmt: skip
# The linker is fitted on the student's spans for the labelled comments. So the student sees
# those with other names in them, lest it know them by heart.
STUDENT = {
    "real_en": Share(18, 0.4), "real_nl": Share(16, 0.45), "real_it": Share(14, 0.4),
    "labelled": Share(8, 0.9), "written": Share(6, 0.6), "open_en": Share(9, 0.25),
    "open_nl": Share(8, 0.3), "open_it": Share(10, 0.25), "wnut17": Share(2.5, 0.35),
    "btc": Share(3, 0.35), "tweebank": Share(1, 0.35), "wikigold": Share(0.5, 0.3),
    "multiconer1_nl": Share(2, 0.2), "multiconer2_en": Share(1.5, 0.2),
}  # fmt: skip
OWN_CONVENTIONS = ("labelled", "written")  # the sources that mark names as byname does
NAMELESS = 0.55  # the chance of keeping an example without a name, which teaches least


def seen_names(examples: Iterable[Example]) -> Lists:
    """The examples' names by language and type, the commoner ones several times."""
    counts = Counter((x.lang, p.type, p.text) for x in examples for p in x.parts if p.type)
    names = defaultdict(list)
    for (lang, kind, name), count in counts.items():
        if name != name.lower() and name.count(" ") < 4 and "\n" not in name:
            names[lang, kind] += [name] * round(count**0.5)
    return dict(names)


def draw(
    corpus: Corpus, mix: Mapping[str, Share], augmenter: Augmenter, characters: int
) -> Iterator[tuple[str, Example]]:
    """About `characters` of varied examples, each with its source."""
    random, total = augmenter.random, sum(share.characters for share in mix.values())
    for source, share in mix.items():
        wanted, examples = characters * share.characters / total, corpus[source]
        while wanted > 0:
            for chosen in random.sample(examples, min(len(examples), 1 + int(wanted) // 20)):
                if wanted <= 0 or (len(chosen.parts) == 1 and random.random() > NAMELESS):
                    continue
                example = augmenter.vary(chosen, share.swap)
                other = random.choice(examples)
                if random.random() < 0.08 and other.lang == example.lang:
                    joint = Part(random.choice([" ", "\n", "\n\n"]))
                    example.parts.extend([joint, *augmenter.vary(other, share.swap).parts])
                wanted -= len(example.text)
                yield source, example
