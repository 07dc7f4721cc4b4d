"""HTML to text, keeping track of block quotes.

Comments are seldom well-formed HTML, and what looks like a tag may be text (`<3`, `<Rutte>`), so
this scans for tags in one pass instead of parsing a tree.
"""

import html
import re
from html.entities import html5

from byname.read.quotes import Offsets, joined

_PARAGRAPHS = "p blockquote pre h1 h2 h3 h4 h5 h6 ul ol dl table figure section article hr"
_LINES = "div li dt dd tr figcaption center header footer"
_INLINE = (
    "a abbr acronym b big body cite code del em font head html i ins kbd mark q s samp small "
    "span spoiler strike strong sub sup tbody td th thead tt u var wbr br"
)
_LINE_ENDS = (
    dict.fromkeys(_INLINE.split(), 0)
    | dict.fromkeys(_LINES.split(), 1)
    | dict.fromkeys(_PARAGRAPHS.split(), 2)
)
_TAG = re.compile(
    r"<!--|<(/?)([a-z][a-z0-9]*+(?::[a-z]++)?)(\s[^<>=]*+=[^<>]*+|\s*+/?)>", re.IGNORECASE
)
_LAYOUT_TAG = re.compile(
    r"<(?:br\s*+/?>|/p>|p>|/div>|/blockquote>|/em>|/strong>|a\s[^<>]{0,200}?href=)", re.IGNORECASE
)
_ENTITY = re.compile(r"&(?:[a-zA-Z][a-zA-Z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_BLANK_LINES = re.compile(r"\n\n\n+")
_HIDDEN_UNTIL = {
    "<!--": re.compile("-->"),
    "script": re.compile(r"</script\s*>", re.IGNORECASE),
    "style": re.compile(r"</style\s*>", re.IGNORECASE),
}


class Quoting(str):
    """Text from HTML that had block quotes; `quotes` has their offsets."""

    quotes: tuple[Offsets, ...]


def unescape(text: str) -> str:
    """Returns the text with `&amp;` and the like replaced.

    The semicolon is required, which spares `?a=1&copy=2`.
    """
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    name = entity[0][1:]
    return html.unescape(entity[0]) if name[0] == "#" else html5.get(name, entity[0])


def from_cell(cell: str) -> str:
    """Returns a cell's text, read as HTML only if it has the tags that comment systems write.

    Tags that do not format text, such as <script>, were typed by the commenter and stay.
    """
    if "<" in cell and _LAYOUT_TAG.search(cell):
        return from_html(cell, formatting_only=True)
    return unescape(cell)


def from_html(markup: str, *, formatting_only: bool = False) -> str:
    """Returns the text of some HTML, as a `Quoting` if it has block quotes."""
    page = _Page()
    markup = markup.replace("\r\n", "\n")
    hidden_until = {} if formatting_only else dict(_HIDDEN_UNTIL)
    written = at = 0
    while tag := _TAG.search(markup, at):
        at, name = tag.end(), (tag[2] or tag[0]).lower()
        surely_a_tag = bool(tag[1] or (tag[3] or "").strip())
        if name in hidden_until and not tag[1]:
            if not (closing := hidden_until[name].search(markup, at)):
                del hidden_until[name]  # never closed, so do not search again
                continue
            at = closing.end()
        elif name not in _LINE_ENDS and (formatting_only or not surely_a_tag):
            continue
        page.write(unescape(markup[written : tag.start()]))
        page.tag(name, closing=bool(tag[1]))
        written = at
    page.write(unescape(markup[written:]))
    return page.finished()


class _Page:
    """Text under construction. White space waits in `gap` until more text follows."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.quotes: list[Offsets] = []
        self.size, self.gap, self.depth = 0, "", 0
        self.quote_start: int | None = None

    def tag(self, name: str, *, closing: bool) -> None:
        if name == "br":
            self._widen("\n" * (self.gap.count("\n") + 1))
        else:
            self._widen(" " if name in ("td", "th", "img") else "\n" * _LINE_ENDS.get(name, 0))
        if name == "blockquote":
            self.depth = max(0, self.depth + (-1 if closing else 1))
            if not self.depth:
                self._end_quote()

    def write(self, text: str) -> None:
        words = "\n".join(" ".join(line.split()) for line in text.strip().split("\n"))
        words = _BLANK_LINES.sub("\n\n", words)
        self._widen(text[: len(text) - len(text.lstrip())])
        if not words:
            return
        gap = self.gap if self.parts else ""
        if self.depth and self.quote_start is None:
            self.quote_start = self.size + len(gap)
        self.parts += gap, words
        self.size += len(gap) + len(words)
        self.gap = ""
        self._widen(text[len(text.rstrip()) :])

    def finished(self) -> str:
        self._end_quote()
        if not self.quotes:
            return "".join(self.parts)
        text = Quoting("".join(self.parts))
        text.quotes = joined(self.quotes)
        return text

    def _widen(self, space: str) -> None:
        if space:
            self.gap = "\n" * min(2, max(space.count("\n"), self.gap.count("\n"))) or " "

    def _end_quote(self) -> None:
        if self.quote_start is not None:
            self.quotes.append((self.quote_start, self.size))
        self.quote_start = None
