"""The command line. Each command is a module with an `app`, imported only when it is run."""

import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from byname.errors import BynameError
from byname.parallel import collect_rarely

COMMANDS = {
    "run": "run", "link": "link", "report": "report", "export": "export", "fix": "fix",
    "forget": "forget", "serve": "serve", "people": "people", "kb": "kb", "eval": "evaluate",
}  # fmt: skip


class Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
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
    try:
        app(prog_name="byname")
    except BynameError as error:
        sys.exit(f"byname: {error}")
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # it may be what failed
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(f"byname: {where}{error.strerror or error}")
