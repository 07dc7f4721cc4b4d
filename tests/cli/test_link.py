import json
import os
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import byname
from byname.cli.summary import show_summary
from byname.link import METHODS

LINE = json.dumps({"id": "t", "posts": [{"id": "p", "text": "Obama flew to Paris on Monday."}]})
LINKERS = {method: byname.Linker(method=method) for method in METHODS}
pieces = [
    "Obama",
    "İstanbul",
    "Bu$h",
    "mr. ",
    "de ",
    "'s",
    " ",
    "\n",
    "#",
    "ß",
    "👍🏽",
    "\0",
    "e\u0301",
]
texts = st.lists(st.sampled_from(pieces) | st.text(max_size=5), max_size=12).map("".join)


def test_python_in_one_line():
    (mention,) = byname.link("Schumi wins again").mentions
    assert (mention.surface, mention.title, mention.type) == ("Schumi", "Michael Schumacher", "PER")
    assert byname.link("").mentions == []


@pytest.mark.parametrize(
    ("text", "lang", "title"),
    [
        ("We are going to London by train tomorrow.", "en", "London"),
        ("Morgen gaan we met de trein naar Londen.", "nl", "Londen"),
        ("Domani andiamo a Londra con il treno.", "it", "Londra"),
    ],
)
def test_the_language_is_detected_and_the_entity_is_the_same(text, lang, title):
    thread = byname.link(text)
    assert (thread.lang, thread.mentions[0].title) == (lang, title)
    assert thread.mentions[0].entity == byname.link("I live in London.").mentions[0].entity


@pytest.mark.parametrize("method", METHODS)
@given(st.lists(texts, min_size=1, max_size=3), st.sampled_from(["en", "nl", "it"]))
def test_offsets_hold_for_any_text(method, posts, lang):
    thread = {
        "id": "t",
        "lang": lang,
        "posts": [{"id": str(i), "text": t} for i, t in enumerate(posts)],
    }
    for text, post in zip(posts, LINKERS[method].link(thread).posts, strict=True):
        assert all(text[m.start : m.end] == m.surface != "" for m in post.mentions)
        assert all(a.end <= b.start for a, b in pairwise(post.mentions))


def test_standard_input_gives_what_python_gives(cli):
    assert json.loads(cli("link", input=LINE).stdout) == byname.link(json.loads(LINE)).to_dict()


@pytest.mark.parametrize("method", METHODS)
def test_given_mentions_are_linked_exactly(method):
    spans = [(0, 5), (0, 10), (11, 13)]
    thread = json.loads(LINE)
    thread["posts"][0]["mentions"] = [{"start": start, "end": end} for start, end in spans]
    linked = byname.link(thread, method=method, given_mentions=True)
    assert [(m.start, m.end) for m in linked.mentions] == spans
    assert [m.surface for m in byname.link(thread, method=method).mentions] == ["Obama", "Paris"]


def test_a_malformed_line_is_named_and_the_earlier_output_survives(cli, tmp_path):
    (tmp_path / "in.jsonl").write_text(f"{LINE}\n{{broken\n")
    (tmp_path / "out.jsonl").write_text("earlier")
    error = cli("link", "in.jsonl", "-o", "out.jsonl", cwd=tmp_path, ok=False).stderr
    assert "in.jsonl" in error and "2" in error
    assert (tmp_path / "out.jsonl").read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--method", "best"], "paper-baseline"),
        (["--without", "ngrams"], "--method paper"),
        (["--method", "paper", "--without", "all"], "missing-names"),
        (["--lang", "Dutch"], "language code"),
        (["-o", "in.jsonl"], "also an input"),
    ],
)
def test_bad_options_say_what_to_do(cli, tmp_path, options, message):
    (tmp_path / "in.jsonl").write_text(LINE)
    assert message in cli("link", "in.jsonl", *options, cwd=tmp_path, ok=False).stderr


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
def test_a_full_disk_is_one_line(cli):
    assert "No space left" in cli("link", "-o", "/dev/full", input=LINE, ok=False).stderr


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "in.jsonl").write_text(
        "".join(LINE.replace('"t"', f'"{i}"') + "\n" for i in range(900))
    )
    command = [sys.executable, "-m", "byname", "link", tmp_path / "in.jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["id"] == "0"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_summary_counts_spellings_and_shows_text_as_text(capsys):
    mention = byname.Mention(0, 1, "[b]x\x1b[2J", "PER", "local:x", "[red]x")
    show_summary([byname.Thread("t", (byname.Post("p", "", mentions=(mention, mention)),))])
    shown = capsys.readouterr().out
    assert "[red]x" in shown and "[b]x [2J ×2" in shown


def test_onnx_runtime_keeps_no_telemetry(cli, tmp_path):
    """With its reports on, it stores a device id and a queue of events under the home folder."""
    environment = {k: v for k, v in os.environ.items() if k in ("BYNAME_HOME", "PYTHONPATH")}
    assert "Obama" in cli("link", input=LINE, env=environment | {"HOME": str(tmp_path)}).stdout
    assert list(tmp_path.iterdir()) == []
