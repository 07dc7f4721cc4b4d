"""A span without the titles, articles and endings that are not part of its name."""

import re
from collections.abc import Container

from byname.link.default.candidates import LONGEST_NAME
from byname.link.default.cast import Stretch, key_of
from byname.link.default.lexicon import Lexicon
from byname.link.default.reading import Text
from byname.model import Span
from byname.text import fold, word_list
from byname.text.lists import in_any_language
from byname.text.spelling import readable, tokens
from byname.text.words import after_titles

_POSSESSIVE = re.compile(r"(?:['’`]|&#0?39;|&apos;)[sS]\b")
_ENDS_POSSESSIVE = re.compile(rf"(?<=\w){_POSSESSIVE.pattern}$")
_LEADING = re.compile(r"([^\W\d_]{1,6})(\s+|['’]\s*)(?=\w)")
_INITIALS = re.compile(r"(?<![\w.])(?:[A-Z]\. ?){1,3}$")


def tidy(post: Text, span: Span, lexicon: Lexicon, surnames: Container[str]) -> Span:
    """The span with its edges put right. `surnames` are those of the thread's people."""
    text, (start, end, kind, score) = post.text, span[:4]
    first, stop = post.within(start, end)
    if first == stop or end - start > LONGEST_NAME:
        return span
    if "&" in text[post.starts[stop - 1] : post.ends[stop - 1]]:  # Belgi&euml;
        end = post.ends[stop - 1]
    if "&" in text[post.starts[first] : post.ends[first]]:
        start = post.starts[first]
    if stop - first > 1:
        start += _lead(text[start:end], kind, lexicon)
        ending = _ENDS_POSSESSIVE.search(text, start, end)
        end = ending.start() if ending else end
        if end == post.ends[stop - 1] and _is_compound(post, start, stop - 1, lexicon):
            end = post.ends[stop - 2]
        if post.words[stop - 1].key in in_any_language("abbreviations"):  # Acme Inc.
            end += end == post.ends[stop - 1] and text.startswith(".", end)
    if ending := _POSSESSIVE.match(text, end):  # McDonald's, but not Mr McDonald's
        is_person = kind == "PER" and key_of(text[start:end]) in surnames
        if not is_person and _is_famous_title(text[start : ending.end()], kind, lexicon):
            return Span(start, ending.end(), "ORG" if kind == "PER" else kind, score)
    if kind == "PER" and (initials := _INITIALS.search(text, max(0, start - 9), start)):
        start = initials.start()
    return Span(start, end, kind, score)


def _is_compound(post: Text, start: int, last: int, lexicon: Lexicon) -> bool:
    """Whether a known name is joined to an ordinary word, as in "CDA-leider"."""
    word, head = post.words[last], post.text[start : post.ends[last - 1]]
    is_tail = post.gap(last) == "-" and post.typed(last).islower() and len(word.key) > 2
    if not (is_tail and word.in_dictionary and word.ordinary > 0.5) or head.islower():
        return False
    return lexicon.knows(key_of(head)) and not lexicon.knows(key_of(f"{head}-{word.key}"))


def is_tidy(stretch: Stretch, lexicon: Lexicon) -> bool:
    """Whether a stretch is free of what `tidy` would take off."""
    name = stretch.surface
    if _ENDS_POSSESSIVE.search(name) and not _is_famous_title(name, "PER", lexicon):
        return False
    return name.isalnum() or not _lead(name, stretch.type, lexicon)


def _lead(name: str, kind: str | None, lexicon: Lexicon) -> int:
    """The length of what stands before the name proper."""
    lang = lexicon.lang
    if kind in ("PER", None) and (begin := after_titles(name, lang)):
        pages = lexicon.meanings(readable(name), kind).pages if lexicon.knows(fold(name)) else []
        words = tokens(fold(name))  # "King Arthur" and "Queen Elizabeth" need theirs
        needed = pages and (pages[0].name == words or pages[0].name[-1:] != words[-1:])
        return 0 if needed else begin
    leading = _LEADING.match(name)
    if not leading:
        return 0
    word, rest = fold(leading[1] + leading[2]), name[leading.end() :]
    is_particle = word in word_list(lang, "particles") or word in ("d'", "dell'", "dall'")
    if is_particle and kind in ("PER", None):
        return 0
    if word in word_list(lang, "articles") or word in word_list(lang, "elisions"):
        if leading[1].islower() and (not rest.islower() or " " not in rest):
            return leading.end()
        if not _is_title(name, kind, lexicon) and lexicon.knows(key_of(rest)):
            return leading.end()
    return 0


def _is_title(name: str, kind: str | None, lexicon: Lexicon) -> bool:
    key = key_of(name)
    pages = lexicon.meanings(readable(name), kind).pages if lexicon.knows(key) else []
    return bool(pages) and pages[0].name == tokens(key)


def _is_famous_title(name: str, kind: str, lexicon: Lexicon) -> bool:
    """A person's name with 's is more often a possessive, so then the page must be well known."""
    if not _is_title(name, "ORG", lexicon):
        return False
    best = lexicon.meanings(readable(name), "ORG").pages[0]
    return best.chance > 0.3 and best.page.fame > (0.35 if kind == "PER" else 0.15)
