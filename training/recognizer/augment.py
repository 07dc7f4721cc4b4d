"""Changes to an example that keep its labels right: other names, typos, other letter case."""

import re
from collections.abc import Mapping, Sequence
from random import Random

from training.recognizer.corpus import Example, Label

Names = Mapping[tuple[str, str], Sequence[str]]


def misspell(name: str, random: Random) -> str:
    """Drops, doubles, stretches, swaps or disguises one letter."""
    if len(name) < 5 or not name.replace(" ", "").isalpha():
        return name
    i = random.randrange(1, len(name) - 1)
    before, letter, after = name[:i], name[i], name[i + 1 :]
    return random.choice(
        [
            before + after,
            before + letter * 2 + after,
            name + name[-1] * random.randint(2, 4),
            before + after[0] + letter + after[1:],
            before + {"s": "$", "o": "0", "e": "3"}.get(letter, random.choice("aeiou*")) + after,
        ]
    ).strip()


def swap_names(example: Example, names: Names, share: float, random: Random) -> Example:
    """Replaces a share of the sure names by others of their type, and misspells a few."""
    text, labels, position = "", [], 0
    for label in example.labels:
        if label.start < position:
            continue
        name = example.text[label.start : label.end]
        others = names.get((example.lang, label.type))
        if label.probability > 0.9:
            if others and random.random() < share:
                name = random.choice(others)
            if random.random() < 0.03:
                name = misspell(name, random)
        text += example.text[position : label.start]
        labels.append(label._replace(start=len(text), end=len(text) + len(name)))
        text += name
        position = label.end
    return example._replace(text=text + example.text[position:], labels=labels)


def change_case(example: Example, random: Random) -> Example:
    """Lower-cases, shouts or title-cases all or part of the text, as commenters do."""
    draw, text = random.random(), example.text
    if draw < 0.20:
        text = text.lower()
    elif draw < 0.30:
        text = re.sub(r"\w+", lambda m: m[0].lower() if random.random() < 0.5 else m[0], text)
    elif draw < 0.32:
        text = text.upper()
    elif draw < 0.34:
        text = re.sub(r"\b[a-z]", lambda m: m[0].upper(), text)
    elif draw < 0.40:
        stress = random.choice([str.upper, str.capitalize])
        text = re.sub(r"\w+", lambda m: stress(m[0]) if random.random() < 0.1 else m[0], text)
    return example._replace(text=text) if len(text) == len(example.text) else example


def wrap(example: Example, random: Random) -> Example:
    """Sometimes breaks lines in mid-sentence, and so in mid-name, as e-mail does."""
    if random.random() > 0.04:
        return example
    text = re.sub(" ", lambda _: "\n" if random.random() < 0.2 else " ", example.text)
    return example._replace(text=text)


def join(first: Example, second: Example, random: Random) -> Example:
    """Two examples as one post."""
    text = first.text + random.choice([" ", " ", " ", "\n"])
    moved = [Label(a + len(text), b + len(text), *rest) for a, b, *rest in second.labels]
    return first._replace(text=text + second.text, labels=first.labels + moved)
