"""What is in the report's file, and above all what is not."""

import json
import re
import zlib
from base64 import b64decode
from dataclasses import replace

import pytest

from byname.privacy.masking import MASK
from byname.report import write_report
from tests.store.samples import comment, project_of, thread


def unpacked(path):
    blocks = re.findall(r'id="data/([^"]+)">([^<]*)<', path.read_text(encoding="utf-8"))
    return {name: json.loads(zlib.decompress(b64decode(data))) for name, data in blocks}


@pytest.fixture
def project(tmp_path):
    talk = thread(
        "t1",
        "Wanda Pelk opens a bridge with Barack Obama",
        comment(1, "a fine bridge", "tulip_82"),
        comment(2, "@tulip_82 no, and Wanda Pelk knows it", "Orla Venn"),
        comment(3, "well said Orla Venn, ask Barack Obama or TULIP_82", "Wanda Pelk"),
        comment(4, "see Quibble.fan7 and @stranger", "Barack Obama"),
        comment(5, "hello", "Quibble.fan7"),
    )
    return project_of(tmp_path / "talk.byname", talk)


def test_commenters_are_nowhere_in_the_file_unless_asked(project, tmp_path):
    write_report(project, path := tmp_path / "r.html")
    blocks = unpacked(path)
    whole = (path.read_text(encoding="utf-8") + json.dumps(blocks)).lower()
    assert not [name for name in ("tulip_82", "orla venn", "quibble", "stranger") if name in whole]
    assert blocks["0/0"][2:4] == [
        f"{MASK} no, and Wanda Pelk knows it",  # the article names her
        f"well said {MASK}, ask Barack Obama or {MASK}",  # and he has a page
    ]
    assert len(blocks["0"]["mentions"]["post"]) == project.size().mentions

    write_report(project, path, authors=True)
    blocks = unpacked(path)
    assert "tulip_82" in blocks["head"]["authors"]
    assert blocks["0/0"] == [post.text for post in project.thread("t1").posts]


def test_a_label_does_not_give_a_commenter_away(project, tmp_path):
    with project.database.writing() as db:
        db.execute("UPDATE entities SET label = 'Wanda Pelk, Orla Venn' WHERE name = 'Wanda Pelk'")
        db.execute("UPDATE entities SET label = 'Barack Obama, Chicago' WHERE title IS NOT NULL")
    write_report(project, path := tmp_path / "r.html")
    labels = [entity[-1] for entity in unpacked(path)["head"]["entities"]]
    assert labels[:2] == ["Wanda Pelk", "Barack Obama, Chicago"]


def test_equal_projects_give_equal_files(tmp_path):
    first, second = thread("a", "Anna Bos", "yes, Bos"), thread("b", "Piet Vos", "no, Anna Bos")
    for folder, batches in {"once": [[first, second]], "twice": [[second], [first]]}.items():
        (tmp_path / folder).mkdir()
        for batch in batches:
            project = project_of(tmp_path / folder / "p.byname", *batch)
        write_report(project, tmp_path / f"{folder}.html")
    assert (tmp_path / "once.html").read_bytes() == (tmp_path / "twice.html").read_bytes()


def test_the_command_writes_beside_the_project_and_spares_other_files(cli, project, tmp_path):
    (report := tmp_path / "talk.html").write_text("my own page")
    assert "-o" in cli("report", project.path, ok=False).stderr
    assert "a byname project" in cli("report", project.path, "-o", project.path, ok=False).stderr
    assert report.read_text() == "my own page"
    report.unlink()
    cli("report", project.path, "--authors")
    assert project.reports() == {report: True}
    assert "no project" in cli("report", tmp_path / "other.byname", ok=False).stderr


def test_columns_that_could_identify_a_commenter_need_authors(crowd, tmp_path):
    def columns(**options):
        write_report(crowd, path := tmp_path / "r.html", **options)
        return {column["name"] for column in unpacked(path)["head"]["columns"]}

    assert columns() == {"outlet", "likes", "stance", "repeat"}
    assert "email" in columns(authors=True)


def test_a_column_or_a_former_id_does_not_give_a_commenter_away(tmp_path):
    posts = [
        replace(comment(1, "so Bo Fox", "Orla Venn"), columns={"topic": "tax"}, source="/me/a.csv"),
        replace(comment(2, "so Orla Venn"), columns={"topic": "on Orla Venn"}, source="/me/b.csv"),
    ]
    project = project_of(tmp_path / "p.byname", thread("a", "", *posts))
    project.fix.merge("Orla Venn", "Bo Fox")
    write_report(project, path := tmp_path / "r.html")
    head = unpacked(path)["head"]
    assert "Venn" not in json.dumps(head)
    assert [c["values"] for c in head["columns"] if c["name"] == "source"] == [["a.csv", "b.csv"]]
