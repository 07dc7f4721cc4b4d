"""Names and words that follow from a page's title and description."""

import re
from collections.abc import Iterator

from byname.text import fold, language, name_words

_QUALIFIER = re.compile(r" \([^()]*\)$")
_WORD = re.compile(r"[^\W\d_]{3,}")
_GENERATION = re.compile(r" (?:[JjSs]r\.?|[IVX]+)$")
_NO_THING = re.compile(r"\d{4}|Lists? of |Lijst van |Lista d")
_REALM = re.compile(r" (?:of|the|d'|il|de Grote)\b|\d")


def bare_title(title: str) -> str:
    """Returns a title without qualifier: "Mercury" for "Mercury (planet)" and "Mercury, Nevada"."""
    if title.endswith(")"):
        title = _QUALIFIER.sub("", title)
    head, _, tail = title.partition(", ")
    if not tail:
        return title
    # "Me, Myself & I" and "Food, Inc." have a comma but no place after it.
    is_place = tail[:1].isupper() and not re.search(r" and | & |[.!?]$", tail)
    return head if is_place and len(head) > 2 else title


def acronym(name: str) -> str | None:
    """Returns the capitals of a name of three to five words, such as "IDS", or else None."""
    letters = "".join(word[0] for word in name.replace("-", " ").split() if word[0].isupper())
    return letters if 3 <= len(letters) <= 5 else None


def name_parts(name: str) -> tuple[str, list[str]] | None:
    """Returns a person's first name and surnames, as ("Paul", ["de Leeuw", "Leeuw"]), or None."""
    words = _GENERATION.sub("", name).split()
    if not 2 <= len(words) <= 5 or not words[-1][-1].isalpha() or _REALM.search(name):
        return None
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in name_words("particles"):
        start -= 1
    double = [" ".join(words[1:])] if len(words) > 2 and len(words[1].strip(".")) > 1 else []
    return words[0], list(dict.fromkeys([" ".join(words[start:]), words[-1], *double]))


def title_parts(name: str) -> Iterator[str]:
    """Yields the ends of a long name, such as "Charlton" for "Charlton Athletic F.C."."""
    words = name.split()
    if not 2 <= len(words) <= 6 or _NO_THING.match(name):
        return
    if words[0].lower() in name_words("articles"):
        words = words[1:]
    for cut in range(1, len(words)):
        for run in (words[:cut], words[cut:]):
            part = " ".join(run).rstrip(",:")
            ends_are_names = all(
                w[0].isupper() or any(map(str.isdigit, w)) for w in (run[0], run[-1])
            )
            if ends_are_names and sum(map(str.isalpha, part)) >= 3:
                yield part


def content_words(text: str, lang: str) -> list[str]:
    """Returns the folded words of a text in `lang`, without its stop words."""
    stopwords = language(lang).words("stopwords")
    return [word for word in _WORD.findall(fold(text)) if word not in stopwords]
