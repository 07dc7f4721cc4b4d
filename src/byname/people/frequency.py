"""How often words occur in a language at large."""

from functools import cache


@cache
def frequencies(lang: str) -> dict[str, float]:
    """Each lower-case word's share of running text; English stands in for an unknown language."""
    import wordfreq

    known = lang in wordfreq.available_languages()
    table: dict[str, float] = wordfreq.get_frequency_dict(lang if known else "en")
    return table
