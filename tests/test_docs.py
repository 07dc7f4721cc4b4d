"""The manual is complete, and its `sh` and `python` examples run. `console` ones need more."""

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
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md"))]
}


def commands(command, name="byname"):
    yield name, command
    for child in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from commands(command.get_command(None, child), f"{name} {child}")


def test_every_command_and_option_is_documented():
    manual = "\n".join(PAGES.values())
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


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "BYNAME_HOME": str(tmp_path / "home")}
    for kind, code in re.findall(r"(?ms)^```(sh|python)\n(.*?)^```", PAGES[page]):
        runner = ["bash", "-e", "-o", "pipefail"] if kind == "sh" else [sys.executable]
        result = subprocess.run(
            [*runner, "-c", code], cwd=tmp_path, env=environment, capture_output=True, timeout=300
        )
        assert result.returncode == 0, f"{code}\n{result.stderr.decode()}"
