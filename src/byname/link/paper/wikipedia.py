"""Algorithm 4: a name's Wikipedia page, and improvement 5, which adds anchors."""

from byname.kb import OWN, Bases, Match
from byname.text import strip_diacritics


def find_page(name: str, lang: str, bases: Bases, *, anchors: bool) -> Match | None:
    """The title or redirect with this name, else the most linked page that it may mean.

    The exact spelling goes before other letter case, and the thread's language before others.
    """
    matches = [match for candidate in bases.candidates(name, lang) for match in candidate.matches]
    ambiguous = ("disambiguation", "anchor", "alias") if anchors else ("disambiguation",)
    spelling = _spelling(name)
    for pool in ([m for m in matches if m.page.wiki in (lang, OWN)], matches):
        exact = [match for match in pool if _spelling(match.name) == spelling]
        for sources, among in [
            (("title",), exact),
            (("redirect",), exact),
            (("disambiguation",), exact),
            (("title", "redirect"), pool),
            (ambiguous, exact),
            (ambiguous, pool),
        ]:
            if any(match.source in sources for match in among):
                sources = ambiguous if "disambiguation" in sources else sources
                found = (match for match in among if match.source in sources)
                return max(
                    found, key=lambda match: (match.page.scaled_popularity, match.page.popularity)
                )
    return None


def _spelling(name: str) -> str:
    """As Wikipedia compares titles: the first letter has no case."""
    plain = " ".join(strip_diacritics(name).split())
    return plain[:1].upper() + plain[1:]
