"""Commenters' names in handles, e-mail addresses and web addresses."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from byname.privacy.commenters import Commenter, Commenters
from byname.privacy.figures import Figures, starter_page
from byname.privacy.lexicon import MaskingWords
from byname.privacy.tokens import LONGEST_RUN, Place, is_unspaced, key_of, runs, tokenize
from byname.text import language, name_words

_ADDRESS = re.compile(
    r"(?P<web>(?:https?://|www\.)[^\s\])<>\"]+|(?<![\w.@-])[\w.-]{2,64}\.[a-z]{2,7}/[^\s\])]+)"
    r"|(?<![\w.+@-])(?P<mailbox>[A-Za-z0-9_.+-]{1,64}+)@[\w-]+(?:\.[\w-]+)+"
    r"|(?<![A-Za-z0-9_@/])(?:[@＠](?P<space> ?)|/?u/)(?P<handle>\w(?:[\w.-]*\w)?)"
)
_SEGMENT = re.compile(r"[^/?&=#:@~]+")
_LABEL = re.compile(r"[^.]+")
_PROFILE = re.compile(r"(?:[@~]|/(?:u|users?|profiles?|members?|people|in)/)$")
_QUANTITY = re.compile(r"\d[\d.]*[a-zA-Z]{0,3}")  # @10pm, @2x
_FOLLOWING = re.compile(r"(?: [^\W\d_][\w-]*){0,3}")
_EVERYDAY = 5.2  # the Zipf frequency of words that follow an @ as "at": @home, @work
_FULL_NAME = 8  # letters of a name that a profile's address may add a code to
_SHORTEST = 4  # letters of a name's piece that is looked for inside a mailbox


class Addresses:
    """Reads the addresses in one thread, which `present` commented in."""

    def __init__(
        self, everyone: Commenters, present: Commenters, figures: Figures, lang: str
    ) -> None:
        self._everyone, self._present, self._figures, self._lang = everyone, present, figures, lang
        self._lexicon = MaskingWords(lang)

    def read(self, text: str, author: Commenter | None) -> tuple[list[Place], list[Place]]:
        """Returns the places to mask, and those that have been read and need no second look."""
        masks, seen = list[Place](), list[Place]()
        has_address = may_have_handle(text) or "/" in text or "www." in text
        for match in _ADDRESS.finditer(text) if has_address else ():
            start, end = match.span()
            if match["web"]:
                masks += self._in_web_address(text, start, end, author)
            elif match["mailbox"]:
                masks += [(start, end)] * self._is_mailbox(key_of(match["mailbox"]))
            else:
                end, is_commenter = self._handle(text, match)
                masks += [(start, end)] * is_commenter
            seen.append((start, end))
        return masks, seen

    def _in_web_address(
        self, text: str, start: int, end: int, author: Commenter | None
    ) -> Iterator[Place]:
        """The segments, and the labels of the host, that are a commenter's whole name."""
        for segment in _SEGMENT.finditer(text, start, end):
            is_profile = bool(_PROFILE.search(text, start, segment.start()))
            for piece in (segment, *_LABEL.finditer(text, *segment.span())):
                typed = piece[0].rstrip(".,;!")
                key = key_of(unquote(typed))
                if self._is_account(key, author, is_profile) or self._is_account(
                    key.rstrip("0123456789"), author, is_profile
                ):
                    yield piece.start(), piece.start() + len(typed)
                    break

    def _is_account(self, key: str, author: Commenter | None, is_profile: bool) -> bool:
        present = self._present.bearers.get(key, ())
        if is_profile and any(key == c.key or c is author for c in present):
            return True
        beginnings = (key[:size] for size in range(_FULL_NAME, min(len(key), 5 * _FULL_NAME)))
        if is_profile and any(any(self._present.whole(start)) for start in beginnings):
            return True
        is_full = any(c.is_personal and key not in c.words and len(c.words) > 1 for c in present)
        is_name = is_full or any(c.is_distinctive for c in self._everyone.whole(key))
        return is_name and (author in present or not self._figures.is_called(key))

    def _is_mailbox(self, key: str) -> bool:
        pieces = (key[a:b] for a in range(len(key)) for b in range(a + _SHORTEST, len(key) + 1))
        bare = key.rstrip("0123456789")
        if bare in self._present.bearers or any(p in self._present.bearers for p in pieces):
            return True
        return any(c.is_distinctive for k in (key, bare) for c in self._everyone.whole(k))

    def _handle(self, text: str, match: re.Match[str]) -> tuple[int, bool]:
        """Where a handle ends, and whether it is a commenter's. A name may go on after a space."""
        start, end = match.span("handle")
        rest = text[start : start + 20 * LONGEST_RUN]
        tokens = tokenize(rest, LONGEST_RUN)
        found = runs(rest, tokens, 0) if tokens else ()
        names = [(start + tokens[stop - 1].end, key) for stop, key in found]
        for stop, key in reversed(names):
            if stop < end and not is_unspaced(text, stop):
                break
            if any(self._present.whole(key)):
                return stop, True
            is_spaced = " " in (typed := text[start:stop])
            if is_spaced and typed.rpartition(" ")[2].istitle() and self._figures.is_called(typed):
                return stop, False
            if key in self._present.bearers and (is_spaced or not match["space"]):
                return stop, not self._figures.has_handle(key) or self._is_personal(key)
            if any(self._everyone.whole(key)):
                return stop, not self._figures.has_handle(key)
            if is_spaced and starter_page(typed):
                return stop, False
        if match["space"]:
            return start, False
        return self._stranger(text, start, end)

    def _is_personal(self, key: str) -> bool:
        bearers = self._present.bearers[key]
        return any(c.is_personal and not self._lexicon.is_ordinary(c.words[-1]) for c in bearers)

    def _stranger(self, text: str, start: int, end: int) -> tuple[int, bool]:
        """A handle that no author has is taken for that of a commenter who is not in the data."""
        handle = text[start:end]
        if _QUANTITY.fullmatch(handle) or self._figures.has_handle(handle):
            return end, False
        stop = end
        following = _FOLLOWING.match(text, end)
        for word in following[0].split() if following and handle.istitle() else ():
            stop += 1 + len(word)
            if word.istitle() and not self._lexicon.is_ordinary(word) and not starter_page(word):
                end = stop
            elif word.lower() not in name_words("particles"):
                break
        is_everyday = language(self._lang).vocabulary.word(handle).zipf >= _EVERYDAY
        is_word = is_everyday and self._lexicon.is_ordinary(handle) and end == start + len(handle)
        return end, not is_word or text[start - 1] == "/"


def may_have_handle(text: str) -> bool:
    """Returns False, quickly, for most texts without a handle or an e-mail address."""
    return "@" in text or "u/" in text or "＠" in text
