"""A labelled thread as a more careless crowd would have typed it."""

import re
from random import Random

from training.labels.sources import Record

TITLES = {"en": ["Mr ", "Ms "], "nl": ["meneer ", "mevrouw "], "it": ["signor ", "dott. "]}
SOUND_ALIKES = [
    ("c", "k"), ("k", "c"), ("g", "k"), ("ph", "f"), ("v", "f"), ("w", "v"), ("z", "s"),
    ("s", "z"), ("y", "i"), ("i", "y"), ("d", "t"), ("o", "eu"), ("o", "ou"), ("e", "a"),
    ("a", "e"), ("i", "ie"), ("h", ""), ("s", "$"), ("o", "0"),
]  # fmt: skip


def misspelt(thread: Record) -> Record:
    """A copy with comments in lower case or capitals, and slips or initials for known names."""
    random, fullest, posts = Random(thread["id"]), {}, []
    for post in thread["posts"]:
        recase = random.choices([str, str.lower, str.upper], [6, 4, 0.4])[0] if posts else str
        text, mentions, position = "", [], 0
        for mention in post["mentions"]:
            surface = post["text"][mention["start"] : mention["end"]]
            label = mention.get("title") or mention["name"]
            text += recase(post["text"][position : mention["start"]])
            is_surname = surface.istitle() and fullest.get(label, "").endswith(f" {surface}")
            if is_surname and random.random() < 0.2:
                text, surface = text + recase(random.choice(TITLES[thread["lang"]])), surface[0]
            elif label in fullest and random.random() < 0.5:
                full = label if is_surname or label.endswith(f" {surface}") else fullest[label]
                surface = _slip(random.choice([surface, full]), random)
            fullest.setdefault(label, surface)
            surface, position = recase(surface), mention["end"]
            mentions.append(mention | {"start": len(text), "end": len(text) + len(surface)})
            text += surface
        posts.append(post | {"text": text + recase(post["text"][position:]), "mentions": mentions})
    return thread | {"id": f"{thread['id']}-misspelt", "posts": posts}


def _slip(name: str, random: Random) -> str:
    """The name with its longest word mistyped, stretched or spelt by ear."""
    word = max(re.findall(r"[^\W\d]+", name), key=len, default="")
    if len(word) < 5 or word.isupper():
        return name
    i = random.randrange(1, len(word) - 1)
    by_ear = word.lower()
    swaps = [swap for swap in SOUND_ALIKES if swap[0] in by_ear]
    for old, new in random.sample(swaps, min(len(swaps), random.choice([1, 2, 3]))):
        by_ear = by_ear.replace(old, new, 1)
    slips = [
        word[:i] + word[i + 1 :],
        word[:i] + word[i] + word[i:],
        word[:i] + word[i + 1] + word[i] + word[i + 2 :],
        word + word[-1] * 3,
        by_ear.capitalize(),
        by_ear.capitalize(),
        by_ear,
    ]
    return name.replace(word, random.choice(slips))
