"""Namesakes across threads, on invented Dutch and Italian news: no labelled set exists for them."""

import json
import random
import re

import pytest

from byname.kb import Bases
from byname.model import Entity, Mention, Post, Span, Thread
from byname.people.persons import Person
from byname.people.threads import identify, namesakes, profiles

MARKED = re.compile(r"\[(PER|LOC|ORG) (.+?)\]")
SUBJECTS = ["het zwembad", "de begroting", "de jeugdzorg", "een fietsbrug", "het afval"]


@pytest.fixture(scope="module")
def bases():
    return Bases()


@pytest.fixture(scope="module")
def persons(bases):
    """The person for the first name of each thread: an article, or it and its comments."""

    def post(number, marked, lang):
        text, mentions = "", []
        parts = MARKED.split(marked)
        for plain, kind, name in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
            text += plain + name
            pages = [c.page for c in bases.candidates(name, lang) if c.sources & {"title", "bare"}]
            entity = bases.entity(pages[0], lang) if pages else Entity.local(name)
            span = Span(len(text) - len(name), len(text), kind)
            mentions.append(Mention.of(text, span, entity, 1, "given"))
        return Post(str(number), text + parts[-1], mentions=tuple(mentions))

    def run(lang, threads, shuffle=None):
        stored, linked = {}, []
        for number, texts in enumerate(threads):
            posts = [post(*each, lang) for each in enumerate(texts.split(" || "))]
            thread = Thread(f"t{number}", tuple(posts), lang)
            m = next(mention for mention in thread.mentions if mention.type == "PER")
            linked.append(Person(Entity(m.entity, m.name, m.title, m.wiki, m.qid), m.name))
            if own := [p for p in profiles(thread) if p["entity"] == m.entity]:
                stored[number] = own[0]
        order = random.Random(shuffle).sample(list(stored), len(stored))
        found = identify([json.loads(json.dumps(stored[i])) for i in order], bases)
        return list((dict(enumerate(linked)) | dict(zip(order, found, strict=True))).values())

    return lambda lang, threads, shuffle=0: run(lang, threads, shuffle)


def ids(found):
    return [person.entity.id for person in found]


COUNCILLORS = [
    "Raadslid [PER Jan de Vries] uit [LOC Zwolle] wil meer fietspaden.",
    "In [LOC Breda] stemde gemeenteraadslid [PER Jan de Vries] tegen de nieuwe parkeergarage.",
    "Het Zwolse raadslid [PER Jan de Vries] is bezorgd over de jeugdzorg.",
    "[PER Jan de Vries], raadslid in [LOC Breda], bezocht het zwembad van [LOC Zwolle].",
    "Drukte in [LOC Breda] door carnaval. [PER Jan de Vries] vraagt om meer toezicht.",
]


def test_two_councillors_are_two_labelled_entities(persons):
    found = persons("nl", COUNCILLORS)
    zwolle, breda = ids(found)[:2]
    assert ids(found) == [zwolle, breda, zwolle, breda, breda]
    assert zwolle != breda
    assert all(re.fullmatch(r"local:Jan de Vries~[0-9a-f]+", each) for each in (zwolle, breda))
    assert found[0].label == "Jan de Vries, raadslid, Zwolle"
    assert found[0].entity.name == "Jan de Vries"


def test_an_adjective_gives_the_town_but_not_the_country(persons):
    texts = [f"De {a} wethouder [PER Jan de Vries] stopt." for a in ("Utrechtse", "Bredase")]
    assert [person.label.split()[-1] for person in persons("nl", texts)] == ["Utrecht", "Breda"]
    texts[1] = texts[1].replace("Bredase", "Nederlandse")
    assert ids(persons("nl", texts)) == ["local:Jan de Vries"] * 2


def test_the_order_of_threads_does_not_matter(persons):
    assert all(persons("nl", COUNCILLORS, seed) == persons("nl", COUNCILLORS) for seed in range(5))


def test_one_councillor_in_forty_threads_is_one(persons):
    forms = [
        "Raadslid [PER Jan de Vries] uit [LOC Zwolle] praat over {}.",
        "Ruzie in [LOC Zwolle] over {}. Volgens [PER Jan de Vries] moet het anders.",
        "Wethouder [PER Jan de Vries] van [LOC Zwolle] ging in [LOC Utrecht] kijken naar {}.",
        "[LOC Nederland] worstelt met {}, zegt raadslid [PER Jan de Vries].",
        "Nieuws over {}. || Die [PER Jan de Vries] is een echte bakker, hij bakt er niets van.",
        "Ondernemer [PER Jan de Vries] uit [LOC Zwolle] betaalt mee aan {}.",
        "Op vakantie in [LOC Venetië] zwijgt [PER Jan de Vries] over {}.",
        "In [LOC Stadshagen] sprak de Zwolse wethouder [PER Jan de Vries] over {}.",
    ]
    found = persons("nl", [form.format(subject) for form in forms for subject in SUBJECTS])
    assert ids(found) == ["local:Jan de Vries"] * 40


