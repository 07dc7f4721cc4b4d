import json

import pytest


def comments(threads):
    return [post for thread in threads for post in thread.posts[1:]]


@pytest.mark.parametrize(
    "content",
    [
        "reply,text\nFalse,Hi there\nTrue,Bye",
        "content,text\nhttps://a.example/1.jpg,Hi there\n,Bye",
        "review,text\npos,Hi there\nneg,Bye",
        "label,clean_comment\n1,Hi there you\n0,Bye for now",
    ],
)
def test_the_text_is_told_by_its_values(files, content):
    assert [post.text[:3] for post in comments(files.read(content))] == ["Hi ", "Bye"]


@pytest.mark.parametrize(
    ("links", "threads"),
    [
        (["/a/status/1", "/b/status/2", "/a/status/3"], ["comments"]),
        (["/w?v=a&lc=1", "/w?v=a&lc=2", "/w?lc=3&v=b"], ["/w?v=a", "/w?v=b"]),
        (["/a#comment-1", "/a#comment-2", "/b#comment-3"], ["/a", "/b"]),
        (["/r/x/comments/a/t/k1/", "/r/x/comments/a/t/k2/"], ["/r/x/comments/a/t/"]),
        (["/#/a", "/#/a", "/#/b"], ["/#/a", "/#/b"]),
    ],
)
def test_a_link_to_each_comment_is_no_thread(files, links, threads):
    content = "Url,Content\n" + "".join(f"{link},Hi {n}\n" for n, link in enumerate(links))
    assert [thread.id for thread in files.read(content)] == threads


def test_what_stands_beside_a_merged_link_holds_for_its_rows(files):
    threads = files.read("link,outlet,text,likes\n/a,NOS,x,1\n,,y,\n/b,RTL,z,2\n,,w,\n")
    assert [post.columns.get("outlet") for post in comments(threads)] == [
        "NOS",
        "NOS",
        "RTL",
        "RTL",
    ]
    assert comments(threads)[1].columns == {"outlet": "NOS"}


def test_relative_times_stay_empty_unless_another_column_is_better(files):
    [post] = comments(files.read("text,date\nHi,7 months ago (edited)"))
    assert (post.time, post.columns) == (None, {"date": "7 months ago (edited)"})
    assert "relative times such as '7 months ago (edited)' are left empty: 1" in files.said
    [post] = comments(files.read("text,date,CommentAt\nHi,2 uur geleden,2024-03-28 14:05"))
    assert post.time.hour == 14


@pytest.mark.parametrize(
    ("name", "cell", "option"),
    [
        ("written_by_user", "anna", "--author-column"),
        ("last_edit_date", "2024-03-28", "--time-column"),
        ("parent_ref", "12", "--parent-column"),
        ("replies", "\"['I agree with you', 'No']\"", "--text-column"),
    ],
)
def test_what_looks_like_a_field_but_is_not_read_is_told(files, name, cell, option):
    files.read(f"text,{name}\nHi,{cell}")
    assert f"{name!r} may hold" in files.said
    assert option in files.said


def test_a_nested_list_that_is_not_read_is_told(files):
    files.read(json.dumps([{"text": "Hi", "thoughts": [{"body": "Lost"}]}]), "in.json")
    assert "objects nested under 'thoughts' (1)" in files.said
