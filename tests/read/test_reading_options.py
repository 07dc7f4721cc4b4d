from pathlib import Path

import typer
from typer.testing import CliRunner

from byname.cli.reading import Inputs, printed_notes, with_read_options
from byname.read import ReadOptions


def test_a_command_receives_the_options_as_one_value():
    app, received = typer.Typer(), []

    @app.command()
    @with_read_options
    def command(inputs: Inputs = None, *, reading: ReadOptions):
        received.append((inputs, reading))
        printed_notes().say("[red]told")

    given = "a.csv --text-column Mening --date-order dmy --articles b.csv --keep-html"
    result = CliRunner().invoke(app, given.split())
    expected = ReadOptions(
        columns={"text": "Mening"}, date_order="dmy", articles=[Path("b.csv")], keep_html=True
    )
    assert received == [([Path("a.csv")], expected)]
    assert (result.stdout, result.stderr) == ("", "[red]told\n")
    assert CliRunner().invoke(app, ["--date-order", "ymd"]).exit_code == 2