def test_a_visit_to_another_town_splits_nobody(persons):
    home = [f"Raadslid [PER Jan de Vries] uit [LOC Zwolle] praat over {s}." for s in SUBJECTS * 2]
    visit = "In [LOC Breda] bekeek raadslid [PER Jan de Vries] een parkeergarage."
    assert ids(persons("nl", [*home, visit])) == ["local:Jan de Vries"] * 11


def test_threads_beyond_those_compared_follow_their_town(persons, monkeypatch):
    expected = persons("nl", COUNCILLORS * 3)
    monkeypatch.setattr(namesakes, "COMPARED", 4)
    assert persons("nl", COUNCILLORS * 3) == expected


def test_a_minister_may_travel_but_a_mayor_has_one_town(persons):
    towns = ["Trento", "Bari", "Napoli"]
    visits = [f"A [LOC {town}] il ministro [PER Marco Bianchi] apre la fiera." for town in towns]
    mayors = [f"Il sindaco di [LOC {town}], [PER Marco Bianchi], apre la fiera." for town in towns]
    assert len(set(ids(persons("it", visits)))) == 1
    assert [person.label for person in persons("it", mayors)] == [
        f"Marco Bianchi, sindaco, {town}" for town in towns
    ]


def test_a_setting_alone_splits_a_common_name_and_not_a_rare_one(persons):
    def count(name):
        texts = [
            f"A [LOC {t}] il consigliere [PER {name}] critica il bilancio."
            for t in ("Bari", "Trento")
        ]
        return len(set(ids(persons("it", texts))))

    assert (count("Marco Bianchi"), count("Ottavio Brambillasca")) == (2, 1)


def test_professions_from_different_lives_are_different_persons(persons):
    striker = "Doppietta dell'attaccante [PER Marco Bianchi]: la squadra vince il derby."
    surgeon = "Il chirurgo [PER Marco Bianchi] ha operato cento pazienti nel nuovo reparto."
    coach = "L'allenatore [PER Marco Bianchi] promette la salvezza ai tifosi."
    first, second, third = ids(persons("it", [striker, surgeon, coach]))
    assert first == third != second


def test_a_baker_is_split_from_the_famous_page(persons):
    premier, baker = persons(
        "nl",
        [
            "Premier [PER Mark Rutte] verdedigt de begroting.",
            "Bakker [PER Mark Rutte] uit [LOC Urk] wint een prijs met zijn krentenbrood.",
        ],
    )
    assert premier.entity.title == "Mark Rutte"
    assert baker == (Entity.local("Mark Rutte"), "Mark Rutte, bakker, Urk")
    (plumber,) = persons(
        "it", ["[PER Paolo Rossi], 52 anni, idraulico di [LOC Trento], va in pensione."]
    )
    assert plumber == (Entity.local("Paolo Rossi"), "Paolo Rossi, idraulico, Trento")


def test_a_local_namesake_takes_the_threads_of_his_town(persons):
    councillor, budget, cup, far = ids(
        persons(
            "it",
            [
                "A [LOC Trento] il consigliere [PER Paolo Rossi] chiede una pista ciclabile.",
                "[LOC Trento] vota il bilancio. Contrario [PER Paolo Rossi].",
                "[LOC Trento] ricorda [PER Paolo Rossi] e il Mondiale del grande attaccante.",
                "[LOC Bari] ricorda [PER Paolo Rossi].",
            ],
        )
    )
    assert councillor == budget == "local:Paolo Rossi" != cup == far


@pytest.mark.parametrize(
    "thread",
    [
        "[PER Mark Rutte] bezoekt bakker [PER Kees Kramer] in [LOC Urk].",
        "[PER Mark Rutte], bakker [PER Kees Kramer] en anderen aten taart in [LOC Urk].",
        "Leraar [PER Mark Rutte] geeft les in [LOC Den Haag], als het kabinet niet vergadert.",
        "Schrijver [PER Mark Rutte] signeert in [LOC Urk].",
        "Pianist [PER Mark Rutte] speelt een concert in [LOC Leiden].",
        "Nieuws uit [LOC Urk]. || Bakker [PER Mark Rutte] uit [LOC Urk] bakt er niets van.",
    ],
)
def test_the_famous_keep_their_page(persons, thread):
    assert persons("nl", [thread])[0].entity.title == "Mark Rutte"


def test_own_entities_are_never_split(tmp_path):
    table = tmp_path / "own.csv"
    table.write_text("title,type\nJan de Vries,PER\n")

    def stored(town):
        text = f"Raadslid Jan de Vries uit {town}"
        mention = Mention.of(text, Span(9, 21, "PER"), Entity.local("Jan de Vries"), 1, "given")
        return profiles(Thread(town, (Post("0", text, mentions=(mention,)),), "nl"))[0]

    both = [stored("Zwolle"), stored("Breda")]
    assert len(set(ids(identify(both, Bases([table]))))) == 1
    assert len(set(ids(identify(both, Bases())))) == 2
