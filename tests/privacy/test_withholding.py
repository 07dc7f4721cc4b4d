import pytest

from byname.kb import Bases
from byname.privacy.withholding import Withheld

AUTHORS = ["Wilma J. Oxbarrow", "@PietVenn_84", "u/zorbo77", "Mark", "Anna Tarnwick", "Orla Kesh"]
PUBLISHED = ["Tarnwick", "Dorothy", "Orla Kesh"]


@pytest.fixture(scope="module")
def withheld(tmp_path_factory):
    own = tmp_path_factory.mktemp("own") / "own.csv"
    own.write_text("name,aliases,type\nFenna Dijkstra,Burgemoeder,PER\nZorbix,Zorbi*,ORG\n")
    return Withheld(AUTHORS, Bases([own]), PUBLISHED, common=["Ollie", "Wilma"]).name


@pytest.mark.parametrize(
    "name",
    [
        "wilma j oxbarrow", "Wilma Oxbarrow", "Oxbarrow", "Oxbarrows", "Piet Venn", "Venn, Piet",
        "Piet Venn (painter)", "Dear Piet Venn", "Zorbo", "Thanks Zorbo", "Anna Tarnwik",
        "Orla Kesh", "Fenna Dijkstra", "dijkstra", "Burgemoeder", "Team Fenna Dijkstra",
        "Zorbix Zero", "Zorbixland", "Priscilla", "Wilma",
    ],
)  # fmt: skip
def test_what_stays_on_the_machine(withheld, name):
    assert withheld(name)


@pytest.mark.parametrize(
    "name",
    ["Mark Quillfeather", "Orla Venn", "Edda Dijkstra", "Tarnwick", "Dorothy", "Zobo", "Ollie"],
)
def test_what_may_be_sent(withheld, name):
    assert not withheld(name)
