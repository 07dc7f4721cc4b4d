import pytest

from byname.read import could_identify
from byname.read.fields.cells import typed


def test_other_columns_are_kept_with_their_file_and_row(files):
    [thread] = files.read("text,likes,outlet,pinned\na,3,NOS,TRUE\n\nb,,RTL,false\n")
    assert [(post.columns, post.row) for post in thread.posts[1:]] == [
        ({"likes": 3, "outlet": "NOS", "pinned": True}, 2),
        ({"outlet": "RTL", "pinned": False}, 4),
    ]
    assert thread.posts[1].source.endswith("in.csv")


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("n", ["1", "NA", "#DIV/0!", "−2.0"], [1, None, None, -2]),
        ("n", ["1", "0,5", "1e-3", "1.234"], [1.0, 0.5, 0.001, 1.234]),
        ("likes", ["7", "1.234", "1,234", "1.2K"], [7, 1234, 1234, 1200]),
        ("code", ["01234", "5"], ["01234", "5"]),
        ("tweet", ["1773351234567890123"], ["1773351234567890123"]),
        ("region", ["EU", "NA", ""], ["EU", "NA", None]),
    ],
)
def test_a_column_has_one_type(name, cells, values):
    assert repr(typed(name, cells)) == repr(values)


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("authorChannelId", ["UC1"], True),
        ("user.location", ["Zwolle"], True),
        ("IP", ["x"], True),
        ("contact", ["a@b.example"], True),
        ("seen", ["192.0.2.7"], True),
        ("comment_url", ["https://a.example/1"], True),
        ("who", [f"p{n}" for n in range(50)], True),
        ("likes", list(range(50)), False),
        ("outlet", ["NOS", "RTL"] * 25, False),
        ("channel_name", ["NOS"], False),
        ("author_is_uploader", [True, False], False),
    ],
)
def test_columns_that_could_identify_a_commenter(name, values, expected):
    assert could_identify(name, values) is expected


def test_a_copy_of_the_author_identifies():
    assert could_identify("x", ["Anna", "Bob"], ["anna", "bob"])
