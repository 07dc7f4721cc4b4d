"""Reads a labeller's compact answers to a sheet, and finds each name's offsets.

A line is `12: Rutte=P:Mark Rutte | vvd=O:en:VVD | Rutte | Tessa=P:#1 | Zorbix=O:~`: the comment's
number and its names in order. `~Name` has no page, `#1` is a private person, a bare surface repeats
its last meaning, and `May@2` is the second occurrence.
"""

import re
from typing import Any

from byname.model import TYPES

Label = dict[str, Any]
_TYPES = {name[0]: name for name in TYPES}
_ITEM = re.compile(r"(.+?)(?:@(\d))?(?:=([POLM])(?::(.*))?)?")
_NO_NAME = re.compile(r"https?://\S+|www\.\S+|@\w+")


def read_answers(answers: str, texts: list[str], lang: str) -> tuple[list[list[Label]], list[str]]:
    """Each comment's labels, and a message for each name that could not be placed."""
    labels: list[list[Label]] = [[] for _ in texts]
    meanings: dict[str, Label] = {}
    problems = []
    for number, items in re.findall(r"(?m)^(\d+): *(.+)$", answers):
        for item in filter(None, (_ITEM.fullmatch(item.strip()) for item in items.split(" | "))):
            surface, nth, kind, title = item.groups()
            if kind:
                meaning = _meaning((title or surface).strip(), surface, lang)
                meanings[surface.casefold()] = {"type": _TYPES[kind], **meaning}
            at = int(number) - 1
            span = (
                _place(texts[at], surface, labels[at], int(nth or 0)) if at < len(texts) else None
            )
            if not span:
                problems.append(f"{number}: {surface!r} is not in that comment (again)")
            elif surface.casefold() not in meanings:
                problems.append(f"{number}: {surface!r} has no meaning yet")
            else:
                labels[at].append(
                    {"start": span[0], "end": span[1], **meanings[surface.casefold()]}
                )
    return [sorted(found, key=lambda label: label["start"]) for found in labels], problems


def _meaning(title: str, surface: str, lang: str) -> Label:
    if private := re.fullmatch(r"~?#(\d+)", title):
        return {"person": int(private[1])}
    if title.startswith("~"):
        return {"name": title[1:] or surface}
    page = re.fullmatch(r"(?:(en|nl|it):)?(.+)", title)
    assert page
    return {"title": page[2], "wiki": page[1] or lang}


def _place(text: str, surface: str, placed: list[Label], nth: int) -> tuple[int, int] | None:
    """The next free occurrence: a whole word as typed if there is one, else any."""
    taken = [(label["start"], label["end"]) for label in placed]
    after = taken[-1][1] if taken else 0
    taken += [match.span() for match in _NO_NAME.finditer(text)]
    plain = re.sub(r"\\ |'|’", lambda m: r"\s+" if m[0] == "\\ " else "['’]", re.escape(surface))
    whole = rf"(?<![^\W_]){plain}(?![^\W_])"
    for pattern in (whole, plain, f"(?i){whole}", f"(?i){plain}"):
        spans = [match.span() for match in re.finditer(pattern, text)][max(nth - 1, 0) :]
        free = [(a, b) for a, b in spans if all(b <= c or d <= a for c, d in taken)]
        if free and (pattern == whole or len(surface) > 2):
            return min(free, key=lambda span: span[0] < after)
    return None
