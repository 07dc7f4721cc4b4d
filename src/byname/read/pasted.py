"""A discussion as people copy it from a web page, split into its article and comments.

The split is a proposal for the user to correct. Bylines become authors, and times and the labels
of buttons are dropped, so that none of them counts as a name.
"""

import re
import tomllib
from contextlib import suppress
from functools import cache
from itertools import dropwhile, groupby
from pathlib import Path
from typing import Literal, NamedTuple

from byname.errors import BynameError
from byname.read import limits
from byname.read.fields.times import Clock

_SHORT = 90  # characters, past which a line is text
_SIGNS = " \t·•|,:–—-"
_LABELLED = re.compile(r"([^:]{1,40}):\s+(\S.*)")
_HANDLE = re.compile(r"(?:@|/?u/)[\w.-]+")
_DATE_START = re.compile(r"(?<![\w:./-])(?=\d|\w{2,9}\.?,? \d)")


class Pasted(NamedTuple):
    """An article or a comment."""

    author: str | None
    text: str


class _Line(NamedTuple):
    kind: Literal["blank", "button", "time", "byline", "text"]
    text: str
    name: str = ""  # the author that it gives, or for text the name that it could be


class _Patterns(NamedTuple):
    button: re.Pattern[str]
    relative: re.Pattern[str]
    says: re.Pattern[str]
    on: re.Pattern[str]
    by: re.Pattern[str]


def split_pasted(article: str, comments: str) -> list[Pasted]:
    """Returns the article, which may be empty, and then each comment.

    What stands before the first byline is the article, if only one of the two was given.
    Raises BynameError for text past the limit for one post.
    """
    limits.check_post(article)
    limits.check_post(comments)
    lines = _lines(comments if comments.strip() else article)
    starts = _bylines(lines)
    if not comments.strip() and len(starts) < 2:
        return [_article(article)]
    if not starts:
        return [_article(article), *_without_bylines(lines)]
    ends = [*list(starts)[1:], len(lines)]
    posts = [
        Pasted(name, _text(lines[start + 1 : end]))
        for (start, name), end in zip(starts.items(), ends, strict=True)
    ]
    opening = _text(lines[: min(starts)])
    if article.strip() and comments.strip():
        posts.insert(0, Pasted(None, opening))
    else:
        article = opening
    return [_article(article), *(post for post in posts if post.text)]


def _article(text: str) -> Pasted:
    lines, author = _lines(text), None
    for at in [at for at, line in enumerate(lines) if line.kind != "blank"][1:5]:
        if (by := _patterns().by.fullmatch(lines[at].name or lines[at].text)) and not author:
            author, lines[at] = by[1], _Line("button", "")
    return Pasted(author, _text(lines))


def _bylines(lines: list[_Line]) -> dict[int, str]:
    """The lines that start a comment, with its author. The name may stand above the time."""
    starts, trailing = dict[int, str](), 0
    filled = [at for at, line in enumerate(lines) if line.kind not in ("blank", "button")]
    for before, at, after in zip([None, *filled], filled, [*filled[1:], None], strict=False):
        line = lines[at]
        if line.kind == "byline" and not _patterns().by.fullmatch(line.name):
            starts[at] = line.name
        elif line.kind == "time" and before is not None and before not in starts:
            follows = next((x.kind for x in lines[at + 1 : at + 4] if x.kind != "blank"), None)
            name = lines[before].name if lines[before].kind == "text" else ""
            if name and not _patterns().by.fullmatch(name) and after is not None:
                starts[before] = name
            trailing += not name or follows != "text"
    return starts if len(starts) > trailing else {}


def _without_bylines(lines: list[_Line]) -> list[Pasted]:
    """Comments end at buttons or times, or else at blank lines, or else at each line."""
    texts = [line.text.strip() for line in lines if line.kind in ("text", "byline")]
    labelled = [m for text in texts if (m := _LABELLED.fullmatch(text)) and _is_name(m[1])]
    ends = {"button", "time"}
    blocks = _blocks(lines, ends)
    if len(blocks) < 2:
        blocks = _blocks(lines, {*ends, "blank"})
    if len(labelled) > 1 and len(labelled) * 2 > len(texts):
        return _labelled(texts)
    named = [bool(block[0].name and _text(block[1:])) for block in blocks]
    if len(blocks) == 1 and not any(line.kind in ends for line in lines):
        return [Pasted(None, text) for text in texts]
    return [
        Pasted(block[0].name, _text(block[1:]))
        if has_name and sum(named) * 2 > len(named)
        else Pasted(None, _text(block))
        for block, has_name in zip(blocks, named, strict=True)
    ]


