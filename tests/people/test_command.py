import json
import os

import pytest

from byname.errors import BynameError
from byname.people.inputs import phonebook_of


@pytest.fixture
def documents(tmp_path, news):
    path = tmp_path / "documents.jsonl"
    path.write_text("".join(json.dumps(document) + "\n" for document in news))
    return path


def test_people_then_eval(cli, documents, tmp_path):
    output = tmp_path / "persons.jsonl"
    cli("people", documents, "-o", output)
    assert json.loads(cli("eval", documents, output).stdout)["b_cubed"]["f1"] == 100
    other_seed = os.environ | {"PYTHONHASHSEED": "7"}
    assert cli("people", documents, "--workers", 2, env=other_seed).stdout == output.read_text()


def test_the_phonebook_chooses_the_diameter(cli, documents, tmp_path):
    phonebook = tmp_path / "phonebook.csv"
    phonebook.write_text("name,count\nJohn Smith,3\nJan de Vries,2\n")
    options = ["--phonebook", phonebook, "--diameter-rare", 1, "--diameter-common", 0]
    lines = cli("people", documents, "--method", "paper", *options).stdout.splitlines()
    persons = [json.loads(line)["person"] for line in lines]
    unlisted, rare, common = (len(set(persons[start : start + 6])) for start in (0, 6, 12))
    assert unlisted == rare == 1 and common > 2


def test_a_bad_line_is_named_and_nothing_is_written(cli, documents, tmp_path):
    documents.write_text(documents.read_text() + '{"name": "John Smith", "id": 9}\n')
    error = cli("people", documents, "-o", tmp_path / "out", ok=False).stderr
    assert "19" in error and "`text`" in error
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "table",
    [
        "name,count\nPaolo Rossi,1200\n",
        "name,surname,count\nPaolo Rossi,Rossi,1.2e+03\n",
        "voornaam,naam,aantal\nPaolo,Rossi,1200\n",
        "\ufeffElenco\n\nCognome;Nome;Numero\nROSSI;PAOLO;1.200\n",
        'Name\tCount\n"Rossi, Paolo"\t1000.0\n\npaolo rossi\t200\n',
    ],
)
def test_phonebooks_as_people_save_them(tmp_path, table):
    path = tmp_path / "phonebook.csv"
    path.write_text(table, encoding="utf-8")
    assert phonebook_of(path) == {"paolo rossi": 1200}


def test_a_count_must_be_a_number(tmp_path):
    path = tmp_path / "phonebook.csv"
    path.write_text("name,count\nPaolo Rossi,many\n")
    with pytest.raises(BynameError, match="whole number"):
        phonebook_of(path)
