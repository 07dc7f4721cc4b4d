import polars as pl
import pytest

from byname import BynameError
from byname.errors import BynameWarning
from byname.read import ReadOptions
from tests.store.samples import comment, project_of, thread

BRENK, TARVEL = "Ulla Brenk", "Osk Tarvel"
pytestmark = pytest.mark.filterwarnings("ignore:Left out, as they could")


def test_context_is_whole_words_around_the_name(tmp_path):
    text = f"{'é😀word ' * 30}then\n\nUlla Brenk, {'after ' * 30}"
    context = project_of(tmp_path / "p", thread("t", "", text)).mentions()["context"].item()
    assert context == f"… {'é😀word ' * 10}then Ulla Brenk, {'after ' * 13}…"


def test_comments_lead_back_to_their_rows_and_hide_who_wrote_them(project):
    with pytest.warns(BynameWarning, match="author_email"):
        table = project.comments()
    assert table.select("row", "outlet", "likes", "repeat", "names").rows()[2:5] == [
        (4, "Post", None, False, TARVEL),
        (5, "Post", 100, False, None),
        (6, "Herald", 1, True, f"{BRENK} | {TARVEL}"),
    ]
    for text in (table.write_csv(), project.mentions().write_csv()):
        assert "[commenter] rather Osk Tarvel" in text
        assert "ann_84" not in text and "example.org" not in text
    named = project.comments(authors=True).select("author", "text", "author_email").row(2)
    assert named == ("bob_77", "@ann_84 rather Osk Tarvel", "bob@example.org")


def test_comments_can_be_those_that_name_an_entity(project):
    assert project.comments(where="entity=Wim Oldry")["post"].to_list() == ["5"]


def test_a_row_shows_what_it_rests_on(tmp_path):
    posts = [comment(n, f"Ulla Brenk is number {n}", "fan") for n in range(1, 7)]
    posts += [comment(n, "vote Osk Tarvel") for n in range(7, 13)]
    posts += [comment(n, f"Wim Oldry is number {n}") for n in range(13, 19)]
    table = project_of(tmp_path / "p", thread("t", "", *posts, comment(20, "so Brenk"))).entities()
    assert table.select("spelling_counts", "top_author_share", "repeat_share", "doubts").rows() == [
        ("Ulla Brenk (6) | Brenk (1)", 0.857, 0, "one author"),
        ("Osk Tarvel (6)", 0.167, 0.833, "repeats"),
        ("Wim Oldry (6)", 0.167, 0, None),
    ]


def labelled(project, text, name="labels.csv"):
    (path := project.path.with_name(name)).write_text(text, encoding="utf-8")
    return project.label(path)


def test_labels_of_comments_are_columns(project):
    result = labelled(project, "Coded by us\n\nThread;Post;Tone\nt1;1;calm\nt1;2;angry\nt2;5;\n")
    assert result.columns == {"Tone": 2}
    labelled(project, "source,row,tone\ncomments.csv,3,calm\n")
    table = project.entities(where="tone=calm")
    assert table.select("name", "comments", "share").rows() == [(BRENK, 2, 1.0), (TARVEL, 1, 0.5)]
    project.remove_label("Tone")
    assert "Tone" not in project.comments()


def test_labels_of_entities_part_one_comment_and_outlive_a_merge(project):
    rows = "t1,1,Ulla Brenk,for\nt1,1,local:Osk Tarvel,against\nt1,2,brenk,For\nt2,5,Brenk,for\n"
    labelled(project, f"thread,post,entity,stance\n{rows}")
    table = project.entities(by="stance").drop_nulls("stance")
    assert table.select("stance", "name", "comments").rows() == [
        ("against", TARVEL, 1),
        ("for", BRENK, 3),
    ]
    assert project.comments()["stance"][0] == f"{BRENK}: for | {TARVEL}: against"
    assert project.compare("stance", top=1)["difference"].to_list() == [None, 0.5]
    project.fix.merge(TARVEL, "local:Someone Else")
    assert project.entities(where="stance=against")["name"].to_list() == ["Someone Else"]


@pytest.mark.parametrize("table", ["comments", "mentions"])
def test_an_export_with_a_new_column_is_a_sheet_of_labels(project, table):
    sheet = project.table(table).with_columns(code=pl.lit(-1))
    assert list(project.label(sheet).columns) == ["code"]
    assert project.entities(weight="code", top=1)["weight"].item() == -4


def test_rows_that_are_unclear_are_listed_and_the_rest_is_added(project):
    rows = "1,,a\n9,,a\n2,,a\n2,,b\n3,Wim Oldry,a\n5,,a\n"
    result = labelled(project, f"id,entity,code\n{rows}")
    assert result.columns == {"code": 1}
    assert [line for line, _ in result.left_out] == [2, 3, 4, 5, 6]
    assert "give both thread and post" in result.left_out[0][1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("code,other\na,b\n", "must say which comment"),
        ("post,outlet\n2,x\n", "no column that is new"),
        ("post,code\n99,a\n", 'line 2: the project has no post "99"'),
        ("", "must say which comment"),
    ],
)
def test_a_sheet_without_labels_changes_nothing(project, text, message):
    before = project.revision()
    with pytest.raises(BynameError, match=message):
        labelled(project, text)
    assert project.revision() == before


def test_the_input_with_a_new_column_is_a_sheet_of_labels(tmp_path):
    header, rows = "video_number,gen_id,username,body", ["7,x1,ann,go Ulla Brenk", "7,x2,bo,no"]
    (table := tmp_path / "comments.csv").write_text("\n".join([header, *rows]))
    reading = ReadOptions(columns={"id": "gen_id", "thread": "video_number"})
    project = project_of(tmp_path / "p", table, reading=reading)
    result = labelled(project, "\n".join([f"{header},tone", *(f"{row},calm" for row in rows)]))
    assert (result.columns, result.ignored) == ({"tone": 2}, ["username", "body"])


def test_a_source_has_only_the_folders_that_tell_it_apart(tmp_path):
    files = [tmp_path / name for name in ("a/comments.csv", "b/comments.csv", "b/more.csv")]
    for number, file in enumerate(files):
        file.parent.mkdir(exist_ok=True)
        file.write_text(f"thread,text\nt{number},go Ulla Brenk\n")
    project = project_of(tmp_path / "p", *files)
    assert project.comments()["source"].to_list() == [
        "a/comments.csv",
        "b/comments.csv",
        "more.csv",
    ]
    for name in (files[2], "more"):
        assert project.comments(where=f"source={name}")["thread"].to_list() == ["t2"]
