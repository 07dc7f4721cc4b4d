"""Which stretches of text are names, given spans as a recogniser might get them wrong."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname.model import TYPES, Post, Span, Thread
from tests.link.conftest import method


@pytest.mark.parametrize(
    ("line", "lang", "surfaces"),
    [
        ("ask [Mrs Thrale|P]", "en", ["Thrale"]),
        ("ask [Papa Francesco|P]", "it", ["Papa Francesco"]),
        ("in [the Netherlands|L]", "en", ["Netherlands"]),
        ("in [The Hague|L]", "en", ["The Hague"]),
        ("[Merkel's|P] speech", "en", ["Merkel"]),
        ("shares of [Siemens Corp|O]. fell", "en", ["Siemens Corp."]),
        ("shares of [Siemens|O]. fell", "en", ["Siemens"]),
        ("lunch at [McDonald|O]'s", "en", ["McDonald's"]),
        ("parla [dell'Austria|L]", "it", ["Austria"]),
        ("parla [D'Alema|P]", "it", ["D'Alema"]),
        ("naar [Kroati|L]&euml; toe", "nl", ["Kroati&euml;"]),
        ("volgens K. [Drosselaar|P] niet", "nl", ["K. Drosselaar"]),
        ("de [CDA-leider|O.7] zei", "nl", ["CDA"]),
        ("zegt [Louis|P] van [Gaal|P] nu", "nl", ["Louis van Gaal"]),
        ("zegt [Kees de Vries|P] nu", "nl", ["Kees de Vries"]),
        ("says [Will Thrale|P] now", "en", ["Will Thrale"]),
        ("at the [Harbour Residents Trust|O] now", "en", ["Harbour Residents Trust"]),
        ("in [New|L] [Zealand|L] now", "en", ["New Zealand"]),
        ("saw [Angela Merkel Emmanuel Macron|P] there", "en", ["Angela Merkel", "Emmanuel Macron"]),
        ("the [Danish|M] love [Denmark|L]", "en", ["Denmark"]),
        ("#PrayFor[Portugal|L.4] #PrayForRain", "en", ["Portugal"]),
        ("İİ ẞ 🇵🇹 [Portugal|L]", "en", ["Portugal"]),
    ],
)
def test_boundaries_are_put_right(last, line, lang, surfaces):
    assert list(last(line, lang=lang)) == surfaces


def test_a_name_inside_a_longer_one_is_not_counted_again(last):
    article = "[New York|L] votes"
    assert list(last(article, "says the [New York Times|O]")) == ["New York Times"]


def test_a_missed_name_is_found_from_the_thread(last):
    comment = "i trust drosselaar but not brannock"
    assert last("[Ada Drosselaar|P] wins", "[Drosselaar|P] again", comment) == {
        "drosselaar": "~Ada Drosselaar"
    }


def test_a_hint_is_taken_only_with_other_evidence(last):
    assert last("off to [portugal|L.3] for some [sunshine|L.3]") == {"portugal": "Portugal"}


@pytest.mark.parametrize(
    ("article", "comment", "lang"),
    [
        ("[Ada Brook|P] wins", "we walked by the brook with a crook", "en"),
        ("[Ada March|P] wins", "we will march on the town hall", "en"),
        ("The [United Nations|O] meet", "other nations and states pay more", "en"),
        ("The [US|L] votes", "THEY NEVER LISTEN TO [US|L.8] ANYWAY", "en"),
        ("[Piet de Haan|P] wint", "om vijf uur kraait de haan al", "nl"),
        ("[Ada Fontana|P] vince", "c'è una fontana in piazza", "it"),
    ],
)
def test_an_ordinary_word_is_not_the_name_that_it_spells(link, article, comment, lang):
    first, second = link(article, comment, lang=lang)
    assert (len(first), second) == (1, [])


def test_a_form_of_address_is_a_name_only_for_someone_who_bears_it(last):
    assert last("[Ada Judge|P] wins", "[Judge|P.8] was lucky") == {"Judge": "~Ada Judge"}
    assert last("[Ada Thrale|P] wins", "[Judge|P.3] was lucky") == {}


def test_an_initial_after_a_title_is_the_person_of_the_thread(last):
    article = "[Ada Drosselaar|P] stapt op"
    assert last(article, "Mevrouw [D|P.8]. had plan B", lang="nl") == {"D": "~Ada Drosselaar"}


def test_given_spans_are_kept_exactly(starter):
    text = "Mr Merkel's New York Times pizza"
    spans = [Span(12, 26, "ORG"), Span(0, 11, "PER"), Span(12, 20, "LOC"), Span(27, 32, "MISC")]
    thread = Thread("t", (Post("p", text),), "en")
    (mentions,) = method(starter)([thread], [[spans]], given=True, explain=False)
    assert [(m.start, m.end, m.type) for m in mentions] == [span[:3] for span in spans]
    assert mentions[0].title == "The New York Times"


PIECES = ["Merkel", "de", "the", "New", "York", "'s", "Mr", "K.", "#", "&amp;", "ß", "İ", "5", "$"]
TEXTS = st.lists(
    st.sampled_from([*PIECES, " ", " ", "\n", "-", "\0", "\ud800"]) | st.text(max_size=3)
)


@given(TEXTS, st.data(), st.booleans(), st.sampled_from(["en", "nl", "it", "fy"]))
def test_any_spans_give_true_offsets_and_no_overlaps(starter, pieces, data, keep, lang):
    text = "".join(pieces)
    cuts = sorted(data.draw(st.sets(st.integers(0, len(text)), max_size=8)))
    kinds, scores = st.sampled_from(TYPES), st.floats(0.1, 1)
    pairs = pairwise(cuts)
    spans = [Span(start, end, data.draw(kinds), data.draw(scores)) for start, end in pairs]
    thread = Thread("t", (Post("a", text), Post("b", text, "a")), lang)
    for mentions in method(starter)([thread], [[spans, spans]], given=keep, explain=True):
        assert all(text[m.start : m.end] == m.surface != "" and 0 <= m.score <= 1 for m in mentions)
        edges = [edge for m in mentions for edge in (m.start, m.end)]
        assert edges == sorted(edges)
        assert len(mentions) == len(spans) or not keep


def test_huge_words_and_parents_in_a_cycle_do_no_harm(link):
    huge = "a" * 300_000
    posts = link(f"#{huge} [Portugal|L]", f"[{huge}|P]", "", parents=["p2", "p0", "p1"])
    assert [mention.name for mention in posts[0]] == ["Portugal"]
    assert posts[2] == []


def test_a_thread_without_posts_has_no_mentions(starter):
    assert method(starter)([Thread("t", (), "en")], [[]], given=False, explain=False) == []
