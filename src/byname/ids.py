"""Entity ids are made and parsed here alone.

| Id | Is |
|---|---|
| `Q9671` | A Wikidata item |
| `nl:Ajax` | A Wikipedia page without a known item |
| `local:Jan de Vries` | An entity without a page |
| `local:Jan de Vries~3f9a1c` | One of several such entities that share a name |
"""

import hashlib
import re

PIVOT = "en"  # the edition whose titles identify pages across bases, and the default one

_LOCAL = "local:"
_NAMESAKE = "~"
_QID = re.compile(r"Q[1-9]\d*")
_PAGE = re.compile(r"([a-z]{2,3}(?:-[a-z]+)*|simple):(?!//)(\S.*)")
_SITE = r"(?:https?://)?(?:www\.)?"
_WIKIPEDIA = re.compile(
    _SITE + r"([a-z-]+)(?:\.m)?\.wikipedia\.org/(?:wiki/([^#?]+)|w/index\.php\?title=([^#&]+)).*",
    re.IGNORECASE,
)
_WIKIDATA = re.compile(
    _SITE + r"(?:m\.)?wikidata\.org/(?:wiki|entity)/(?:Special:\w+/)?(Q\d+)(?:[#?/.].*)?",
    re.IGNORECASE,
)


def local_id(name: str) -> str:
    """Returns the id of the entity that has this name and no page."""
    return _LOCAL + " ".join(name.split())


def namesake_id(name: str, suffix: str) -> str:
    """Returns the id of one of several entities without a page that share `name`."""
    return f"{local_id(name)}{_NAMESAKE}{suffix}"


def opaque_suffix(seed: str, length: int = 6) -> str:
    """Returns `length` hexadecimal digits that depend on `seed` and show nothing of it."""
    return hashlib.sha256(seed.encode(errors="backslashreplace")).hexdigest()[:length]


def page_id(wiki: str, title: str) -> str:
    """Returns the id of a page in the Wikipedia edition `wiki`, for use where it has no QID."""
    return f"{wiki}:{title}"


def is_local(entity_id: str) -> bool:
    """Returns whether the id is that of an entity without a page."""
    return entity_id.startswith(_LOCAL)


def is_qid(entity_id: str) -> bool:
    """Returns whether the id is that of a Wikidata item."""
    return _QID.fullmatch(entity_id) is not None


def local_name(entity_id: str) -> str | None:
    """Returns the name in a local id, without a namesake's suffix; None for any other id."""
    return without_suffix(entity_id).removeprefix(_LOCAL).strip() if is_local(entity_id) else None


def suffix_of(entity_id: str) -> str | None:
    """Returns what sets a namesake's id apart; None if the id has no suffix."""
    _, mark, suffix = entity_id.rpartition(_NAMESAKE)
    return suffix if mark and suffix and " " not in suffix and is_local(entity_id) else None


def without_suffix(entity_id: str) -> str:
    """Returns the id without a namesake's suffix."""
    return entity_id.rpartition(_NAMESAKE)[0] if suffix_of(entity_id) else entity_id


def parse_page(entity_id: str) -> tuple[str, str] | None:
    """Returns the edition and the title in an id such as `nl:Ajax`; None for any other id."""
    match = _PAGE.fullmatch(entity_id)
    return (match[1], match[2]) if match else None


def from_address(address: str) -> str | None:
    """Returns the id for a Wikipedia or Wikidata address, with or without `https://`, or None."""
    from urllib.parse import unquote

    if match := _WIKIDATA.fullmatch(address):
        return match[1].upper()
    if match := _WIKIPEDIA.fullmatch(address):
        return page_id(match[1].lower(), unquote(match[2] or match[3]).replace("_", " "))
    return None
