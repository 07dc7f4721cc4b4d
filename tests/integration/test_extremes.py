"""Input that nobody means, through the whole of `link` and `run`."""

import json

import pytest

from byname import Project

SENTENCE = "Obama flew to Paris."


def post(number, text=SENTENCE, parent=None):
    return {"id": f"p{number}", "text": text, "parent": None if parent is None else f"p{parent}"}


THREADS = {
    "a word of a million letters": [post(0, f"{'A' + 'ab' * 500_000} {SENTENCE}")],
    "a hashtag of many letters": [post(0, f"#{'Ab' * 100_000} {SENTENCE}")],
    "a name of many words": [post(0, f"{'Jan van ' * 2000}. {SENTENCE}")],
    "replies 10,000 deep": [post(0), *(post(i, "ok", i - 1) for i in range(1, 10_001))],
    "parents in a cycle": [post(0, parent=2), post(1, parent=2), post(2, parent=1)],
    "surrogates, NUL and right-to-left text": [post(0, f"\ud83d \0 \u202eשלום مرحبا. {SENTENCE}")],
}


@pytest.fixture(scope="module")
def extremes(tmp_path_factory):
    path = tmp_path_factory.mktemp("extremes") / "threads.jsonl"
    lines = (
        json.dumps({"id": name, "lang": "en", "posts": posts}) + "\n"
        for name, posts in THREADS.items()
    )
    path.write_text("".join(lines))
    return path


@pytest.mark.parametrize("method", ["default", "paper"])
def test_link_still_finds_the_names(cli, extremes, method):
    output = cli("link", extremes, "--method", method, "--workers", 1, timeout=300).stdout
    threads = [json.loads(line) for line in output.split("\n")[:-1]]
    assert [thread["id"] for thread in threads] == list(THREADS)
    for thread in threads:
        root = thread["posts"][0]
        last = root["mentions"][-1]
        assert root["text"][last["start"] : last["end"]] == last["surface"] == "Paris"


def test_run_counts_them(cli, extremes, tmp_path):
    cli("run", extremes, "--project", tmp_path / "p.byname", "--workers", 1, timeout=300)
    assert Project(tmp_path / "p.byname").mentions()["surface"].to_list().count("Paris") == 8
