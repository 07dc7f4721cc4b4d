"""Corrections as a file, out of one project and into another."""

import pytest

from byname import BynameError, export
from byname.store import Scope
from tests.store.samples import comment, links, project_of, thread

WEEK_1 = (
    thread("club", "so Ulla Brenk", "go Brandsma and Brandsma", "ask Ullie or the brenkster"),
    thread("-council", "Sadly no", "no Brandsma, Osk Tarvel"),
)
WEEK_2 = thread("club", "", comment(3, "uncle Pieter Brandsma"), comment(4, "goal by Brandsma"))


@pytest.fixture
def corrected(make):
    project = make(*WEEK_1, method="paper")
    fix = project.fix
    fix.split("Brandsma", Scope("club"), by="ann")
    fix.link("Brandsma", "local:=Twin", Scope("club", "c1", 16))
    fix.link("Osk Tarvel", "Osk Tarvel", Scope("-council", "c1"))
    fix.split("Osk Tarvel", spelling="Osk Tarvel", name="Osk")
    fix.merge("Ullie", "Ulla Brenk")
    fix.add("brenkster", "en:Ulla Brenk (mayor)")
    fix.not_name("Sadly", Scope("-council"))
    fix.not_name("Ullie")
    fix.undo()
    fix.rename("Osk", "@osk")
    fix.set_type("Ulla Brenk", "ORG")
    project.add([WEEK_2], workers=1)
    return project


@pytest.mark.parametrize("format", ["csv", "tsv", "jsonl", "parquet"])
def test_a_fresh_project_and_the_file_give_the_same_tables(corrected, tmp_path, format):
    export.save(corrected, "corrections", file := tmp_path / f"fixes.{format}")
    fresh = project_of(tmp_path / "fresh", *WEEK_1, WEEK_2, method="paper")
    made, known, undone, skipped = fresh.fix.import_file(file)
    assert (len(made), known, undone, skipped, made[0].made_by) == (9, 0, 1, {}, "ann")
    assert fresh.mentions().equals(corrected.mentions())
    assert fresh.entities().equals(corrected.entities())
    assert fresh.fix.import_file(file)[:2] == ([], 9)


def test_another_project_takes_what_is_general_and_lists_the_rest(corrected, tmp_path):
    export.save(corrected, "corrections", file := tmp_path / "fixes.csv")
    other = project_of(tmp_path / "other", thread("new", "so Ullie"))
    assert list(other.fix.import_file(file).skipped) == [2, 3, 4, 8]
    other.add([thread("later", "the brenkster")], workers=1)
    assert [entity for *_, entity in links(other)] == ["en:Ulla Brenk (mayor)", "local:Ulla Brenk"]


def test_a_file_written_by_hand_is_taken_as_arguments(cli, make, path, tmp_path):
    make(*WEEK_1)
    (file := tmp_path / "mine.csv").write_text(
        "Kind;Spelling;To\nLink;Ullie;Ulla Brenk\n\nnot-name;Sadly;\nlink;Ullie;Nobody\nlnik;a;b\n"
    )
    said = cli("fix", "import", path, file).stdout
    assert "Made 2 corrections." in said
    assert 'line 5: neither the project nor its bases know "Nobody"' in said
    assert 'line 6: there is no kind "lnik"' in said


@pytest.mark.parametrize(
    "details",
    [
        "{",
        "[]",
        "{}",
        '{""target"":1}',
        '{""target"":[null,null]}',
        '{""target"":[""local:A"",""A""],""pins"":[[1]]}',
        '{""target"":[""local:A"",""A""],""target_name"":[]}',
    ],
)
def test_broken_details_change_nothing(make, tmp_path, details):
    project = make(*WEEK_1)
    (file := tmp_path / "bad.csv").write_text(
        f'kind,spelling,to,details\nnot-name,Sadly,,\nlink,Ullie,local:A,"{details}"\n'
    )
    with pytest.raises(BynameError, match="line 3"):
        project.fix.import_file(file)
    assert project.fix.log() == []
