import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname.recognize import words
from byname.recognize.words import BLANK, RESERVED, WordEncoder

ENTRIES = [*RESERVED, "belgië", "zee", "haven", "en", "!"]


def split(text):
    return [text[start:end] for start, end in WordEncoder(ENTRIES).read([text]).offsets]


def entries(text):
    rows = WordEncoder(ENTRIES).read([text]).entries
    return [[ENTRIES[number] for number in row if number != BLANK] for row in rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  Ajax-PSV!!! \n", ["Ajax", "-", "PSV", "!!!"]),
        ("__Oslo__ **Rome**", ["__", "Oslo", "__", "**", "Rome", "**"]),
        ("#VisitUSAToday McCoy", ["#", "Visit", "USA", "Today", "McCoy"]),
        ("Micro$oft M&amp;S Citro&euml;n", ["Micro$oft", "M", "&amp;", "S", "Citro&euml;n"]),
        ("Oslo🔥🔥Rome", ["Oslo", "🔥🔥", "Rome"]),
    ],
)
def test_words(text, expected):
    assert split(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("BELGIË belgie\u0308 Belgi&euml;", [["belgië"]] * 3),
        ("zeehavenwerken", [["zee", "haven", "en"]]),
        ("!!! ?", [["!"], ["<unknown>"]]),
        ("HTTPS://a.org/Zee a.org/Zee zee@a.org", [["<url>"]] * 3),
        ("@zee u/zee /u/zee-haven @zee@a.org", [["<handle>"]] * 4),
    ],
)
def test_entries(text, expected):
    assert entries(text) == expected


def test_a_shape_is_the_case_and_what_stands_before():
    assert WordEncoder(ENTRIES).read(["zee Zee,\nZEE"]).shapes.tolist() == [
        words.LOWER + words.NEW_LINE,
        words.TITLE + words.SPACED,
        words.SYMBOL + words.GLUED,
        words.UPPER + words.NEW_LINE,
    ]


@given(st.lists(st.text() | st.text("aB #@&;_*$u/.\n\x1c\u0301\ud800"), max_size=4))
def test_the_words_are_the_texts_without_their_whitespace(texts):
    read = WordEncoder(ENTRIES).read(texts)
    for number, text in enumerate(texts):
        found = (text[start:end] for start, end in read.offsets[read.texts == number])
        assert "".join(found) == "".join(text.split())
