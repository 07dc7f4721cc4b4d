"""The command line. Each command is a module with an `app`, imported only when it is run."""

import os
import sys
import warnings
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from byname.errors import BynameError, BynameWarning
from byname.parallel import collect_rarely
from byname.text.folding import printable

COMMANDS = {
    "run": "run", "link": "link", "report": "report", "export": "export", "compare": "compare",
    "plot": "plot", "label": "label", "fix": "fix", "forget": "forget", "serve": "serve",
    "people": "people", "kb": "kb", "eval": "evaluate",
}  # fmt: skip


class Commands(TyperGroup):
    """The group of all commands, which imports each one's module only when it is needed."""

    def list_commands(self, ctx: Any) -> list[str]:
        """Returns the commands' names, in the order of the help."""
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Returns the command with this name, or None if there is none."""
        if cmd_name not in COMMANDS:
            return None
        command = typer.main.get_command(import_module(f"byname.cli.{COMMANDS[cmd_name]}").app)
        command.name = cmd_name
        return command


app = typer.Typer(
    cls=Commands, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"byname {version('byname')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Tells you who and what a discussion is about."""


def main() -> None:
    """Runs a command, and turns the failures that a user can mend into one line."""
    collect_rarely()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # cores are shared out by process
    _write_any_name()
    _show_notes_plainly()
    try:
        app(prog_name="byname")
    except BynameError as error:
        sys.exit(f"byname: {error}")
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # it may be what failed
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(f"byname: {where}{error.strerror or error}")


def _write_any_name() -> None:
    """Redirected output is UTF-8, like the files that byname writes, whatever the code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _show_notes_plainly() -> None:
    """byname's own warnings are notes to the user, and need no file name or line number."""
    others, said = warnings.showwarning, set[str]()

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if not issubclass(category, BynameWarning):
            others(message, category, *where, **more)
        elif (note := printable(str(message))) not in said:
            said.add(note)
            print(note, file=sys.stderr)

    warnings.showwarning = show
