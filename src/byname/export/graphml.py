"""Who is named with whom, as GraphML for Gephi, Cytoscape, igraph and NetworkX."""

from collections.abc import Iterator
from typing import BinaryIO

import polars as pl

_NODE = (
    "label",
    "name",
    "type",
    "title",
    "wiki",
    "qid",
    "mentions",
    "comments",
    "authors",
    "share",
)
_EDGE = ("weight", "articles", "comments", "threads", "lift", "npmi")
_ESCAPES = {
    "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;",
    "\t": "&#9;", "\n": "&#10;", "\r": "&#13;",
}  # fmt: skip
_NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"
_SLICE = 20_000  # rows


def write_graphml(entities: pl.DataFrame, pairs: pl.DataFrame, file: BinaryIO) -> None:
    """Writes the tables as nodes and edges. An edge weighs its `weight`, or else its `posts`."""
    file.writelines(f"{part}\n".encode() for part in _parts(entities, pairs))


def _parts(nodes: pl.DataFrame, pairs: pl.DataFrame) -> Iterator[str]:
    edges = pairs if "weight" in pairs else pairs.rename({"posts": "weight"})
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for tag, frame, columns in (("node", nodes, _NODE), ("edge", edges, _EDGE)):
        for name in columns:
            kind = {"Int64": "int", "Float64": "double"}.get(str(frame.schema[name]), "string")
            yield f'<key id="{_key(tag, name)}" for="{tag}" attr.name="{name}" attr.type="{kind}"/>'
    yield '<graph edgedefault="undirected">'
    yield from _elements("node", nodes, {"id": "entity"}, _NODE)
    yield from _elements("edge", edges, {"source": "entity_a", "target": "entity_b"}, _EDGE)
    yield "</graph>\n</graphml>"


def _elements(
    tag: str, frame: pl.DataFrame, attributes: dict[str, str], data: tuple[str, ...]
) -> Iterator[str]:
    """One element a row. A network has too many edges to build each as an XML object."""
    element = pl.concat_str(
        pl.lit(f"<{tag}"),
        *(pl.format(f' {name}="{{}}"', _escaped(column)) for name, column in attributes.items()),
        pl.lit(">"),
        *(pl.format(f'<data key="{_key(tag, name)}">{{}}</data>', _escaped(name)) for name in data),
        pl.lit(f"</{tag}>"),
        ignore_nulls=True,
    )
    for part in frame.iter_slices(_SLICE):
        yield part.select(element.str.join("\n")).item()


def _key(tag: str, name: str) -> str:
    """Gephi knows a label and a weight by the key's id; other ids must be unique."""
    return name if name in ("label", "weight") else f"{tag}_{name}"


def _escaped(column: str) -> pl.Expr:
    return (
        pl.col(column)
        .cast(pl.String)
        .str.replace_all(_NOT_XML, "\ufffd")
        .str.replace_many(_ESCAPES)
    )
