"""The manual is complete, and its examples do what it shows.

A page's `sh` and `python` blocks run in order, in one folder and on a terminal. An `output` block
holds lines that the example before it must print, with `...` for what varies. `console` blocks need
a network, a server or the reader's own files, and do not run.
"""

import contextlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from byname.cli import app

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*/*.md"))]
}
GUIDE = [page for page in PAGES if page.startswith("docs/guide/")]


def commands(command, name="byname"):
    yield name, command
    for child in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from commands(command.get_command(None, child), f"{name} {child}")


def test_every_command_and_option_is_documented():
    manual = "\n".join(text for page, text in PAGES.items() if page != "CHANGELOG.md")
    wanted = set()
    for name, command in commands(typer.main.get_command(app)):
        wanted.add(name)
        wanted.update(flag for p in command.params for flag in p.opts if flag.startswith("--"))
    assert len(wanted) > 50
    assert {word for word in wanted if not re.search(rf"{word}(?![\w-])", manual)} == set()


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", PAGES[page]):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_index_lists_every_page():
    index = ROOT / "docs" / "guide" / "README.md"
    links = re.findall(r"]\(([^)#]+)", index.read_text(encoding="utf-8"))
    listed = {index, *((index.parent / link).resolve() for link in links)}
    assert set(ROOT.glob("docs/*/*.md")) - listed == set()


def examples(text):
    """The language, code and shown output of each example on a page."""
    found = []
    for kind, body in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", text):
        if kind == "output":
            found[-1][2] += body
        elif kind in ("sh", "python"):
            found.append([kind, body, ""])
    return found


def first_missing(shown, printed):
    """The first shown line that is not printed in its turn, whatever the spacing, or None."""
    lines = (" ".join(line.split()) for line in printed.splitlines())
    for line in shown.splitlines():
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in line.split("..."))
        if line.strip(". ") and not any(re.fullmatch(pattern, other) for other in lines):
            return line
    return None


@pytest.mark.parametrize(
    ("shown", "missing"),
    [
        ("Name Share\n...\nMax 13.4%", None),
        ("Max ...%", None),
        ("Max 13.5%", "Max 13.5%"),
        ("Max", "Max"),
        ("Max 13.4%\nName Share", "Name Share"),
    ],
)
def test_shown_lines_match_whole_and_in_order(shown, missing):
    assert first_missing(shown, " Name   Share\r\n ----\r\n Max    13.4%\r\n") == missing


def on_a_terminal(command, folder):
    """The exit status of a command, and all that it shows on a wide terminal without colours."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "TERM": "xterm", "COLUMNS": "200"}
    screen, device = os.openpty()
    streams = {"stdin": subprocess.DEVNULL, "stdout": device, "stderr": device}
    printed = b""
    with subprocess.Popen(command, cwd=folder, env=environment, **streams) as process:
        os.close(device)
        with contextlib.suppress(OSError):  # how Linux says that the other end is closed
            while chunk := os.read(screen, 4096):
                printed += chunk
    os.close(screen)
    return process.returncode, re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", printed.decode())


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
@pytest.mark.parametrize("page", [page for page in PAGES if examples(PAGES[page])])
def test_the_examples_do_what_the_page_shows(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for kind, code, shown in examples(PAGES[page]):
        runner = ["bash", "-e", "-o", "pipefail"] if kind == "sh" else [sys.executable]
        status, printed = on_a_terminal([*runner, "-c", code], tmp_path)
        transcript = f"{code}\n{printed}"
        assert status == 0, transcript
        assert first_missing(shown, printed) is None, transcript
        written = re.findall(r" -o (\S+)", code)
        assert all((tmp_path / name).stat().st_size for name in written), transcript
        assert shown or written or page not in GUIDE, f"nothing checks {transcript}"
