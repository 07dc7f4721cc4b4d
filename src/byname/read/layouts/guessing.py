"""Guesses the columns that neither the user nor a layout names, by their names and values."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime

from byname.errors import BynameError
from byname.read.fields.addresses import thread_address
from byname.read.fields.cells import TRUTH
from byname.read.fields.times import Clock
from byname.read.layouts import column_names as names
from byname.read.layouts.columns import RoleColumns

_TIME_OF_DAY = re.compile(r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]m)?|", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d[\d.,]*")
_ADDRESS = re.compile(r"https?://\S+")
_LIST = re.compile(r"""\[\s*(?:[{'"].*)?\]""", re.DOTALL)
_NO_WORDS = (_NUMBER, _ADDRESS, _LIST)
_FLAGS = {*TRUTH, "yes", "no", "ja", "nee", "si", "sì"}
_WHAT = {"author": "an author", "time": "a time", "parent": "a parent", "text": "comments"}


def guess(columns: RoleColumns) -> None:
    """Chooses a column for each role that is still open, where one fits."""
    _Guesser(columns).choose()


def unread(columns: RoleColumns) -> Iterator[str]:
    """Yields a remark for each field that is not read, although a column looks like it."""
    guesser = _Guesser(columns)
    for role, what in _WHAT.items():
        if found := [name for name in guesser.hinted(role) if guesser.looks_unread(name, role)]:
            some = ", ".join(f"{name!r:.60}" for name in found[:3])
            yield f"not read, but kept as a column: {some} may hold {what} (--{role}-column)"


class _Guesser:
    def __init__(self, columns: RoleColumns) -> None:
        self.columns, self.keys, self.sample = columns, columns.keys, columns.sample
        self.cells = columns.frame.column

    def choose(self) -> None:
        for role in ("id", "parent", "title", "article", "article_author", "role"):
            free = [name for name in self.free(names.NAMES[role]) if not self.is_flag(name)]
            self.take(role, sorted(free, key=lambda name: not self.sample(name)))
        authors = [n for n in self.free(names.NAMES["author"]) if not self.is_flag(n)]
        self.take("author", sorted(authors, key=lambda n: (not self.sample(n), self.is_number(n))))
        prose = [name for name in self.free(names.ARTICLE_OR_ITS_ID) if self.has_spaces(name)]
        self.take("article", [name for name in prose if self.keys[name] != "post"])
        self.choose_thread([name for name in self.free(names.NAMES["thread"]) if name not in prose])
        self.choose_text(prose)
        self.choose_time()
        self.take("id", self.free(names.POST_ID) if "thread" in self.columns else [])
        if "parent" in self.columns and "id" not in self.columns:
            self.take("id", self.replied_to())

    def free(self, usual: Iterable[str]) -> list[str]:
        return [n for n in self.columns.named(usual) if n not in self.columns.chosen.values()]

    def hinted(self, role: str) -> list[str]:
        hint, taken = names.HINTS[role], self.columns.chosen.values()
        return [name for name, key in self.keys.items() if hint.search(key) and name not in taken]

    def is_open(self, role: str) -> bool:
        return role not in self.columns and role not in self.columns.unwanted

    def take(self, role: str, candidates: list[str]) -> None:
        if candidates and self.is_open(role):
            self.columns.chosen[role] = candidates[0]

    def choose_thread(self, candidates: list[str]) -> None:
        if "parent" in self.columns:
            self.take("id", [name for name in self.free(names.POST_ID) if self.is_distinct(name)])
        for name in candidates:
            if self.is_open("thread") and name not in self.columns.chosen.values():
                self.take("thread", [name] if self.could_be_thread(name) else [])

    def could_be_thread(self, name: str) -> bool:
        """A link or a topic may be finer than an article, or coarser."""
        if not self.sample(name) or self.is_flag(name):
            return False
        if self.keys[name] not in names.LOOSE_THREAD:
            return True
        spellings = set(self.cells(name)) - {""}
        if titles := len(set(self.columns["title"]) - {""}):
            return self.keys[name] not in names.SECTION and titles / 2 < len(spellings) < titles * 2
        threads = set(map(thread_address, spellings))
        return len(threads) <= max(1, 0.9 * len(self.cells(name))) or threads != spellings

    def choose_text(self, prose: list[str]) -> None:
        sure, comment, general = (
            [name for name in self.free(usual) if self.has_words(name)]
            for usual in (names.SURE_TEXT, names.COMMENT_TEXT, names.ANY_TEXT)
        )
        general += [name for name in prose if self.keys[name] == "post"]
        if sure or comment or "text" in self.columns:
            articles = [name for name in general if self.same_within_threads(name)]
            self.take("article", articles)
            general = [name for name in general if name not in articles]
        if not self.is_open("text"):
            return
        candidates = sure[:1] or comment + general
        if len(candidates) > 1:
            candidates = [name for name in candidates if self.has_spaces(name)] or candidates
        if not candidates:
            candidates = [n for n in self.hinted("text") if self.is_prose(n)]
        if not candidates:
            usual = self.free(names.NAMES["text"])  # which may be empty, or hold only links
            candidates = [n for n in usual if all(map(_ADDRESS.fullmatch, self.sample(n)))][:1]
        if len(candidates) > 1:
            self.columns.rivals = sorted(candidates, key=list(self.keys).index)
        else:
            self.take("text", candidates)

    def choose_time(self) -> None:
        hours = [
            name
            for name in self.free(names.TIME_OF_DAY)
            if all(map(_TIME_OF_DAY.fullmatch, self.cells(name)))
        ]
        if self.is_open("time"):
            usual = [n for n in self.free(names.NAMES["time"]) if n not in hours]
            usual = [name for name in usual if not self.is_flag(name)]
            others = [n for n in self.hinted("time") if self.keys[n] not in names.KNOWN]
            others = [n for n in others if not names.LATER_TIME.search(self.keys[n])]
            readable = [name for name in usual if self.is_time(name)]
            readable = readable or [name for name in others if self.is_time(name)]
            if not hours:
                readable.sort(key=self.is_day)
            self.take("time", readable + usual)
        self.take("article_time", self.free(names.NAMES["article_time"]))
        if "time" in self.columns.chosen:
            self.take("hour", hours)

    def replied_to(self) -> list[str]:
        """Columns such as `gen_id` that could be what the parents refer to, the likeliest first."""
        parents, taken = set(self.columns["parent"]) - {""}, self.columns.chosen.values()
        ids = [n for n, key in self.keys.items() if key.endswith("id") and key not in names.KNOWN]
        ids = [name for name in ids if name not in taken and self.is_distinct(name)]
        return sorted(ids, key=lambda name: -len(parents.intersection(self.cells(name))))

    def looks_unread(self, name: str, role: str) -> bool:
        if role == "text":
            lists = any(len(cell) > 20 and _LIST.fullmatch(cell) for cell in self.sample(name))
            answers = self.keys[name].startswith(("repl", "rispost", *names.COMMENT_LISTS))
            return lists or (answers and self.is_prose(name))
        if not self.is_open(role) or not self.sample(name) or self.is_flag(name):
            return False
        return self.is_time(name) if role == "time" else "count" not in self.keys[name]

    def is_distinct(self, name: str) -> bool:
        filled = list(filter(None, self.cells(name)))
        return len(set(filled)) == len(filled) > 0

    def is_flag(self, name: str) -> bool:
        sample = self.sample(name)
        return bool(sample) and all(cell.lower() in _FLAGS for cell in sample)

    def is_number(self, name: str) -> bool:
        return all(map(_NUMBER.fullmatch, self.sample(name)))

    def has_spaces(self, name: str) -> bool:
        return any(" " in cell for cell in self.sample(name))

    def has_words(self, name: str) -> bool:
        """False of an empty column, true and false, counts, links and lists."""
        return any(
            cell.lower() not in TRUTH and not any(kind.fullmatch(cell) for kind in _NO_WORDS)
            for cell in self.sample(name)
        )

    def is_prose(self, name: str) -> bool:
        sample = self.sample(name)
        wordy = sum(cell.count(" ") > 1 for cell in sample) * 2 > len(sample)
        hints = (names.HINTS[role].search(self.keys[name]) for role in ("author", "time"))
        known = self.keys[name] in names.KNOWN and self.keys[name] not in names.NAMES["text"]
        return wordy and self.has_words(name) and not known and not any(hints)

    def is_time(self, name: str) -> bool:
        sample = self.sample(name)[:20]
        return sum(_time(cell) is not None for cell in sample) * 2 > len(sample)

    def is_day(self, name: str) -> bool:
        times = filter(None, map(_time, self.sample(name)[:20]))
        return not any(time.hour or time.minute for time in times)

    def same_within_threads(self, name: str) -> bool:
        threads = self.columns["thread" if "thread" in self.columns else "title"]
        pairs = [pair for pair in zip(threads, self.cells(name), strict=True) if all(pair)]
        return len(set(pairs)) == len(dict(pairs)) < len(pairs)


def _time(cell: str) -> datetime | None:
    for clock in (Clock("dmy"), Clock("mdy")):
        with suppress(BynameError):
            return clock.read(cell)
    return None
