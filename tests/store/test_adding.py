import re
import shutil
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byname import BynameError, Linker, Project
from byname.model import Post, Span, Thread
from byname.read import complete
from tests.store.samples import Capitals, base, comment, exports, links, project_of, thread

DYKE = thread("dyke", "Ulla Brenk opens the dyke", "well done Brenk", "and Osk Tarvel paid")
FERRY = thread("ferry", "the ferry is late", "ask Osk Tarvel", "or Quill")


def test_a_project_holds_what_the_linker_gives(make):
    linker = Linker(method="paper-baseline", recognizer=Capitals())
    assert list(make(DYKE, FERRY).threads()) == [linker.link(complete(t)) for t in (DYKE, FERRY)]


def test_the_same_rows_again_change_no_byte(make, path):
    project = make(DYKE, FERRY)
    before = path.read_bytes()
    changes = project.add([FERRY, DYKE])
    assert (changes.known_comments, changes.new_comments, changes.linked_threads) == (4, 0, 0)
    assert path.read_bytes() == before
    assert [file.name for file in path.parent.iterdir()] == [path.name]


def test_a_new_comment_is_all_that_is_read_and_only_its_thread_is_linked(make):
    project = make(DYKE, FERRY, recognizer=(recognizer := Capitals()))
    recognizer.read.clear()
    revision = project.revision()
    changes = project.add([thread("dyke", "", comment(3, "Brenk again"))])
    assert recognizer.read == ["Brenk again"]
    assert (changes.new_comments, changes.linked_threads, changes.new_mentions) == (1, 1, 1)
    assert [changed.id for changed in project.threads(since=revision)] == ["dyke"]
    assert links(project, "dyke")[-1] == ("c3", "Brenk", "local:Ulla Brenk")


TEXTS = [
    "Ulla Brenk is a baker in Zwolle",
    "Ulla Brenk the goalkeeper saved a penalty for the football club",
    "so Brenk says",
    'you wrote "Ulla Brenk is a baker in Zwolle" but Tarvel denies it',
    "Osk Tarvel en Brenk zijn het er helemaal niet mee eens",
]
ROWS = st.lists(
    st.tuples(st.sampled_from("ab"), st.sampled_from(TEXTS), st.integers(0, 8), st.booleans()),
    min_size=2,
    max_size=8,
)


