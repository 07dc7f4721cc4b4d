"""What the words around a name say about its use."""

import re
from functools import cache
from typing import NamedTuple

from byname.privacy.tokens import words_of
from byname.text import language

_REACH = 40  # characters on either side
_LONGEST_CUE = 3  # words
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:\n]|<br ?/?>)[\s\"“'‘(>*_-]*$")
_SET_OFF_BEFORE = re.compile(r"[,;，、—–~-]\s*$")
_SET_OFF_AFTER = re.compile(r"\s*[,:!，：！、]|\s+[—–-]\s")
_ENDS_CLAUSE = re.compile(r"[ \t]*(?:[^\w\s'’-]|\n|$)")
_ENDS_POST = re.compile(r"(?:\s*[,(\n].{0,30}|\s+\w{1,3})?\W*")  # perhaps with a place, or "x"
_DASH = re.compile(r"[.!?\n]\s*(?:--?|[—–~])\s*$")
_BREAK = re.compile(r"(?:,\s*|\n\s*)$")
_ADJOINS = re.compile(r"(?:\w\.?|,)\s*$")


class Cues(NamedTuple):
    """The evidence in the words around a name."""

    opens_sentence: bool
    ends_clause: bool
    greeted: bool  # "Thanks Peter"
    set_off: bool  # "Peter, no" and "not so, Peter."
    signs: bool  # it stands alone at the end
    honorific: bool  # "Ms Thompson"
    office: bool  # "mayor Thompson"
    determined: bool  # "the Bill"
    numbered: bool  # "3 Jan"
    says: bool  # "Peter is right"

    @property
    def addressed(self) -> bool:
        """Whether the name is used to speak to someone."""
        return self.greeted or self.set_off or self.honorific


def cues_around(text: str, start: int, end: int, lang: str) -> Cues:
    """Returns the cues for the name at these offsets of a text in `lang`."""
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    earlier = words_of(before) if _ADJOINS.search(before) else []
    later = words_of(after) if after[:1] == " " else []
    sizes = range(1, _LONGEST_CUE + 1)
    preceding = {" ".join(earlier[-size:]) for size in sizes}
    following = {" ".join(later[:size]) for size in sizes}

    def follows(name: str) -> bool:
        return not preceding.isdisjoint(phrases(lang, name))

    honorific = follows("honorifics")
    opens = bool(_OPENS_SENTENCE.search(before)) and not honorific
    apart, ends = bool(_SET_OFF_BEFORE.search(before)), bool(_ENDS_CLAUSE.match(after))
    greeted = follows("greetings") and not before.rstrip().endswith(".")
    return Cues(
        opens_sentence=opens,
        ends_clause=ends,
        greeted=greeted,
        set_off=(opens and bool(_SET_OFF_AFTER.match(after))) or (apart and ends),
        signs=(opens or apart or greeted) and bool(_ENDS_POST.fullmatch(text, end)),
        honorific=honorific,
        office=follows("titles") and not (honorific or opens or apart),
        determined=not opens and (follows("articles") or follows("determiners")),
        numbered=any(word.isdigit() for word in (*earlier[-1:], *later[:1])),
        says=not following.isdisjoint(phrases(lang, "sayings")),
    )


def is_signature(text: str, start: int, end: int, lang: str) -> bool:
    """Returns whether a name ends a text, after a dash or after a greeting such as "Regards,"."""
    if len(text) - end > _REACH or not _ENDS_POST.fullmatch(text, end):
        return False
    before = text[max(0, start - _REACH) : start]
    if _DASH.search(before):
        return True
    return bool(_BREAK.search(before)) and cues_around(text, start, end, lang).greeted


@cache
def phrases(lang: str, name: str) -> frozenset[str]:
    """Returns the entries of one of a language's lists, with single spaces between their words."""
    return frozenset(" ".join(words_of(entry)) for entry in language(lang).words(name))
