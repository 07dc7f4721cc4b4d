import json

import pytest

TEXT = "Ada Bob Cyd Dee Eve #Fay @Gus"
GOLD = {0: "Ada Lovelace", 4: "Bob Dylan", 8: "Cyd Charisse", 12: None, 20: "Fay Wray", 25: "Gus"}


@pytest.fixture
def write(tmp_path):
    def file(name, titles, text=TEXT):
        mentions = [
            {"start": start, "end": start + 3 + (text[start] in "#@")}
            | ({"title": title} if title else {"name": text[start : start + 3]})
            for start, title in titles.items()
        ]
        post = {"id": "p", "text": text, "mentions": mentions}
        (tmp_path / name).write_text(json.dumps({"id": "t", "lang": "en", "posts": [post]}))
        return tmp_path / name

    return file


def test_the_equations_by_hand(cli, write):
    # Right: Ada, Dee and Fay. Wrong page: Bob. Missed: Cyd. Not a name: Eve. @Gus is not scored.
    run = {0: "ada lovelace", 4: "Bob Marley", 12: None, 16: "Eve", 21: "Fay Wray"}
    result = json.loads(
        cli("eval", write("g", GOLD), write("p", run), "--at", 2, "--errors").stdout
    )
    assert result["names"] == {"p": 80.0, "r": 80.0, "f1": 80.0}
    assert result["triples"] == {"p": 60.0, "r": 60.0, "f1": 60.0}
    assert result["links"] == {"p": 50.0, "r": 50.0, "f1": 50.0}
    assert result["accuracy"] == 75.0
    assert result["entities"] == {"recall": 60.0, "precision": 60.0, "precision@2": 50.0}
    listed = {kind: [e["surface"] for e in found] for kind, found in result["error_list"].items()}
    assert listed == {"wrong page": ["Bob"], "missed name": ["Cyd"], "not a name": ["Eve"]}


@pytest.mark.parametrize(("wins", "p", "significant"), [(8, 0.00781, True), (7, 0.0156, False)])
def test_mcnemar_is_exact(cli, write, wins, p, significant):
    text, gold = "Ada " * 10, dict.fromkeys(range(0, 40, 4), "Ada Lovelace")
    worse = gold | dict.fromkeys(range(0, 4 * wins, 4), "Ada (language)")
    files = write("g", gold, text), write("p", gold, text), write("o", worse, text)
    assert json.loads(cli("eval", *files[:2], "--against", files[2]).stdout)["mcnemar"] == {
        "only_predicted_right": wins,
        "only_other_right": 0,
        "p": p,
        "significant": significant,
    }


def test_a_file_of_another_kind_is_refused(cli, write, tmp_path):
    (tmp_path / "other").write_text('{"id": "t"}')
    assert "posts" in cli("eval", write("g", GOLD), tmp_path / "other", ok=False).stderr
