"""What only all threads together can tell. A stand-in recogniser fixes the spans."""

from random import Random

import pytest

from byname import Project
from byname.model import Post, Thread
from tests.link.conftest import marked


class Marked:
    """Knows the spans that were marked in the lines of `threads`."""

    version = "marked"

    def __init__(self):
        self.spans = {}

    def find(self, texts):
        return [self.spans.get(text, []) for text in texts]

    def thread(self, name, *lines, lang="en"):
        self.spans.update(read := [marked(line) for line in lines])
        posts = [Post(f"{name}-{i}", text, "root") for i, (text, _) in enumerate(read)]
        return Thread(name, (Post("root", ""), *posts), lang)


@pytest.fixture
def recognizer():
    return Marked()


@pytest.fixture
def run(tmp_path, recognizer):
    def run(*batches, name="p"):
        project = Project(tmp_path / f"{name}.byname", recognizer=recognizer)
        for batch in batches:
            project.add(batch, workers=1)
        return {thread.id: thread for thread in project.threads()}

    return run


def names(thread):
    return [mention.name for mention in thread.mentions]


def show(recognizer):
    full = [recognizer.thread(f"f{i}", f"thanks [Osric Thrale|P] for show {i}") for i in range(4)]
    short = [recognizer.thread(f"s{i}", f"well said [Osric|P], number {i}") for i in range(8)]
    return [*full, *short, recognizer.thread("surname", "[Thrale|P] is right again")]


def test_a_short_name_follows_the_full_name_of_other_threads(run, recognizer):
    threads = run(show(recognizer)).values()
    assert {mention.entity for t in threads for mention in t.mentions} == {"local:Osric Thrale"}


def test_clear_evidence_in_the_thread_wins(run, recognizer):
    other = recognizer.thread(
        "other", "[Osric Brannock|P] won", "go [Osric Brannock|P]", "yes [Osric|P]"
    )
    assert set(names(run([*show(recognizer), other])["other"])) == {"Osric Brannock"}


def test_a_spelling_that_was_typed_once_names_no_row(run, recognizer):
    many = recognizer.thread("many", *(f"i like [Ysolde|P] since day {i}" for i in range(30)))
    threads = run([many, recognizer.thread("odd", "go [Ysolde Quibble|P]")])
    assert set(names(threads["many"])) == {"Ysolde"}


def test_one_odd_span_does_not_join_two_people(run, recognizer):
    lines = [f"[{name}|P] sang song {i}" for name in ("Ysolde", "Tamlin") for i in range(12)]
    thread = run([recognizer.thread("t", *lines, "[Ysolde Tamlin|P] both")])["t"]
    assert names(thread)[:24] == ["Ysolde"] * 12 + ["Tamlin"] * 12


def test_the_topic_of_the_corpus_settles_a_name_that_its_thread_does_not(run, recognizer):
    def corpus(*lines):
        threads = [recognizer.thread(str(i), f"{line} {i}") for i, line in enumerate(lines * 4)]
        return [*threads, recognizer.thread("asked", "the [Giants|O] are awful")]

    baseball = corpus("[Dodgers|O] need a pitcher", "[Shohei Ohtani|P] in the bullpen, [MLB|O]")
    football = corpus("[Eagles|O] need a quarterback", "[Dak Prescott|P] touchdown, [NFL|O]")
    assert names(run(baseball, name="a")["asked"]) == ["San Francisco Giants"]
    assert names(run(football, name="b")["asked"]) == ["New York Giants"]


def test_batches_in_any_order_equal_one_run(run, recognizer):
    threads = [
        *show(recognizer),
        recognizer.thread("eu", "[Merkel|P] or [macron|P.4] or [Osrik|P]"),
    ]
    whole = run(threads, name="whole")
    for seed in range(3):
        Random(seed).shuffle(threads)
        assert run(threads[:5], threads[5:], name=f"parts{seed}") == whole


def test_a_forgotten_thread_lends_no_name(tmp_path, recognizer):
    project = Project(tmp_path / "p.byname", recognizer=recognizer)
    full = recognizer.thread("full", *(f"ask [Osric Thrale|P] about {i}" for i in range(4)))
    project.add([full, recognizer.thread("short", "[Thrale|P] knows")], workers=1)
    assert names(project.thread("short")) == ["Osric Thrale"]
    project.forget(threads=["full"])
    assert names(project.thread("short")) == ["Thrale"]
    assert b"Osric" not in project.path.read_bytes()


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "They should have told us about the plans before the vote"),
        ("nl", "Ze hadden ons voor de stemming over de plannen moeten vertellen"),
    ],
)
def test_the_export_settles_the_language_of_a_short_post(run, recognizer, lang, line):
    short = recognizer.thread(
        "short", "[Ada Thrale|P] met [Piers Brannock|P] in [Oslo|L].", lang=None
    )
    rest = [recognizer.thread(str(i), f"{line} {i}", lang=None) for i in range(3)]
    assert run([short], rest)["short"].lang == lang


def test_a_thing_is_not_two_rows_with_and_without_its_page(run, recognizer):
    cricket = [f"[Kohli|P] wicket {i}, [Bumrah|P] bowling, [Spotify|O] ad" for i in range(20)]
    music = [f"album {i} is on [Spotify|O]" for i in range(5)]
    threads = run([recognizer.thread("a", *cricket), recognizer.thread("b", *music)]).values()
    rows = {(m.entity, m.title) for t in threads for m in t.mentions if m.surface == "Spotify"}
    assert [title for _, title in rows] == ["Spotify"]
