"""What a name refers to. The spans are fixed, so nothing here depends on the recogniser."""

import json

import pytest

from byname.kb import Bases


@pytest.mark.parametrize(
    ("typed", "lang", "name"),
    [
        ("[Merkel|P]", "en", "Angela Merkel"),
        ("[ANGELA MERKEL|P]", "en", "Angela Merkel"),
        ("[Micro$oft|O]", "en", "Microsoft"),
        ("[Portugaaaal|L]", "en", "Portugal"),
        ("[copenhagn|L]", "en", "Copenhagen"),
        ("[Billy Clinton|P]", "en", "Bill Clinton"),
        ("[Barack\nObama|P]", "en", "Barack Obama"),
        ("[Siemens Ltd|O]", "en", "Siemens"),
        ("#[SouthAfrica|L]", "en", "South Africa"),
        ("[Kroati&euml;|L]", "nl", "Kroatië"),
        ("[Merkels|P]", "nl", "Angela Merkel"),
        ("[Londra|L]", "it", "Londra"),
        ("[Copenhagen|L]", "nl", "Kopenhagen"),
    ],
)
def test_a_page_is_found_however_its_name_is_typed(last, typed, lang, name):
    assert list(last(f"so {typed} then", lang=lang).values()) == [name]


@pytest.mark.parametrize("typed", ["Orla Merkel", "Joop van Gaal", "Quenby Thrale", "Portwick"])
def test_a_name_that_only_resembles_a_page_gets_none(last, typed):
    assert last(f"so [{typed}|P] then") == {typed: f"~{typed}"}


def test_an_entity_is_the_same_in_every_language(link):
    names = {"en": "Germany", "nl": "Duitsland", "it": "Germania"}
    found = [link(f"[{name}|L]", lang=lang)[0][0] for lang, name in names.items()]
    assert len({mention.entity for mention in found}) == 1
    assert {mention.wiki: mention.title for mention in found} == names


def test_a_local_person_is_not_the_famous_bearer_of_the_surname(last):
    comment = "[Merkel|P] should resign"
    assert last("Councillor [Orla Merkel|P] shuts the pool", comment) == {"Merkel": "~Orla Merkel"}
    assert last("[Germany|L] shuts its reactors", comment) == {"Merkel": "Angela Merkel"}


@pytest.mark.parametrize("typed", ["Thrale", "quenby", "Thrail", "Q. Thrale", "Quenby Traal"])
def test_a_local_entity_gathers_its_variants(last, typed):
    article = "[Quenby Thrale|P] wins the seat"
    assert last(article, f"well done [{typed}|P] and [Brannock|P]") == {
        typed: "~Quenby Thrale",
        "Brannock": "~Brannock",
    }


def test_a_local_body_does_not_absorb_the_place_in_its_name(last):
    found = last("The [Lisbon Drossel Union|O] meets", "[Drossel Union|O] runs [Lisbon|L]")
    assert found == {"Drossel Union": "~Lisbon Drossel Union", "Lisbon": "Lisbon"}


def test_the_full_name_may_come_after_the_short_one(link):
    posts = link("[Thrale|P] wins", "[Brannock|P] lost", "Good for [Quenby Thrale|P]")
    assert [post[0].name for post in posts] == ["Quenby Thrale", "Brannock", "Quenby Thrale"]


def test_initials_stand_for_a_name_in_the_thread(last):
    article = "The [Harbour Residents Trust|O] objects"
    assert last(article, "[HRT|O] and [HRB|O] agree") == {
        "HRT": "~Harbour Residents Trust",
        "HRB": "~HRB",
    }


def test_a_reply_means_the_bearer_that_its_parent_named(link):
    lines = ["Election night", "[Ada Thrale|P] won", "[Piers Thrale|P] lost", "[Thrale|P] spoke"]
    for parent, name in (("p1", "Ada Thrale"), ("p2", "Piers Thrale")):
        assert link(*lines, parents=[None, "p0", "p0", parent])[-1][0].name == name


