import csv
import io
import json
from datetime import date

import networkx as nx
import polars as pl
import pytest

from byname import BynameError
from tests.store.samples import TABLES, comment, exported, thread

BRENK, TARVEL = "local:Ulla Brenk", "local:Osk Tarvel"
TALK = thread(
    "talk",
    "Ulla Brenk meets Osk Tarvel",
    comment(1, "go Brenk, go Brenk, beat Tarvel", "ann"),
    comment(2, "> go Brenk\nno, Tarvel", "bob", quotes=((0, 10),)),
    comment(3, "still Brenk", "ann"),
    comment(4, "who cares", "cy"),
)


@pytest.fixture
def project(make):
    return make(TALK)


def test_mentions_have_the_fixed_columns_and_mark_quotes(project):
    header, first, *rest = exported(project, "mentions").decode().splitlines()
    assert header == (
        "thread,post,time,role,quoted,start,end,surface,type,entity,name,title,wiki,qid,score,reason"
        ",context"
    )
    assert first.startswith("talk,root,2024-03-01T09:00:00Z,article,false,0,10,Ulla Brenk,PER,")
    assert [line.split(",")[1] for line in rest if ",true," in line] == ["c2"]


def test_counts_leave_quoted_names_out(project):
    columns = ("entity", "mentions", "article_mentions", "comments", "authors", "share")
    assert project.entities().select(*columns, "spellings").rows() == [
        (BRENK, 4, 1, 2, 1, 0.5, "Brenk | Ulla Brenk"),
        (TARVEL, 3, 1, 2, 2, 0.5, "Tarvel | Osk Tarvel"),
    ]
    assert project.pairs().drop("name_a", "name_b")[:, :6].rows() == [(TARVEL, BRENK, 2, 1, 1, 1)]


def test_the_timeline_adds_up_to_the_counts_undated_posts_included(project):
    project.add([{"id": "undated", "lang": "en", "posts": [{"text": "Ulla Brenk"}]}])
    rows = project.timeline().filter(entity=BRENK).select("period", "mentions", "share").rows()
    assert rows == [(date(2024, 3, 1), 3, 0.5), (date(2024, 3, 2), 1, 0.5), (None, 1, 0)]
    assert project.timeline("month").filter(entity=BRENK)["mentions"].to_list() == [4, 1]
    with pytest.raises(BynameError, match="choose from"):
        project.timeline("decade")


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@SUM(A1)", "a;=1+1", "＝1"])
def test_no_cell_is_a_formula_and_other_formats_are_exact(project, name):
    project.fix.rename(BRENK, name)
    project.fix.rename(TARVEL, "a-b = c")
    text = exported(project, "entities").decode()
    for separator in ",;":
        cells = [c for row in csv.reader(io.StringIO(text), delimiter=separator) for c in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]
    assert ",a-b = c," in text
    assert json.loads(exported(project, "entities", "jsonl").splitlines()[0])["name"] == name


def test_parquet_holds_the_data_frame(project):
    assert pl.read_parquet(exported(project, "mentions", "parquet")).equals(project.mentions())


def test_the_network_reads_back_whatever_is_in_a_name(project):
    project.fix.merge(BRENK, 'local:<b a="1">&\x01')
    graph = nx.read_graphml(io.BytesIO(exported(project, "network")))
    odd = 'local:<b a="1">&\ufffd'
    assert dict(graph.nodes(data="mentions")) == {odd: 4, TARVEL: 3}
    assert graph.edges[odd, TARVEL]["weight"] == 2


@pytest.mark.parametrize("what", [*TABLES[:4], "forwards"])
def test_a_project_without_names_gives_a_header(make, what):
    assert len(exported(make(thread("t", "nothing here")), what).splitlines()) == 1


def test_too_many_pairs_are_refused(project, monkeypatch):
    monkeypatch.setattr("byname.analysis.pairs.MOST_PAIRS", 2)
    assert project.pairs().height == 1
    monkeypatch.setattr("byname.analysis.pairs.MOST_PAIRS", 1)
    with pytest.raises(BynameError, match="limit"):
        project.pairs()
