import json
import subprocess
import sys

import pytest

import byname

spacy = pytest.importorskip("spacy")

TEXTS = ["Obama flew to Paris on Monday.", "", "Schumi wins again"]


def entities(doc):
    return [(entity.text, entity.label_, entity.kb_id_) for entity in doc.ents]


def expected(text):
    return [(m.surface, m.type, m.entity) for m in byname.link(text, lang="en").mentions]


def with_ruler(lang, **labels):
    nlp = spacy.blank(lang)
    patterns = [{"label": label, "pattern": pattern} for label, pattern in labels.items()]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    return nlp


def test_a_blank_pipeline_gives_the_librarys_result():
    nlp = spacy.blank("en")
    nlp.add_pipe("byname")
    assert [entities(doc) for doc in nlp.pipe(TEXTS)] == list(map(expected, TEXTS))
    assert nlp(TEXTS[2]).ents[0]._.byname["title"] == "Michael Schumacher"


def test_another_components_entities_are_kept_and_linked():
    nlp = with_ruler("en", GPE="Paris", DATE="Monday")
    nlp.add_pipe("byname")
    paris = expected(TEXTS[0])[1][2]
    assert entities(nlp(TEXTS[0])) == [("Paris", "GPE", paris), ("Monday", "DATE", "")]
    nlp.replace_pipe("byname", "byname", config={"overwrite": True})
    assert entities(nlp(TEXTS[0])) == expected(TEXTS[0])


def test_a_saved_pipeline_loads_through_the_entry_point(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("byname", config={"method": "paper"})
    nlp.to_disk(tmp_path)
    code = "import spacy, sys; print(spacy.load(sys.argv[1])(sys.argv[2]).ents[0].kb_id_)"
    shown = subprocess.check_output([sys.executable, "-c", code, tmp_path, TEXTS[2]], text=True)
    assert shown.strip() == expected(TEXTS[2])[0][2]


def test_a_pipeline_as_recogniser_opens_another_language(cli, tmp_path):
    with_ruler("de", PER="Angela Merkel", DATE="Montag").to_disk(tmp_path)
    options = "--recognizer", f"spacy:{tmp_path}", "--lang", "de"
    thread = json.loads(cli("link", *options, input="Am Montag kam Angela Merkel.").stdout)
    assert [m["title"] for m in thread["posts"][0]["mentions"]] == ["Angela Merkel"]
