import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname.read import parse_thread
from byname.read.fields.markup import from_cell, from_html
from byname.read.quotes import copied

ARTICLE = (
    "Rutte doesn't want to talk with Wilders, he said after seeing The Lord of the Rings "
    'and reading "Il nome della rosa".'
)


def quoted(*texts):
    thread = parse_thread({"posts": [{"text": text} for text in texts]})
    return [[post.text[start:end] for start, end in post.quotes] for post in thread.posts]


@pytest.mark.parametrize(
    "passage",
    [
        '"want to talk with Wilders"', "“RUTTE doesn’t want to talk”", "«to talk with Wilders...»",
        "'Rutte doesn't want to talk'", "„Rutte doesn't want to … talk with Wilders he said”",
        "> anything", ">> nested", "[quote=Anna]a [quote]b[/quote] c[/QUOTE]",
    ],
)  # fmt: skip
def test_quotes_are_marked(passage):
    assert quoted(ARTICLE, f"So:\n{passage}\nMeloni too.") == [[], [passage]]


@pytest.mark.parametrize(
    "comment",
    [
        '"with Wilders"', '"want to talk with Meloni"', "want to talk with Wilders",
        '"The Lord of the Rings"', '"Il nome della rosa"', "Rutte > Wilders", ">50% for Rutte",
        ">:( Rutte", "[quote] Rutte",
    ],
)  # fmt: skip
def test_a_commenters_own_words_are_not(comment):
    assert quoted(ARTICLE, comment) == [[], []]


def test_only_the_later_post_quotes():
    passage = '"nobody in The Hague will ever trust Rutte again"'
    assert quoted("> The article's own quote", passage, passage) == [[], [], [passage]]


def test_copied():
    assert copied("> to talk with Wilders!", ARTICLE)
    assert copied("[quote=Anna]with Wilders[/quote]", ARTICLE)
    assert not copied("> with Wild", ARTICLE)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>One</p>\n<p>Two<br>\nthree</p>", "One\n\nTwo\nthree"),
        ('<a href="/x">Ru<b>tte</b></a>&nbsp; &amp;&#233;', "Rutte &é"),
        ("<ul><li>A</li><li>B</li></ul><table><td>C</td><td>D</td></table>", "A\nB\n\nC D"),
        ("a<script>x<p>y</script><!-- z --><embed src=x>b", "ab"),
        ("I <3 <Rutte>, 1 < 2 &lt;b&gt; ?a&copy=1", "I <3 <Rutte>, 1 < 2 <b> ?a&copy=1"),
        ("<!-- never closed", "<!-- never closed"),
    ],
)
def test_html_becomes_text(markup, text):
    assert from_html(markup) == text


def test_a_block_quote_keeps_its_offsets():
    text = from_html("A &amp; <blockquote><p>B<blockquote>C</blockquote>D</blockquote> E")
    assert [text[start:end] for start, end in text.quotes] == ["B\n\nC\n\nD"]


def test_a_cell_loses_only_what_a_comment_system_wrote(files):
    assert from_cell("a<br>G&amp;M <script>x</script>") == "a\nG&M <script>x</script>"
    assert from_cell("<b>a</b>  b") == "<b>a</b>  b"
    assert files.read("text\na<br>b", keep_html=True)[0].posts[1].text == "a<br>b"


@given(
    st.lists(st.sampled_from(["<blockquote>", "</blockquote>", "<br>", "&amp;", "é", " ", "\n"]))
)
def test_quotes_lie_within_the_text(pieces):
    text = from_html("".join(pieces))
    quotes = getattr(text, "quotes", ())
    assert text.count("é") == pieces.count("é")
    assert all(0 <= start < end <= len(text) for start, end in quotes)
