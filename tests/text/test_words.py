import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname.text import fold, language
from byname.text.words import after_titles, find_words, follows_title


def words(text):
    return [text[start:end] for start, end in find_words(text)]


def test_symbols_and_entities_for_letters_stay_inside_a_word():
    assert words("Ke$ha in Kroati&euml; &quot;ok&quot;") == ["Ke$ha", "in", "Kroati&euml;", "ok"]
    assert words("$5 or 5$") == ["5", "or", "5"]


def test_addresses_and_handles_are_no_words():
    assert words("@rome see https://example.org/Rome in #Rome") == ["see", "in", "Rome"]
    assert words("me@home") == ["me", "home"]


@given(st.text())
def test_words_are_in_order_and_not_empty(text):
    edges = [edge for word in find_words(text) for edge in word]
    assert edges == sorted(edges)
    assert all(words(text))


@pytest.mark.parametrize(
    ("name", "lang", "rest"),
    [
        ("Prime Minister Ada Holt", "en", "Ada Holt"),
        ("Prime Video", "en", "Prime Video"),
        ("de heer Van Dam", "nl", "Van Dam"),
        ("de Haan", "nl", "de Haan"),
        ("dott.ssa Neri", "it", "Neri"),
        ("Dottore", "it", "Dottore"),
    ],
)
def test_titles_come_off_only_before_a_name(name, lang, rest):
    assert name[after_titles(name, lang) :] == rest


def test_a_title_is_seen_before_an_offset():
    assert follows_title("ask Mrs. Holt", 9, "en")
    assert not follows_title("ask hers Holt", 9, "en")


def test_folding_drops_case_and_accents_but_not_letters():
    assert fold(" Łódź  STRAßE ") == "lodz strasse"
    assert fold("Lodz") != fold("Lods")


def test_a_language_without_lists_has_empty_ones():
    assert "mevrouw" in language("nl").words("titles")
    assert language("../nl").words("titles") == language("fy").words("titles") == frozenset()


@pytest.mark.parametrize(
    ("lang", "word", "name"),
    [("en", "Umbrella", "Lisbon"), ("nl", "fietspomp", "Zwolle"), ("it", "ombrello", "Perugia")],
)
def test_ordinary_words_are_told_from_names(lang, word, name):
    ordinary, proper = map(language(lang).vocabulary.word, (word, name))
    assert ordinary.in_dictionary
    assert ordinary.ordinary > 0.7 > 0.3 > proper.ordinary


def test_english_words_are_ordinary_in_other_languages_too():
    assert language("nl").vocabulary.word("yesterday").ordinary > 0.7
    assert language("nl").vocabulary.word("yesterdax").ordinary == 0
