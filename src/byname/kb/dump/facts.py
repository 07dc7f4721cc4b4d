"""What the XML lacks: QIDs and language links, from SQL dumps or from Wikidata's JSON dump."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from byname.kb.dump.files import DamagedDump, read_blocks
from byname.kb.dump.sql import read_rows, unquoted
from byname.kb.progress import Advance
from byname.text import languages

SQL_TABLES = ("page_props", "langlinks")

_PROPERTIES = {
    "'wikibase_item'": "qid", "'disambiguation'": "listing", "'wikibase-shortdesc'": "description",
}  # fmt: skip
_HUMAN, _DISAMBIGUATION = 5, 4167410


class Fact(NamedTuple):
    """Something about the page with this id or, from Wikidata, this title.

    `kind` is qid, listing, description, type, alias, or `lang:` and a language.
    """

    id: int | None
    title: str | None
    kind: str
    value: str


def sql_facts(path: Path, table: str, advance: Advance) -> Iterator[Fact]:
    """Yields the facts in a `page_props` or `langlinks` dump. Raises DamagedDump for a bad one."""
    if table == "page_props":
        columns, kinds = ("pp_page", "pp_propname", "pp_value"), _PROPERTIES
    else:
        columns = ("ll_from", "ll_lang", "ll_title")
        kinds = {f"'{lang}'": f"lang:{lang}" for lang in languages()}
    for page, key, literal in read_rows(path, columns, advance):
        if kind := kinds.get(key):
            if not re.fullmatch("[0-9]{1,18}", page):
                raise DamagedDump(path, f"{page[:40]!r} is no page id")
            value = unquoted(literal)
            if table == "langlinks" and (not value or "#" in value):
                continue  # a section of a page is not the same thing
            if kind != "description":
                value = value.upper() if kind == "qid" else value.replace("_", " ")
            yield Fact(int(page), None, kind, value)


def wikidata_facts(path: Path, lang: str, advance: Advance) -> Iterator[Fact]:
    """Yields the facts about the items that have a page in `lang`, from a Wikidata dump.

    Raises DamagedDump if it is cut short or a line is no item.
    """
    site, first, last = f'"{_site(lang)}"'.encode(), b"", b""
    for block in read_blocks(path, b"\n", 4 << 20, advance):
        for last in filter(None, map(bytes.strip, block.split(b"\n"))):
            first = first or last
            if site in last:
                try:
                    yield from _item_facts(json.loads(last.rstrip(b",")), lang)
                except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
                    raise DamagedDump(path, "a line is no Wikidata item") from error
    if not last.endswith(b"]" if first == b"[" else (b"}", b"},")):
        raise DamagedDump(path, "it ends in the middle of its items")


def _site(lang: str) -> str:
    return f"{lang.replace('-', '_')}wiki"


def _item_facts(item: Any, lang: str) -> Iterator[Fact]:
    """Old dumps write an empty object as `[]`, hence each `or {}`."""
    sitelinks = item.get("sitelinks") or {}
    if _site(lang) not in sitelinks:
        return
    facts = [("qid", item["id"])]
    facts += [
        (f"lang:{to}", sitelinks[_site(to)]["title"])
        for to in languages()
        if _site(to) in sitelinks
    ]
    facts += [("alias", alias["value"]) for alias in (item.get("aliases") or {}).get(lang, [])]
    if description := (item.get("descriptions") or {}).get(lang):
        facts.append(("description", description["value"]))
    classes = {
        claim["mainsnak"].get("datavalue", {}).get("value", {}).get("numeric-id")
        for claim in (item.get("claims") or {}).get("P31", [])
    }
    if _HUMAN in classes:
        facts.append(("type", "PER"))
    if _DISAMBIGUATION in classes:
        facts.append(("listing", ""))
    title = str(sitelinks[_site(lang)]["title"])
    yield from (Fact(None, title, kind, str(value)) for kind, value in facts)
