import csv
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

from byname import BynameError, Project
from byname.cli.compare import show
from byname.cli.leaders import show_leaders


def texts(path):
    return {text.text for text in ElementTree.parse(path).iterfind(".//{*}text")}


@pytest.mark.parametrize("chart", ["ranking", "timeline", "compare"])
def test_a_chart_shows_names_as_text_and_says_what_it_counts(project, chart, tmp_path):
    project.fix.rename("Ulla Brenk", name := "_A$AP <b>&$\\frac")
    project.plot(chart, path := tmp_path / "chart.svg", by="outlet", where="author!=cy_1")
    assert name in texts(path)
    assert "5 comments; author != (1 not shown). Counted with byname." in texts(path)


def test_a_chart_that_cannot_be_drawn_leaves_no_file(project, tmp_path):
    with pytest.raises(BynameError, match=r"\.svg or \.png"):
        project.plot("ranking", tmp_path / "chart.gif")
    with pytest.raises(BynameError, match="nothing to draw"):
        project.plot("ranking", tmp_path / "chart.svg", type="LOC")
    assert not list(tmp_path.glob("*chart*"))


def test_a_study_on_the_command_line(project, cli, tmp_path):
    (labels := tmp_path / "labels.csv").write_text("post,tone\n2,calm\n3,sour\n99,sour\n")
    result = cli("label", project.path, labels)
    assert result.stdout == "tone: 2 labels.\n" and "line 4" in result.stderr
    result = cli("compare", project.path, "--by", "tone", "--top", 1, "--from", "2024-03-01")
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert [(row["tone"], row["share"]) for row in rows] == [("calm", "1.0"), ("sour", "0.0")]
    assert result.stderr == "Left out, without tone: 4 comments.\n"
    cli("plot", project.path, "ranking", "--own", "-o", chart := tmp_path / "chart.png")
    assert chart.read_bytes().startswith(b"\x89PNG")


def test_a_terminal_gets_groups_side_by_side(project, capsys):
    show(project.compare("outlet"))
    line = next(line for line in capsys.readouterr().out.splitlines() if "Ulla Brenk" in line)
    assert "100.0%" in line and "50.0%" in line and "-50.0" in line


def test_the_check_that_a_doubt_suggests_removes_it(study, capsys):
    rows = "".join(f"fan,go Ulla Brenk {n}\n" for n in range(9))
    show_leaders(project := study(f"author,text\n{rows}other,no Ulla Brenk\n"))
    *_, doubt, check = capsys.readouterr().out.splitlines()
    assert doubt == "(!) Ulla Brenk: one author wrote 90% of the comments. Check with:"
    assert project.entities(where=check.split()[-1].strip("'"))["comments"].item() == 1


def test_redirected_output_holds_any_name_under_a_windows_code_page(project, cli):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = cli("fix", "rename", project.path, "Ulla Brenk", "Erdoğan", env=environment)
    assert "Erdoğan" in result.stdout
    result = cli("export", Path("Erdoğan"), "entities", env=environment, ok=False)
    assert "Erdoğan" in result.stderr


def test_the_tutorial_finds_what_it_says(tmp_path):
    examples = Path(__file__).parents[2] / "examples"
    project = Project(tmp_path / "sport.byname")
    project.add(examples / "comments.csv", kb=[examples / "watchlist.csv"], workers=1)
    table = project.compare("lang", roll_up="sport")
    tennis = table.filter(name="tennis", lang="it").row(0, named=True)
    assert 0.28 < tennis["share"] < 0.4 and tennis["difference_low"] > 0
    racing = table.filter(name="Formula 1").drop_nulls("difference")
    assert (racing["difference"] < 0).all() and (racing["difference_high"] > 0).all()
    assert project.label(examples / "stance.csv").left_out == []