def _labelled(texts: list[str]) -> list[Pasted]:
    """Comments in the form "Anna: text"; a line without a name continues the one above."""
    posts = list[tuple[str | None, list[str]]]()
    for text in texts:
        if (found := _LABELLED.fullmatch(text)) and _is_name(found[1]):
            posts.append((found[1], [found[2]]))
        elif posts:
            posts[-1][1].append(text)
        else:
            posts.append((None, [text]))
    return [Pasted(author, "\n".join(parts)) for author, parts in posts]


def _blocks(lines: list[_Line], ends: set[str]) -> list[list[_Line]]:
    runs = (list(run) for ended, run in groupby(lines, lambda x: x.kind in ends) if not ended)
    blocks = (list(dropwhile(lambda line: line.kind == "blank", run)) for run in runs)
    return [block for block in blocks if block]


def _text(lines: list[_Line]) -> str:
    kept = (line.text for line in lines if line.kind not in ("button", "time"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()


def _lines(text: str) -> list[_Line]:
    return [_line(line.rstrip()) for line in text.splitlines()]


def _line(text: str) -> _Line:
    words, patterns = " ".join(text.split()), _patterns()
    if not words or len(words) > _SHORT:
        return _Line("text" if words else "blank", text)
    if patterns.button.fullmatch(words):
        return _Line("button", text)
    if (before := _before_time(words)) is not None:
        name = patterns.says.sub("", patterns.on.sub("", before).strip(_SIGNS)).strip(_SIGNS)
        if not name:
            return _Line("time", text)
        apart = before.rstrip()[-1] in "·•|–—-" or not name.split()[-1].islower() or " " not in name
        if _is_name(name) and apart:
            return _Line("byline", text, name)
    name = patterns.says.sub("", words)
    if (name != words and words.endswith(":") and _is_name(name)) or _HANDLE.fullmatch(words):
        return _Line("byline", text, name)
    return _Line("text", text, words if _is_name(words) else "")


def _before_time(words: str) -> str | None:
    """What stands before the time that a line ends in; None if it ends in none."""
    if relative := _patterns().relative.search(words):
        return words[: relative.start()]
    words = _patterns().says.sub("", words).strip(_SIGNS)
    for start in _DATE_START.finditer(words) if words[-1:] not in ".!?" else ():
        for clock in (Clock("dmy"), Clock("mdy")):
            with suppress(BynameError):
                if not (date := words[start.start() :]).isdigit() and clock.read(date):
                    return words[: start.start()]
    return None


def _is_name(words: str) -> bool:
    """A handle, or a few words of which the first and the last have capitals."""
    parts = words.split()
    if not 0 < len(parts) <= 5 or not re.fullmatch(r"[\w@][\w@/.' ’-]*(?<![a-z]{2}\.)", words):
        return False
    return len(parts) < 3 or not (parts[0].islower() or parts[-1].islower())


@cache
def _patterns() -> _Patterns:
    data = tomllib.loads(Path(__file__).with_name("pasted.toml").read_text(encoding="utf-8"))

    def any_of(key: str) -> str:
        lists = (words[key] for words in data.values())
        return f"(?:{'|'.join(x if isinstance(x, str) else '|'.join(x) for x in lists)})"

    count, gap, hour = r"\d[\d.,]*+[kK]?", r"[\s·•|()]", r"\d\d?[:.]\d\d(?: ?[ap]m)?"
    amount = rf"(?:\d{{1,3}} ?|(?:an?|een|un[ao']?) ?(?=\w+ {any_of('ago')}))"
    ago = rf"{amount}{any_of('units')}\.?(?: {any_of('ago')})?"
    moment = rf"{any_of('moments')}(?:,? (?:{any_of('on')} )?{hour})?"
    buttons = rf"(?:{gap}*+(?:{count}|{any_of('buttons')}(?!\w))){{0,8}}{gap}*+"
    return _Patterns(
        button=re.compile(buttons, re.IGNORECASE),
        relative=re.compile(
            rf"(?:(?:\d+ points? )?(?<!\w){ago}|(?:^|(?<=[·•|-] )){moment}"
            rf"|(?<!\w){any_of('moments')},? (?:{any_of('on')} )?{hour}){buttons}$",
            re.IGNORECASE,
        ),
        says=re.compile(rf" {any_of('says')}:?$"),
        on=re.compile(rf"(?:^| ){any_of('on')} ?$"),
        by=re.compile(
            rf"(?i:{any_of('by')}):? ([A-Z][\w.'’-]*(?: [\w.'’-]+){{0,4}} [A-Z][\w'’-]+)"
        ),
    )
