"""The analyst's job through the real commands, with the bundled model."""

import csv
import io
import subprocess
import sys

import pytest

from byname import BynameError
from byname.cli.projects import say
from byname.export import format_for
from tests.store.samples import thread

WEEK_1 = """thread,title,id,author,time,text
1,Election night,a,ann,2024-03-01 09:00,I think Angela Merkel was right about this.
1,Election night,b,bob77,2024-03-01 10:00,"Barack Obama said so too, and so did the zebra."
"""
WEEK_2 = """thread,title,id,author,time,text
1,Election night,a,ann,2024-03-01 09:00,I take that back.
1,Election night,b,bob77,2024-03-01 10:00,"Barack Obama said so too, and so did the zebra."
1,Election night,c,cy,2024-03-08 09:00,Next week we hear from Barack Obama again.
"""


def test_two_weeks_of_an_analyst(cli, tmp_path):
    def byname(*args):
        return cli(*args, cwd=tmp_path).stdout

    (tmp_path / "1.csv").write_text(WEEK_1)
    (tmp_path / "2.csv").write_text(WEEK_2)
    first = byname("run", "1.csv", "--project", "p.byname")
    assert "Added 1 thread and 2 comments." in first
    assert "Angela Merkel" in first
    assert "Report: p.html" in first

    byname("fix", "link", "p.byname", "angela merkel", "local:My aunt", "--post", "a", "--by", "Jo")
    byname("fix", "merge", "p.byname", "Barack Obama", "local:=The Boss")
    second = byname("run", "2.csv", "--project", "p.byname")
    assert "Replaced 1 post" in second
    assert '1: link "angela merkel" to My aunt (no page) in post a of thread "Election' in second
    link, merge = byname("fix", "log", "p.byname").splitlines()
    assert "  Jo  " in link and "stale" in link
    assert merge.endswith("[2 mentions]")
    leader = next(csv.DictReader(io.StringIO(byname("export", "p.byname", "entities"))))
    assert (leader["name"], leader["mentions"], leader["authors"]) == ("'=The Boss", "2", "2")

    report = (tmp_path / "p.html").read_bytes()
    assert "Erased 1 post" in byname("forget", "p.byname", "--author", "bob77")
    assert (tmp_path / "p.html").read_bytes() != report
    assert b"zebra" not in (tmp_path / "p.byname").read_bytes()
    assert {file.name for file in tmp_path.iterdir()} == {"1.csv", "2.csv", "p.byname", "p.html"}


def test_a_page_of_ones_own_is_not_taken_for_the_report(cli, tmp_path):
    (tmp_path / "1.csv").write_text(WEEK_1)
    (tmp_path / "p.html").write_text("mine")
    refused = cli("run", "1.csv", "--project", "p.byname", cwd=tmp_path, ok=False)
    assert "--report" in refused.stderr
    assert (tmp_path / "p.html").read_text() == "mine"
    assert not (tmp_path / "p.byname").exists()


def test_a_closed_pipe_ends_an_export_quietly(make, path):
    make(thread("t", "so Quill " * 3000))
    command = [sys.executable, "-m", "byname", "export", path, "mentions"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"thread,post,")
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_format_comes_from_the_option_or_the_name(tmp_path):
    assert format_for("pairs", tmp_path / "a.PARQUET") == "parquet"
    assert format_for("pairs", tmp_path / "a.txt", "tsv") == "tsv"
    with pytest.raises(BynameError, match="csv, tsv"):
        format_for("pairs", tmp_path / "a.xlsx")


def test_users_text_cannot_steer_the_terminal(capsys):
    say("\x1b[2J[bold]Quill")
    assert capsys.readouterr().out == " [2J[bold]Quill\n"
