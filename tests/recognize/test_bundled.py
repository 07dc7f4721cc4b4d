from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname.model import SURE, Mention, Post, Span
from byname.recognize import bundled
from byname.recognize.given import given_spans

TEXTS = [
    "I met Angela Merkel in Berlin, and she was late.",
    "gisteren zag ik geert wilders in rotterdam",
    "Ieri la Juventus ha vinto a Milano con un gol di Del Piero",
    "zorblat says the new Quenx R7 is rubbish, ask Tamsin Okoro-Vale lol",
    "Fine.",
    "",
]
fragments = st.sampled_from([*TEXTS, " ", "\n", "İ", "ß", "👍🏽", "\ud800", "\0", "#", "@", "שלום"])
texts = st.lists(fragments | st.text(max_size=12), max_size=8).map("".join)


@pytest.fixture(scope="module")
def recognizer():
    return bundled.BundledRecognizer()


def names(recognizer, text):
    return [(text[s.start : s.end], s.type) for s in recognizer.find([text])[0] if s.score >= SURE]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TEXTS[0], [("Angela Merkel", "PER"), ("Berlin", "LOC")]),
        (TEXTS[0].lower(), [("angela merkel", "PER"), ("berlin", "LOC")]),
        (TEXTS[1], [("geert wilders", "PER"), ("rotterdam", "LOC")]),
        (TEXTS[2], [("Juventus", "ORG"), ("Milano", "LOC"), ("Del Piero", "PER")]),
        ("Off to #Lisbon, see https://example.org/Lisbon or ask @Lisbon", [("Lisbon", "LOC")]),
        ("Honestly, THIS is the worst idea I have heard all week.", []),
        ("", []),
        (" \n ", []),
    ],
)
def test_finds_names_and_nothing_else(recognizer, text, expected):
    assert names(recognizer, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My team:\nKane\nSalah\nModric", ["Kane", "Salah", "Modric"]),
        ("Lmao Zuckerberg YIKES", ["Zuckerberg"]),
        ("Vanavond Feyenoord-Twente!", ["Feyenoord", "Twente"]),
        ("Ik ben het eens met de CDA-leider", ["CDA"]),
        ("Back in the U.K. to see **Adele**🔥", ["U.K.", "Adele"]),
    ],
)
def test_a_name_is_parted_from_what_stands_by_it(recognizer, text, expected):
    assert [name for name, _ in names(recognizer, text)] == expected


def test_a_name_in_a_slogan_is_offered_to_the_linker(recognizer):
    text = "Che partita #ForzaNapoli"
    assert "Napoli" in [text[span.start : span.end] for span in recognizer.find([text])[0]]


@given(st.lists(texts, max_size=6))
def test_spans_are_in_order_and_independent_of_the_batch(recognizer, batch):
    together = recognizer.find(batch)
    assert together == [recognizer.find([text])[0] for text in batch]
    for text, spans in zip(batch, together, strict=True):
        assert all(0 <= span.start < span.end <= len(text) for span in spans)
        assert all(a[:2] < b[:2] for a, b in pairwise(spans))
        sure = [span for span in spans if span.score >= SURE]
        assert all(a.end <= b.start for a, b in pairwise(sure))


def test_the_place_in_a_large_batch_changes_nothing(recognizer):
    assert recognizer.find(TEXTS * 60) == recognizer.find(TEXTS) * 60


def test_a_call_of_the_network_may_end_anywhere(recognizer, monkeypatch):
    whole = recognizer.find([" ".join(TEXTS), *TEXTS])
    monkeypatch.setattr(bundled, "ROWS", 3)
    assert recognizer.find([" ".join(TEXTS), *TEXTS]) == whole


def test_a_long_text_is_read_whole(recognizer):
    sentence = "We flew from Oslo to the coast and nothing else happened that day. "
    count = 2 * bundled.CHARACTERS // len(sentence) + 9
    assert names(recognizer, sentence * count) == [("Oslo", "LOC")] * count


def test_the_model_fits_in_forty_megabytes():
    assert sum(path.stat().st_size for path in bundled.MODEL.iterdir()) < 40_000_000


def test_given_mentions_take_only_a_missing_type_from_the_recogniser(recognizer):
    mentions = (Mention(13, 19, "Merkel"), Mention(23, 29, "Berlin", "ORG"), Mention(2, 5, "met"))
    assert given_spans([Post("p", TEXTS[0], mentions=mentions)], recognizer) == [
        [Span(13, 19, "PER"), Span(23, 29, "ORG"), Span(2, 5, "MISC")]
    ]
