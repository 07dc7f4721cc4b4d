import pytest

from tests.store.samples import project_of

COMMENTS = """thread,id,author,time,text,outlet,likes,author_email
t1,1,ann_84,2024-03-01 09:00,go Ulla Brenk and Osk Tarvel,Post,5,ann@example.org
t1,2,ann_84,2024-03-01 23:30,"yes Ulla Brenk, yes Brenk",Post,2,ann@example.org
t1,3,bob_77,2024-03-04 10:00,@ann_84 rather Osk Tarvel,Post,,bob@example.org
t1,4,cy_1,2024-03-04 11:00,who cares,Post,100,cy@example.org
t2,1,bob_77,2024-03-04 12:00,go Ulla Brenk and Osk Tarvel,Herald,1,bob@example.org
t2,5,dee_2,2024-03-05 12:00,only Wim Oldry and Ulla Brenk,Herald,7,dee@example.org
"""
WATCHLIST = """name,type,party,seats
Ulla Brenk,PER,Green,3
Wim Oldry,PER,Green,1
Nessa Quill,PER,Blue,
"""


@pytest.fixture
def study(tmp_path):
    """Makes a project from a table of comments and a watchlist."""

    def make(comments=COMMENTS, watchlist=WATCHLIST):
        (table := tmp_path / "comments.csv").write_text(comments, encoding="utf-8")
        (own := tmp_path / "list.csv").write_text(watchlist or "", encoding="utf-8")
        return project_of(tmp_path / "p.byname", table, lang="en", kb=[own] if watchlist else [])

    return make


@pytest.fixture
def project(study):
    return study()