@settings(max_examples=15)
@given(ROWS, st.booleans())
def test_two_batches_in_any_order_give_what_one_run_gives(tmp_path_factory, rows, article_first):
    def batch(wanted):
        for name in sorted({row[0] for row in rows}):
            posts = [
                replace(comment(n // 2, text, parent=f"c{parent}"), id=f"c{n}")  # times tie
                for n, (owner, text, parent, first) in enumerate(rows)
                if owner == name and first in wanted
            ]
            article = "Osk Tarvel speaks" if article_first in wanted else ""
            yield thread(name, article, *posts, lang=None)

    folder = tmp_path_factory.mktemp("batches")
    whole = project_of(folder / "whole", *batch({True, False}), method="default")
    parts = project_of(folder / "parts", *batch({True}), method="default")
    parts.add(batch({False}))
    assert exports(parts) == exports(whole)


def test_a_parent_that_comes_later_takes_its_reply(make):
    project = make(thread("t", "news", comment(2, "no", parent="c1")))
    assert project.thread("t").posts[1].parent == "root"
    project.add([thread("t", "", comment(1, "yes"))])
    assert {p.id: p.parent for p in project.thread("t").posts[1:]} == {"c2": "c1", "c1": "root"}


def test_an_edited_comment_replaces_the_old_one(make):
    project = make(FERRY)
    changes = project.add([thread("ferry", "", comment(2, "or rather Quill Ander"))])
    assert (changes.edited_posts, changes.new_comments) == (1, 0)
    assert [post.text for post in project.thread("ferry").posts][2:] == ["or rather Quill Ander"]
    assert project.entity("local:Quill").id == "local:Quill Ander"


def test_a_new_base_relinks_without_reading_again_and_ids_forward(make, tmp_path):
    project = make(DYKE, FERRY, recognizer=(recognizer := Capitals()))
    recognizer.read.clear()
    changes = project.add(kb=[base(tmp_path / "one", ("Ulla Brenk", ""))])
    assert changes.forwards == {"local:Ulla Brenk": "en:Ulla Brenk"}
    project.add(kb=[kb := base(tmp_path / "two", ("Ulla Brenk", "Q900000001"))])
    assert recognizer.read == []
    assert project.table("forwards").rows() == [
        ("en:Ulla Brenk", "Q900000001"),
        ("local:Ulla Brenk", "Q900000001"),
    ]
    assert exports(project) == exports(project_of(tmp_path / "fresh", DYKE, FERRY, kb=[kb]))


def test_a_new_recogniser_reads_everything_again(make, path):
    make(DYKE)
    changes = Project(path, recognizer=Capitals("capitals 2")).add()
    assert changes.recognized_posts == 3
    assert changes.setup == ["recognizer capitals 2 takes the place of capitals 1"]
    assert Project(path).setup().recognizer == "capitals 2"


def test_bases_are_remembered_also_when_they_move_along(tmp_path):
    kb = base(tmp_path / "here", ("Osk Tarvel", "Q900000002"))
    project_of(tmp_path / "here" / "p", DYKE, kb=[kb])
    (tmp_path / "here").rename(tmp_path / "there")
    project = Project(tmp_path / "there" / "p", recognizer=Capitals())
    assert project.add([FERRY]).linked_threads == 1
    assert ("c1", "Osk Tarvel", "Q900000002") in links(project, "ferry")


def test_a_lost_base_is_refused_until_it_is_given_up(make, tmp_path):
    project = make(DYKE, kb=[kb := base(tmp_path, ("Osk Tarvel", "Q900000002"))])
    shutil.rmtree(kb)
    with pytest.raises(BynameError, match=r"is gone.*--no-kb"):
        project.add([FERRY])
    assert project.thread_ids() == ["dyke"]
    assert "no longer using the base en" in project.add(kb=[]).setup[0]
    assert project.entity("Q900000002").id == "local:Osk Tarvel"


def test_a_given_language_stays_and_a_detected_one_that_flips_is_reported(make):
    project = make(thread("given", "the news", lang=None), lang="it")
    project.add([thread("detected", "what is the weather like with you", lang=None)])
    dutch = "dit is een heel lang bericht dat helemaal in het Nederlands geschreven is " * 3
    changes = project.add([thread(name, "", dutch, lang=None) for name in ("given", "detected")])
    assert changes.languages == {"detected": ("en", "nl")}
    assert project.thread("given").lang == "it"


def test_bad_input_leaves_the_project_as_it_was_and_makes_none(make, path):
    threads = [FERRY, {"id": "bad", "posts": [{"id": "p"}]}]
    with pytest.raises(BynameError, match="text"):
        make(*threads)
    assert not path.exists()
    project = make(DYKE)
    with pytest.raises(BynameError, match="text"):
        project.add(threads)
    assert project.thread_ids() == ["dyke"]


def test_odd_characters_keep_their_offsets(make):
    project = make(Thread("t", (Post("p", "a\0b \ud83d שלום 😀 Quill"),), "en"))
    (post,) = project.thread("t").posts
    assert post.text == "a\0b \ufffd שלום 😀 Quill"
    assert [post.text[m.start : m.end] for m in post.mentions] == ["Quill"]


def test_workers_give_what_one_process_gives(make, tmp_path):
    pooled = Project(tmp_path / "pooled", recognizer=Capitals())
    pooled.add([DYKE, FERRY], method="paper-baseline", workers=2)
    assert exports(pooled) == exports(make(DYKE, FERRY))


def test_a_local_name_is_one_entity_whatever_its_case_in_each_thread(make):
    project = make(thread("a", "ask QUILL"), thread("b", "ask Quills"))
    changes = project.add([thread("c", "ask Quill")])
    assert changes.forwards == {"local:QUILL": "local:Quill"}
    assert [link[2] for link in links(project)] == ["local:Quill", "local:Quills", "local:Quill"]


def test_namesakes_are_told_apart_and_a_correction_stays_with_its_own(make):
    def news(name, place):
        return thread(name, f"de wethouder Jan de Vries uit {place} stopt", lang="nl")

    project = make(news("a", "Zwolle"), recognizer=Listed(), method="default")
    project.fix.rename("Jan de Vries", "Onze Jan")
    project.add([news("b", "Maastricht"), news("c", "Zwolle")])
    people = project.mentions().filter(type="PER")
    first, second, third = people["entity"]
    assert first == third != second
    assert people["name"].to_list() == ["Onze Jan", "Jan de Vries", "Onze Jan"]
    assert "Maastricht" in project.entity(second).label
    assert project.entity("local:Jan de Vries").id == first


class Listed:
    version = "listed"

    def find(self, texts):
        pattern = re.compile("(?P<PER>Jan de Vries)|(?P<LOC>Zwolle|Maastricht)")
        return [[Span(*m.span(), m.lastgroup) for m in pattern.finditer(t)] for t in texts]


def test_mentions_do_not_depend_on_how_many_posts_are_written_at_once(make, monkeypatch):
    monkeypatch.setattr("byname.store.sql.AT_ONCE", 2)
    project = make(*(thread(f"t{n}", "Jan de Vries") for n in range(5)), recognizer=Listed())
    assert project.mentions()["surface"].to_list() == ["Jan de Vries"] * 5
