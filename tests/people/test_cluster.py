import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byname.errors import BynameError
from byname.evaluate.b_cubed import b_cubed
from byname.evaluate.people import report
from byname.people.cluster import METHODS, cluster_people
from byname.people.default import method as default


def f1(documents, **options):
    return report(documents, cluster_people(documents, **options))["b_cubed"]["f1"]


def about(name, *texts):
    return [{"name": name, "id": i, "lang": "en", "text": text} for i, text in enumerate(texts)]


def persons(documents, **options):
    return [answer["person"] for answer in cluster_people(documents, **options)]


def test_namesakes_in_three_languages(news):
    assert f1(news) == 100
    assert f1(news, method="paper") > 85


def test_the_baselines(news):
    assert (f1(news, method="all-in-one"), f1(news, method="one-in-one")) == (66.7, 50)


@pytest.mark.parametrize(
    "change",
    [
        lambda d: {"text": d["text"].lower()},
        lambda d: {"text": d["text"].replace(d["name"], "")},
        lambda d: {"lang": None},
        lambda d: {"text": d["text"] + "\nDaily Bugleworth syndicate, reprints via Quillhaven Ltd"},
    ],
    ids=["lower case", "without the name", "without a language", "one footer"],
)
def test_damaged_text_gives_the_same_persons(news, change):
    assert f1([document | change(document) for document in news]) == 100


def test_sharing_a_second_language_is_no_likeness(news):
    texts = [d["text"].replace(d["name"], "John Smith") for d in news[6:]]
    documents = [document | {"lang": None} for document in about("John Smith", *texts)]
    found = persons(documents)
    assert b_cubed([[i // 3] for i in range(12)], found).f1 == 1


def test_ids_and_labels(news):
    assert {(answer["person"], answer["label"]) for answer in cluster_people(news[:12])} == {
        ("local:Marco Bianchi~attaccante", "Marco Bianchi, attaccante"),
        ("local:Marco Bianchi~trento", "Marco Bianchi, sindaco, Trento"),
        ("local:Jan de Vries~zwolle", "Jan de Vries, raadslid, Zwolle"),
        ("local:Jan de Vries~breda", "Jan de Vries, bakker, Breda"),
    }
    assert persons(news[:3]) == ["local:Marco Bianchi"] * 3


@pytest.mark.parametrize("method", METHODS)
def test_order_does_not_matter(news, method):
    assert persons(news[::-1], method=method)[::-1] == persons(news, method=method)


def test_a_rare_name_needs_more_evidence_for_a_split():
    texts = ["Jan de Vries wil een fietsbrug in Zwolle.", "Jan de Vries wint goud met zijn brood."]
    rare, common = (
        default.compare("Jan de Vries", texts, ["nl"], bearers, []).chances[0, 1]
        for bearers in (1, 3000)
    )
    assert rare > common


STORIES = [
    "Senator John Smith voted against the tax bill on Tuesday, and said that it favours the rich.",
    "Senator John Smith visited the victims of the flood, and promised them federal aid.",
    "John Smith said that the hospital needs more money, and blamed the government.",
    "The ambassador met John Smith and two other lawmakers for talks on trade.",
    "Protesters gathered at the office of John Smith after his speech on immigration.",
]


def test_unrelated_stories_are_one_person_until_one_speaks_against_it():
    striker = "Striker John Smith scored twice as Leeds beat Hull in the cup."
    assert len(set(persons(about("John Smith", *STORIES)))) == 1
    *senator, other = persons(about("John Smith", *STORIES, striker))
    assert len(set(senator)) == 1
    assert other not in senator


@pytest.mark.parametrize("at_once", [400, 5])
def test_councillors_of_two_towns_are_two_whatever_they_discuss(monkeypatch, at_once):
    monkeypatch.setattr(default, "AT_ONCE", at_once)
    monkeypatch.setattr(default, "BLOCK", 3)
    forms = ["Councillor John Smith of {} wants {}.", "In {}, councillor John Smith opposes {}."]
    texts = [
        form.format(town, subject)
        for town in ("Leeds", "Bristol")
        for form in forms
        for subject in ("a new pool", "higher parking fees", "the budget")
    ]
    found = persons(about("John Smith", *texts))
    assert found == ["local:John Smith~leeds"] * 6 + ["local:John Smith~bristol"] * 6


def test_the_cluster_that_fits_a_page_gets_its_id(news):
    premier = "Premier Mark Rutte (VVD) zegt dat het kabinet de NAVO steunt."
    texts = [premier, *(d["text"].replace("Jan de Vries", "Mark Rutte") for d in news[9:12])]
    documents = [document | {"lang": "nl"} for document in about("Mark Rutte", *texts)]
    assert persons(documents, phonebook={"Mark Rutte": 50}) == ["Q57792", *["local:Mark Rutte"] * 3]


def test_a_large_name_is_clustered_in_blocks(monkeypatch):
    monkeypatch.setattr(default, "AT_ONCE", 50)
    chance = random.Random(0)
    gold = [chance.randrange(8) for _ in range(150)]
    texts = [
        "John Smith " + " ".join(f"w{person}x{chance.randrange(25)}" for _ in range(20))
        for person in gold
    ]
    found = default.group("John Smith", texts, ["en"], 1000, [None] * len(texts))
    assert b_cubed([[p] for p in gold], found).f1 > 0.97


@settings(max_examples=40)
@given(st.text(max_size=12), st.lists(st.text(max_size=40), min_size=1, max_size=4))
def test_any_text_gets_an_answer(name, texts):
    assert len(persons(about(f"{name}x", *texts))) == len(texts)


@pytest.mark.parametrize(
    ("documents", "options", "message"),
    [
        ([{"id": 1, "text": ""}], {}, "`name`"),
        ([{"name": "A B", "text": ""}], {}, "`id`"),
        ([{"name": "A B", "id": 1, "text": 5}], {}, "`text`"),
        ([{"name": "A B", "id": 1, "text": text} for text in "xy"], {}, "have the id 1"),
        ([], {"method": "best"}, "choose from"),
        ([], {"diameters": (2, 0.9)}, "between 0 and 1"),
        (about("A B", *[""] * 10_001), {"method": "paper"}, "limit"),
    ],
)
def test_bad_input_is_named(documents, options, message):
    with pytest.raises(BynameError, match=message):
        cluster_people(documents, **options)
