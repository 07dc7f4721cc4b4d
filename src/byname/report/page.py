"""A page with its scripts and styles inside, and a policy that lets nothing else run or load."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

WEB = Path(__file__).parent / "web"
_SHEETS = ("theme", "layout", "tables", "charts", "posts", "paper")
STYLES = tuple(WEB / f"{name}.css" for name in _SHEETS)

_IMPORT = re.compile(r'^import\b[^;]*"([^"]+)";\n', re.MULTILINE)
_ICON = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E"
    "%3Crect y='3' width='16' height='10' rx='3' fill='%233563d8'/%3E%3C/svg%3E"
)
_OPENING = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="byname">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · byname</title>
<link rel="icon" href="{icon}">
<style>{style}</style>
<script type="module">{script}</script>
</head>
<body>
<div id="app"><p class="empty">Opening… This page needs JavaScript.</p></div>
"""
CLOSING = "</body>\n</html>\n"


def opening(title: str, entry: Path, styles: Sequence[Path] = STYLES, *, live: bool = False) -> str:
    """Returns a page's HTML up to its data, with the script `entry` and its imports inside.

    Only a `live` page may send requests to its server.
    """
    script = "\n".join(_modules(entry, set()))
    style = "\n".join(path.read_text(encoding="utf-8") for path in styles)
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    ) + ("; connect-src 'self'" if live else "")
    return _OPENING.format(
        policy=policy, title=escape(title), icon=_ICON, style=style, script=script
    )


def _modules(path: Path, seen: set[Path]) -> Iterator[str]:
    """A module after those that it imports. They share one scope, so their names must differ."""
    seen.add(path)
    source = path.read_text(encoding="utf-8")
    for name in _IMPORT.findall(source):
        if (imported := (path.parent / name).resolve()) not in seen:
            yield from _modules(imported, seen)
    yield _IMPORT.sub("", source)


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
