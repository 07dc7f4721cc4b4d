"""A project reads a kind of file as before, and neither loses nor doubles a comment."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from byname.errors import BynameError
from byname.model import Post, Thread
from byname.project import Project
from byname.read import ReadOptions, read
from byname.store import Scope
from tests.store.samples import Capitals

LAYOUTS = Path(__file__).parent.parent / "read" / "layouts"


@pytest.fixture
def project(path):
    return Project(path, recognizer=Capitals())


@pytest.fixture
def add(project):
    def add_file(content, name="in.csv", **options):
        file = content if isinstance(content, Path) else project.path.with_name(name)
        if file != content:
            file.write_bytes(content.encode(options.pop("saved_as", "utf-8")))
        return project.add(file, reading=ReadOptions(**options), method="paper-baseline", workers=1)

    return add_file


def texts(project):
    return {thread.id: [post.text for post in thread.posts[1:]] for thread in project.threads()}


def comments(project):
    return [post for thread in project.threads() for post in thread.posts[1:]]


def test_next_weeks_export_is_read_with_the_same_options(project, add):
    header = "stuk,mening,wanneer\n"
    given = {"thread": "stuk", "text": "mening", "time": "wanneer"}
    options = {"columns": given, "timezone": "Europe/Amsterdam", "encoding": "cp1252"}
    add(header + "a,Café,28/03/2024 14:05", saved_as="cp1252", **options)
    add(header + "a,Café,28/03/2024 14:05\na,Twee,02/04/2024 14:05", "2.csv", saved_as="cp1252")
    add("stuk,mening,wanneer,likes\na,Drié,03/04/2024 14:05,7", "3.csv")
    assert [(post.text, f"{post.time:%m-%d %H}") for post in comments(project)] == [
        ("Café", "03-28 13"), ("Twee", "04-02 12"), ("Drié", "04-03 12"),
    ]  # fmt: skip
    with pytest.raises(BynameError, match="--encoding"):
        add("text\nCafé", "other.csv", saved_as="cp1252")


def test_a_path_is_remembered(project, add):
    def export(word):
        return json.dumps([{"id": "a", "said": [{"what": [word]}]}])

    add(export("One"), "1.json", columns={"text": "said.what[0]"})
    add(export("Two"), "2.json")
    assert texts(project) == {"a": ["One", "Two"]}


def test_later_rows_do_not_change_the_choice(project, add):
    add("url,title,text\n/1,T,a\n/2,T,b")
    add("url,title,text\n/1,T,a\n/3,U,c", "2.csv")
    assert texts(project) == {"T": ["a", "b"], "U": ["c"]}


@pytest.mark.parametrize("time", ["14:05", "14:05:09"])
def test_another_time_zone_changes_times_and_doubles_nothing(project, add, time):
    content = f"author,date,text\nAnna,2024-03-28 {time},Hi"
    add(content)
    add(content, timezone="Europe/Rome")
    assert [post.time.hour for post in comments(project)] == [13]


def test_another_thread_column_moves_comments_with_their_corrections(project, add):
    content = "thread,story,text\nx,a,Rutte wins\nx,b,Meloni too"
    add(content, columns={"thread": "thread"})
    project.fix.not_name("Rutte", Scope("x", comments(project)[0].id))
    changes = add(content, columns={"thread": "story"})
    assert (changes.moved_comments, changes.new_comments) == (2, 0)
    assert texts(project) == {"a": ["Rutte wins"], "b": ["Meloni too"]}
    assert [m.surface for post in comments(project) for m in post.mentions] == ["Meloni"]


def test_outlets_stay_apart_and_weeks_join(project, add):
    add("text,likes\nTrump lies,1\nOne,2\nTwo,3", "cnn.csv")
    add("text,likes\nTrump lies,1\nThree,2", "fox.csv")
    add("text,likes\nOne,5\nTwo,3\nFour,0", "cnn-next.csv")
    assert texts(project) == {
        "comments": ["Trump lies", "One", "Two", "Four"],
        "fox": ["Trump lies", "Three"],
    }


def test_a_forgotten_file_stays_out_but_others_come_in(project, add):
    add("text\nOne\nTwo", "cnn.csv")
    add("text\nThree\nFour", "fox.csv")
    project.forget(threads="comments", workers=1)
    assert add("text\nOne\nTwo", "renamed.csv").forgotten_posts == 2
    add("text\nFive", "nos.csv")
    assert texts(project) == {"fox": ["Three", "Four"], "nos": ["Five"]}


@pytest.mark.parametrize("weeks", [("12", "3"), ("3", "123"), ("23", "123"), ("123", "3")])
def test_a_reply_tree_may_span_weeks(project, add, weeks):
    def toot(n):
        return {
            "id": n, "in_reply_to_id": str(int(n) - 1) if n > "1" else None, "content": f"Toot {n}",
            "account": {"acct": "anna"}, "created_at": f"2024-03-28T14:05:0{n}Z",
        }  # fmt: skip

    for week in weeks:
        add(json.dumps(list(map(toot, week))), f"{week}.json")
    assert {name: sorted(some) for name, some in texts(project).items()} == {
        "1": ["Toot 1", "Toot 2", "Toot 3"]
    }


def as_format_1(project, threads):
    """Format 1 kept no columns, source or row."""
    bare = (
        replace(t, posts=tuple(replace(p, columns={}, source=None, row=None) for p in t.posts))
        for t in threads
    )
    project.add(bare, method="paper-baseline", workers=1)


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("apify.json", {"thread": "none", "author": "none", "parent": "none"}),
        ("topic_column_week1.csv", {"thread": "topic"}),
        ("link_on_first_row.xlsx", {"thread": "none"}),
        ("comment_permalink.xlsx", {"thread": "Comment ID"}),
        ("prefixed_columns.csv", {"author": "none", "time": "none", "id": "none"}),
        ("twitter_v1.jsonl", {"thread": "none", "text": "text", "author": "user.name"}),
    ],
)
def test_a_file_that_was_misread_before_is_put_right(project, add, name, columns):
    def content(threads):
        return {(t.id, p.id, p.text, p.author, str(p.columns)) for t in threads for p in t.posts}

    as_format_1(project, read(LAYOUTS / name, ReadOptions(columns=columns, partial=True)))
    assert add(LAYOUTS / name).new_comments == 0
    assert content(project.threads()) == content(read(LAYOUTS / name))


def test_a_new_file_takes_no_comment_of_an_old_project(project, add):
    as_format_1(
        project, [Thread("a", (Post("root", ""), Post("1", "Trump lies"), Post("2", "No")))]
    )
    add("thread,text\nb,Trump lies\nb,Yes")
    assert texts(project) == {"a": ["Trump lies", "No"], "b": ["Trump lies", "Yes"]}


def test_an_author_who_was_forgotten_by_id_stays_out(project, add):
    file = LAYOUTS / "twitter_v2.jsonl"
    as_format_1(project, read(file, ReadOptions(columns={"author": "author_id"}, partial=True)))
    project.forget(authors="62216", workers=1)
    add(file)
    assert {post.author for post in comments(project)} == {"bram77", "cor", "dewi"}


def test_comments_are_not_taken_for_the_articles_that_they_resemble(project, add):
    add("id,title,text,date\n1,Head,Body,2024-03-28", "articles.csv")
    add("id,title,text,date,article_id\n7,Head,Hi,2024-03-28,1\n8,Head,Bye,2024-03-28,1")
    assert texts(project) == {"1": ["Hi", "Bye"]}
