"""MediaWiki's XML export, cut into blocks of whole pages that can be parsed side by side."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import polars as pl
from lxml import etree

from byname.errors import BynameError
from byname.kb.dump.files import DamagedDump, read_blocks
from byname.kb.progress import Advance
from byname.kb.wikitext.site import Site

BLOCK = 8 << 20
COLUMNS = {
    "id": pl.Int64, "title": pl.String, "redirect": pl.String, "time": pl.String, "text": pl.String,
}  # fmt: skip

_END = b"</mediawiki>"


def read_site(path: Path) -> Site:
    """Returns the wiki's language and namespaces, from the dump's header.

    Raises BynameError if it is no MediaWiki dump.
    """
    with closing(read_blocks(path, b"</page>", 1 << 16, lambda _: None)) as blocks:
        header = next(blocks).partition(b"<page>")[0].partition(_END)[0]
    if b"<mediawiki" not in header:
        raise BynameError(f"{path} is XML, but no MediaWiki dump")
    root = _parse(header + _END, path)
    database = root.findtext("{*}siteinfo/{*}dbname", "")
    # The database's name is the edition's: "simplewiki" declares its language as "en".
    edition = re.fullmatch(r"([a-z]{2,3}(?:_[a-z]+)*|simple)wiki", database)
    declared = root.get("{http://www.w3.org/XML/1998/namespace}lang", "")
    on_wikipedia = ".wikipedia.org" in root.findtext("{*}siteinfo/{*}base", "")
    lang = edition[1].replace("_", "-") if edition and (on_wikipedia or not declared) else declared
    namespaces = {
        int(key): namespace.text or ""
        for namespace in root.iter("{*}namespace")
        if re.fullmatch(r"-?[0-9]{1,9}", key := namespace.get("key", ""))
    }
    capitalises = root.findtext("{*}siteinfo/{*}case") != "case-sensitive"
    return Site(lang, namespaces, database, capitalises)


def page_blocks(path: Path, advance: Advance) -> Iterator[bytes]:
    """Yields runs of whole `<page>` elements. Raises DamagedDump if the dump is cut short."""
    block = b""
    for position, block in enumerate(read_blocks(path, b"</page>", BLOCK, advance)):
        if block.endswith(b"</page>"):
            yield block[max(0, block.find(b"<page>")) :] if position == 0 else block
    if _END not in block or b"<page>" in block:
        raise DamagedDump(path, "it ends before </mediawiki>")


def parse_pages(block: bytes, path: Path) -> pl.DataFrame:
    """Returns a block's pages of the main namespace, each in its last revision.

    Raises DamagedDump, naming `path`, if a page cannot be read.
    """
    rows = []
    for page in _parse(b"<pages>%b</pages>" % block, path).iterchildren("page"):
        fields = {child.tag: child for child in page}
        try:
            if int(fields["ns"].text) != 0 or "revision" not in fields:
                continue
            page_id, title = int(fields["id"].text), fields["title"].text.strip()
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise DamagedDump(path, "a page lacks its title, namespace or id") from error
        revision = {
            child.tag: child.text for child in fields["revision"].iterchildren("timestamp", "text")
        }
        redirect = fields["redirect"].get("title", "") if "redirect" in fields else None
        rows.append(
            (
                page_id % (1 << 62),
                title,
                redirect,
                revision.get("timestamp"),
                revision.get("text") or "",
            )
        )
    return pl.DataFrame(list(zip(*rows, strict=True)), schema=COLUMNS, orient="col")


def _parse(document: bytes, path: Path) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, remove_blank_text=True, encoding="utf-8")
    try:
        return etree.fromstring(document, parser)
    except etree.XMLSyntaxError as error:
        raise DamagedDump(path, str(error.msg).partition(", line")[0]) from error
