import random

import pytest

from byname.read.pasted import split_pasted

ONE, TWO = "Rutte had to go.\n\nHe knew it.", "Agreed"
PAGES = {
    "one line": f"Anna Smit · 2 hours ago\n{ONE}\nReply Share\n\nbram77 · 1h\n{TWO}\n12\nReply",
    "two lines": f"Anna Smit\n7 months ago (edited)\n{ONE}\n1.2K\nReply\nbram77\n2 days ago\n{TWO}",
    "bullets": f"Anna Smit\n•\n2h ago\n\n{ONE}\n\nUpvote\n3\n\nbram77\n•\n1h ago\n\n{TWO}",
    "blog": f"Anna Smit says:\nMarch 28, 2024 at 2:05 pm\n{ONE}\nReply\nbram77 says:\n{TWO}",
    "dated": f"Anna Smit 28 Mar 2024 14:05\n{ONE}\nbram77 29 Mar 2024 9:00\n{TWO}",
    "time below": f"Anna Smit\n{ONE}\n2d\nLike\nReply\nbram77\n{TWO}\n1d\nLike\nReply",
    "nl": f"Anna Smit op 28 maart 2024 om 14:05\n{ONE}\nBeantwoorden\nbram77 | 3 u\n{TWO}",
    "it": f"Anna Smit\nieri alle 14:05\n{ONE}\nMi piace · Rispondi\nbram77\n2 ore fa\n{TWO}",
}


@pytest.mark.parametrize("page", PAGES)
def test_bylines_become_authors_and_buttons_go(page):
    assert split_pasted("", PAGES[page])[1:] == [("Anna Smit", ONE), ("bram77", TWO)]


@pytest.mark.parametrize(
    ("comments", "expected"),
    [
        ("One.\nTwo.\nThree.", [(None, "One."), (None, "Two."), (None, "Three.")]),
        ("One,\nand more.\n\nTwo.", [(None, "One,\nand more."), (None, "Two.")]),
        ("Anna: One\nmore\nBram B: Two", [("Anna", "One\nmore"), ("Bram B", "Two")]),
        ("Anna Smit\nOne.\n\nBram\nTwo.", [("Anna Smit", "One."), ("Bram", "Two.")]),
        ("Rutte left 2 days ago\nGo Rutte", [(None, "Rutte left 2 days ago"), (None, "Go Rutte")]),
    ],
)
def test_comments_without_times(comments, expected):
    assert split_pasted("", comments)[1:] == expected


def test_an_article_keeps_its_paragraphs_and_loses_its_byline():
    article = "Rutte quits\nBy Cor de Wit\n28 March 2024\n\nHe said so.\n\nWilders cheered."
    expected = ("Cor de Wit", "Rutte quits\n\nHe said so.\n\nWilders cheered.")
    assert split_pasted(article, "") == [expected]
    page = f"{article}\n\n2 comments\n{PAGES['one line']}"
    for fields in ((page, ""), ("", page)):
        assert split_pasted(*fields) == [expected, ("Anna Smit", ONE), ("bram77", TWO)]


def test_any_order_of_lines_loses_no_sentence():
    chance, lines = random.Random(1), "\n".join(PAGES.values()).split("\n")
    for _ in range(300):
        some = chance.choices(lines, k=chance.randrange(12))
        posts = split_pasted("", "\n".join(some))
        assert sum(post.text.count("He knew it.") for post in posts) == some.count("He knew it.")
