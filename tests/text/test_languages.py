"""Languages are data: each is told from the others, and acts on its own text alone."""

import json
import shutil
import subprocess
import sys

import pytest

from byname.text.detection import detect
from byname.text.lang import DATA


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("nobody asked for this", "en"),
        ("niemand heeft hierom gevraagd", "nl"),
        ("nessuno lo ha chiesto", "it"),
        ("De Bruyne and Van Dijk were both awful and should have left", "en"),
    ],
)
def test_a_few_ordinary_words_settle_the_language(text, lang):
    assert detect(text) == (lang, (lang,))


@pytest.mark.parametrize("text", ["", "😂😂", "https://example.org/het/een/van", "Messi Ronaldo"])
def test_a_text_without_ordinary_words_leaves_it_open(text):
    assert len(detect(text).possible) > 1


def test_the_language_of_a_base_is_detected_without_data_files():
    assert detect("Das hat doch wirklich niemand gewollt, oder?", ["de"]).lang == "de"


PROGRAM = """
import json, pathlib, sys
from byname.text import lang
lang.DATA = pathlib.Path(sys.argv[1])
from byname.link import open_method
from byname.kb import Bases
from byname.model import Post, Span, Thread
from byname.text.detection import detect
method, found = open_method("default", (), Bases()), {}
for code, text in [("en", "ask Sibu Thrale now"), ("tok", "mi e Sibu Thrale li toki")]:
    span = Span(text.index("Sibu"), text.index("Thrale") + 6, "PER", 0.98)
    thread = Thread("t", (Post("p", text),), code)
    (mentions,) = method([thread], [[[span]]], given=False, explain=False)
    found[code] = [detect(text).lang, *([m.surface, m.score] for m in mentions)]
print(json.dumps(found))
"""


def test_a_language_is_added_by_data_files_and_changes_no_other(tmp_path):
    def run():
        command = [sys.executable, "-c", PROGRAM, tmp_path / "data"]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    shutil.copytree(DATA, tmp_path / "data")
    before = run()
    (folder := tmp_path / "data" / "tok").mkdir()
    (folder / "stopwords.txt").write_text("mi, e, li, toki, la, pi")
    (folder / "titles.txt").write_text("sibu")
    after = run()
    assert after["en"] == before["en"]
    assert after["en"][1][0] == before["tok"][1][0] == "Sibu Thrale"
    assert (after["tok"][0], after["tok"][1][0]) == ("tok", "Thrale")
