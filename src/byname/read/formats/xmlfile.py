"""An XML file as a stream of records, without ever expanding or fetching an entity."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from html.entities import html5
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from byname.errors import BynameError
from byname.read import limits
from byname.read.formats.jsonl import Records
from byname.read.formats.source import Source, error_at

_RECORD_TAGS = {"rss": ("item",), "disqus": ("thread", "post")}  # by the document's own tag
_CHUNK = 1 << 20
# XML forbids these, but WordPress exports whatever commenters pasted.
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))


def xml_records(source: Source) -> Records:
    """Yields the records of a WordPress or Disqus export, each as `{"rss/item": content}`.

    Tags keep their prefixes as written, so one that is not declared does no harm. Raises
    BynameError if it is not valid XML in the encoding that it declares.
    """
    collector = _Collector(_RECORD_TAGS)
    try:
        for chunk in _chunks(source):
            collector.parser.Parse(chunk, False)
            yield from collector.records
            collector.records.clear()
        collector.parser.Parse(b"", True)
    except expat.ExpatError as error:
        problem = f"not valid XML ({expat.ErrorString(error.code)})"
        if "invalid token" in problem:
            problem += "; if it is not UTF-8, give --encoding"
        raise error_at(source.name, error.lineno, problem) from None
    except (LookupError, ValueError):
        raise BynameError("its encoding cannot be read as declared; give --encoding") from None
    yield from collector.records


def _content(element: Element) -> Any:
    """An element's text, or else its attributes and children; a repeated tag gives a list."""
    if not len(element):
        return (element.text or "").strip() or dict(element.attrib) or ""
    if (element.text or "").strip() or element[0].tag in ("p", "div"):  # HTML left unescaped
        return "".join(element.itertext()).strip()
    children = defaultdict[str, list[Any]](list)
    for child in element:
        children[child.tag].append(_content(child))
    return element.attrib | {tag: some if some[1:] else some[0] for tag, some in children.items()}


def _chunks(source: Source) -> Iterator[bytes | str]:
    if source.encoding:
        lines = source.lines()
        yield next(filter(str.strip, lines), "").lstrip()
        yield from (line.translate(dict.fromkeys(_CONTROLS)) for line in lines)
        return
    wide = b"\0" in source.start[:4]  # UTF-16, whose bytes are not characters
    chunk = source.stream.read(_CHUNK).lstrip()
    while chunk:
        yield chunk if wide else chunk.translate(None, _CONTROLS)
        chunk = source.stream.read(_CHUNK)


class _Collector:
    def __init__(self, tags: Mapping[str, tuple[str, ...]]) -> None:
        self.tags, self.root = tags, ""
        self.records: list[tuple[int, dict[str, Any]]] = []
        self.builder: TreeBuilder | None = None
        self.depth = self.record_depth = self.line = 0
        self.parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.UseForeignDTD(True)  # makes `&nbsp;` a skipped entity instead of an error
        parser.SkippedEntityHandler = lambda name, _: self.text(html5.get(f"{name};", f"&{name};"))
        parser.StartDoctypeDeclHandler = self.doctype
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler = self.text

    def doctype(self, name: str, system: str | None, public: str | None, declares: bool) -> None:
        if declares:
            raise BynameError(
                "it declares XML entities, which exports never do; remove its DOCTYPE"
            )

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.root = self.root or tag
        if self.root not in self.tags:
            raise BynameError(f"this XML starts with <{tag:.40}>: no WordPress or Disqus export")
        self.depth += 1
        limits.check(self.depth, limits.XML_DEPTH, "levels of XML")
        if not self.builder and tag in self.tags[self.root]:
            self.builder, self.record_depth = TreeBuilder(), self.depth
            self.line = self.parser.CurrentLineNumber
        if self.builder:
            self.builder.start(tag, attributes)

    def text(self, text: str) -> None:
        if self.builder:
            self.builder.data(text)

    def end(self, tag: str) -> None:
        if self.builder:
            element = self.builder.end(tag)
            if self.depth == self.record_depth:
                self.records.append((self.line, {f"{self.root}/{tag}": _content(element)}))
                self.builder = None
        self.depth -= 1
