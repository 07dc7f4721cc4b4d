import math

import pytest

from byname.kb import Bases
from byname.linker import Linker
from byname.people.document import Document
from byname.people.features.bearers import SHARED, bearers
from byname.people.paper import method as paper


def test_idf_and_cosine_worked_by_hand():
    documents = [{"a", "b", "once"}, {"a", "b"}, {"a"}, {"alone"}]
    idf = paper.inverse_frequencies(documents)
    assert idf == {"a": math.log(4 / 3), "b": math.log(2)}
    distances = paper.distances(documents, idf)
    assert distances[0, 1] == 0
    assert distances[0, 2] == pytest.approx(1 - idf["a"] / math.hypot(*idf.values()), abs=1e-6)
    assert distances[0, 3] == 1


def test_the_threshold_changes_at_three_listings():
    assert [paper.diameter_for(listings) for listings in (0, 2, 3)] == [0.98, 0.98, 0.90]
    assert paper.diameter_for(3, (0.5, 0.4)) == 0.4


@pytest.mark.parametrize(
    ("lang", "name", "text"),
    [
        ("en", "Barack Obama", "President Barack Obama told voters in Chicago about the election."),
        ("nl", "Mark Rutte", "Premier Mark Rutte sprak in Amsterdam over de verkiezingen."),
        ("it", "Mario Monti", "Il premier Mario Monti ha parlato a Roma delle elezioni."),
    ],
)
def test_all_five_kinds_of_feature(lang, name, text):
    documents = [Document(name, i, t, lang) for i, t in enumerate([text, f"{text} Ok.", "1 2 3"])]
    features, _, nothing = paper.features(documents, Linker())
    assert {kind for kind, _ in features} == set(paper.KINDS)
    assert {("topic", "politics"), ("profession", "politics")} <= features
    assert not nothing


@pytest.mark.parametrize(
    ("lang", "common", "rare"),
    [
        ("en", "Smith, John", "Zebulon Quarrendon"),
        ("nl", "Jan de Vries", "Femke Klaverweide"),
        ("it", "PAOLO ROSSI", "Ottavio Brambillasca"),
    ],
)
def test_bearers_are_estimated(lang, common, rare):
    assert bearers(rare, lang, Bases()) < SHARED < 100 < bearers(common, lang, Bases())


def test_an_excerpt_holds_the_start_and_the_name():
    text = "Opening words " + "filler " * 200 + "said José Q. Smith today " + "ending " * 200
    excerpt = Document("jose smith", 0, text).excerpt(start=15, reach=9, limit=3)
    assert excerpt.split() == ["Opening", "words", "said", "José", "Q.", "Smith", "today"]
