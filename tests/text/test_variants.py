import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from byname.text import fold
from byname.text.similar import SimilarNames, is_within
from byname.text.spelling import (
    humps,
    may_be_misspelt,
    readable,
    respellings,
    sound,
    tokens,
    without_ending,
)
from byname.text.variants import Part, likeness

VARIANTS = [  # a name, a full name, which part of it the name is, and a near miss
    ("Okafor", "Ngozi Okafor", "last", "Okoye"),
    ("Ngozi", "Ngozi Okafor", "first", "Ngoma"),
    ("van Dalen", "Piet van Dalen", "last", "van Buren"),
    ("Okaffor", "Ngozi Okafor", "last", "Oxford"),
    ("N. Okafor", "Ngozi Okafor", "whole", "M. Okafor"),
    ("Paollo Neri", "Paolo Neri", "whole", "Paola Neri"),
    ("Bob Tarn", "Robert Tarn", "whole", "Bill Tarn"),
    ("Kranbrouk", "Anna Cranbrook", "last", "Cranmer"),
    ("Tarantini", "Tarantino", "whole", "Tarzan"),
    ("RSPB", "Royal Society for the Protection of Birds", "initials", "RSPCA"),
    ("wifi6", "Wi-Fi 6", "whole", "wifi 5"),
    ("vd Molen", "Iris van der Molen", "last", "vd Mast"),
    ("v.d. Molen", "Iris van den Molen", "last", "v.d. Mast"),
    ("Neri Paolo", "Paolo Neri", "whole", "Neri Mario"),
    ("Tarn Jr", "Robert Tarn Jr.", "last", "Robert Tarn"),
    ("Bidden", "Ann Biden", "last", "Potan"),
    ("QX90", "Acme QX90", "last", "QX80"),
    ("Acme Phone", "Acme Phone Holdings", "first", "Acme Drone"),
]


def name(text):
    return tokens(fold(text))


@pytest.mark.parametrize(("short", "full", "part", "miss"), VARIANTS)
def test_variants_are_found_and_near_misses_are_not(short, full, part, miss):
    assert likeness(name(short), name(full)).part == Part[part.upper()]
    assert likeness(name(miss), name(full)) is None


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Nova 8", "Nova 8a"),
        ("Nova 8", "Nova 8 Pro"),
        ("Nova", "Nova 8"),
        ("Nova X", "Nova XR"),
        ("Nova XS", "Nova X"),
        ("TZ200", "FZ200"),
    ],
)
def test_other_models_are_no_variants(one, other):
    assert likeness(name(one), name(other)) is None
    assert likeness(name(other), name(f"Acme {other}")).part == Part.LAST


def test_a_pet_form_stands_for_a_first_name_and_no_surname():
    assert likeness(name("Billy"), name("William Tarn")).part == Part.FIRST
    assert likeness(name("Billy"), name("Ada William")) is None


def test_a_common_name_is_no_slip_for_another():
    assert may_be_misspelt("ada thrael", "ada thrale", "en")
    assert may_be_misspelt("stephen tarn", "steven tarn", "en")
    assert not may_be_misspelt("mark tarn", "mary tarn", "en")
    assert not may_be_misspelt("ada yarnold", "ada karnold", "en")
    assert not may_be_misspelt("nova iii", "nova ii", "en")
    assert not may_be_misspelt("dqviii", "dqvii", "en")


def test_respellings_undo_symbols_and_stretching():
    assert "microsoft" in respellings("micro$oft")
    assert "yahoo" in respellings("yah00")
    assert {"mesi", "messi"} & set(respellings("messiiii")) == {"messi"}
    assert respellings("messi") == respellings("ps5") == respellings("rocky iii") == []


def test_endings_depend_on_the_language_and_spare_model_names():
    assert without_ending("jansens", "nl") == ["jansen"]
    assert without_ending("jansens", "it") == without_ending("nova 5s", "en") == []


def test_readable_names_have_no_entities_or_line_breaks():
    assert readable("Marks &amp;\n Spencer") == "Marks & Spencer"
    assert readable("Tom&copy") == "Tom&copy"


def test_humps_part_a_hashtag():
    tag = "SaveNHSNow24"
    assert [tag[a:b] for a, b in humps(tag)] == ["Save", "NHS", "Now", "24"]
    assert humps("savenhs") == [(0, 7)]


def test_sound_ignores_spelling_but_not_consonants():
    assert sound("Philipsen") == sound("Filipzen") != sound("Philemon")


@given(st.lists(st.text("abc", min_size=1, max_size=6)), st.text("abc", min_size=1, max_size=6))
def test_the_index_finds_what_comparing_all_would(names, wanted):
    expected = {n for n in names if n[0] == wanted[0] and is_within(n, wanted, 2)}
    assert SimilarNames(names).near(wanted, 2) == sorted(
        (Levenshtein.distance(n, wanted), n) for n in expected
    )