def test_one_spelling_can_mean_a_city_and_its_club(link):
    posts = link(
        "Il [Milan|O] e la [Juventus|O] in [Serie A|M]",
        "Il [Genoa|O] batte il [Torino|O]",
        "Domani vado a [Torino|L] in treno, poi a [Venezia|L]",
        lang="it",
    )
    assert (posts[1][1].title, posts[2][0].title) == ("Torino Football Club", "Torino")


def test_after_a_word_of_direction_the_type_chooses_between_town_and_club(last):
    assert last("We drove from [Leeds|L] to [Monza|L]") == {"Leeds": "Leeds", "Monza": "Monza"}
    assert last("They lost to [Monza|O]") == {"Monza": "AC Monza"}


def test_product_codes_stay_apart(last):
    found = last("[Acme QX90|M] reviewed", "[QX90|M], [QX80|M] or [Acme QX90 Pro|M]?")
    assert found == {"QX90": "~Acme QX90", "QX80": "~QX80", "Acme QX90 Pro": "~Acme QX90 Pro"}


@pytest.fixture(scope="module")
def two_mercers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base") / "en"
    folder.mkdir()
    people = [
        "Ida Mercer\tPER\t50\tviolinist of the orchestra, known for her concerto recordings",
        "Joel Mercer\tPER\t50\tgoalkeeper who saved penalties in the playoffs",
        "Fenwick Rovers\tORG\t90\t",
        "Larch Quartet\tORG\t90\t",
    ]
    others = [f"Page {number}\t\t1\t" for number in range(20)]
    rows = ["title\ttype\tpopularity\tdescription", *people, *others]
    (folder / "entities.tsv").write_text("\n".join(rows))
    links = "source\ttarget\nJoel Mercer\tFenwick Rovers\nIda Mercer\tLarch Quartet\n"
    (folder / "links.tsv").write_text(links)
    return Bases([folder], starter=False)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("[Mercer|P] led the orchestra through the concerto", "Ida Mercer"),
        ("[Mercer|P] saved two penalties in the playoffs", "Joel Mercer"),
        ("[Mercer|P] has left the [Larch Quartet|O]", "Ida Mercer"),
        ("[Mercer|P] has left [Fenwick Rovers|O]", "Joel Mercer"),
    ],
)
def test_context_words_and_links_choose_between_namesakes(last, two_mercers, text, name):
    assert last(text, bases=two_mercers)["Mercer"] == name


def test_a_doubtful_link_scores_lower_than_a_sure_one(link):
    sure, doubtful = link("[Angela Merkel|P] met [Johnson|P.7]")[0]
    assert 0 < doubtful.score < sure.score - 0.15 < sure.score <= 1


def test_the_reason_says_where_the_entity_came_from(link):
    posts = link("[Quenby Thrale|P] visits [Portugal|L]", "[Thrale|P] or [Thrail|P]")
    reasons = [mention.reason for post in posts for mention in post]
    assert reasons == ["no page", "title", "named in thread", "misspelling in thread"]


def test_explaining_adds_evidence_and_runners_up_and_changes_nothing(link):
    lines = "[Orla Merkel|P] shuts the pool", "[Merkel|P] should resign"
    (plain,), (explained,) = (link(*lines, explain=flag)[1] for flag in (False, True))
    found = json.loads(json.dumps(explained.to_dict()))
    explanation = found.pop("explanation")
    assert found == plain.to_dict()
    assert explanation["evidence"]["a person whom the article names"] > 0.05
    assert all(explanation["evidence"].values())
    others = {other["name"]: other for other in explanation["runners_up"]}
    assert "Orla Merkel" not in others
    assert others["Angela Merkel"]["wiki"] == "en"
    assert others["Angela Merkel"]["score"] < explanation["evidence"]["beats the others"]
