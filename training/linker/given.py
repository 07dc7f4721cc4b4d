"""Labelled posts as `--given-mentions` gets them, in which a common noun may be a mention too."""

import re
from random import Random

from byname.model import Span
from byname.text import language
from training.linker.gold import Gold, GoldReader, Item

NOUNS = 0.08  # the share of fitting words that become mentions


def as_given(item: Item, lang: str, read_gold: GoldReader, random: Random) -> Item:
    """The post with its labels as its spans, and a few words that are titles as further ones."""
    labels, vocabulary = dict(item.labels or {}), language(lang).vocabulary
    for match in re.finditer(r"\b[A-Za-z][a-z]{3,}\b", item.post.text) if labels else ():
        word, (start, end) = vocabulary.word(match[0]), match.span()
        is_free = not any(a < end and start < b for a, b in labels)
        if is_free and word.ordinary > 0.7 and word.zipf < 5 and random.random() < NOUNS:
            page = read_gold.bases.page(title := match[0].capitalize(), lang)
            if page and not page.type:
                pages = read_gold.pages(title, lang, "concept")
                labels[start, end] = Gold(min(pages), pages, frozenset(), False)
    types = {span[:2]: span.type for span in item.spans}
    spans = [Span(*place, types.get(place, "MISC")) for place in sorted(labels)]
    return item._replace(spans=spans, labels=labels)
