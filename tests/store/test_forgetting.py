import shutil
from dataclasses import replace

import pytest

from byname import BynameError
from byname.project import audit
from byname.store import Scope, corpus, entities, labels
from byname.store.posts import stored_posts
from tests.store.samples import base, comment, exports, links, project_of, thread

SECRET = "my neighbour Wendel Oxhaar keeps seven zebras in his shed"
QUOTE = f"> {SECRET}\nreally, says Ulla Brenk"
TALK = thread(
    "talk",
    "Ulla Brenk opens the zoo today",
    comment(1, SECRET, "Gossip77"),
    comment(2, QUOTE, parent="c1", quotes=((0, len(SECRET) + 2),)),
    comment(3, 'you say "keeps seven zebras in his shed" but who is Wendel'),
    comment(4, 'the paper has "Ulla Brenk opens the zoo today"'),
)
OTHER = thread("other", "Osk Tarvel sells a trombone", comment(1, "more gossip", "@gossip77"))
TRACES = ("oxhaar", "zebras", "gossip", "neighbour")


def traces(path, words=TRACES):
    held = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*")).lower()
    return [word for word in words if word.encode() in held]


def test_an_authors_bytes_are_gone_with_all_that_repeats_them(make, path):
    project = make(TALK, OTHER)
    project.fix.link("Wendel Oxhaar", "local:Mr Oxhaar", Scope("talk", "c1"))
    project.fix.add("zebras")
    kept = project.fix.rename("Osk Tarvel", "Osk")
    assert traces(path) == list(TRACES)
    with project.database.kept_open():  # as under a server, so that the log stays beside it
        changes = project.forget(authors="gossip77")
        assert traces(path) == []
    assert (changes.forgotten_posts, changes.blanked_posts) == (2, 2)
    assert [correction.id for correction in project.fix.log()] == [kept.id]
    texts = [post.text for post in project.thread("talk").posts]
    assert texts[1].endswith("█\nreally, says Ulla Brenk")
    assert texts[3] == TALK.posts[4].text
    assert ("c3", "Wendel", "local:Wendel") in links(project)


def test_a_thread_is_gone_and_the_rest_is_as_if_it_never_came(make, path, tmp_path):
    project = make(TALK, OTHER)
    project.fix.not_name("Osk Tarvel", Scope("other"))
    project.forget(threads="other")
    assert traces(path, ["trombone", "tarvel", "zebras"]) == ["zebras"]
    assert project.add([OTHER]).forgotten_posts == 2
    assert exports(project) == exports(project_of(tmp_path / "fresh", TALK))


@pytest.mark.parametrize(
    "again",
    [
        TALK,
        replace(TALK, posts=(TALK.posts[0], *TALK.posts[2:])),
        replace(TALK, posts=(TALK.posts[0], replace(TALK.posts[1], author=None))),
        thread("new", "", comment(9, "the zebras are back", "GOSSIP77")),
        thread("talk", "", replace(TALK.posts[2], id="c9")),
    ],
    ids=["whole", "only the replies", "without the author", "new comment", "new quotation"],
)
def test_next_weeks_export_brings_nothing_back(make, path, again):
    project = make(TALK)
    project.forget(authors=["Gossip77"])
    assert project.add([again]).edited_posts == 0
    assert traces(path) == []
    assert project.add([again]).linked_threads == 0


def test_an_erased_article_leaves_its_comments(make, path):
    post = replace(comment(0, SECRET, "Gossip77"), id="p0")
    written = replace(OTHER, posts=(post, comment(1, "nice, Ulla Brenk")))
    project = make(written)
    project.forget(authors="Gossip77")
    assert project.add([written]).linked_threads == 0
    assert [post.text for post in project.thread("other").posts] == ["", "nice, Ulla Brenk"]
    assert traces(path) == []


def test_an_unknown_author_erases_nothing_and_a_second_time_is_harmless(make):
    project = make(TALK)
    with pytest.raises(BynameError, match="nothing was erased"):
        project.forget(authors=["Gossip77", "nobody"])
    assert project.forget(authors="Gossip77").forgotten_posts == 1
    assert project.forget(authors="Gossip77").forgotten_posts == 0


def test_the_text_is_erased_even_if_the_base_is_gone(make, path, tmp_path):
    project = make(TALK, kb=[kb := base(tmp_path, ("Ulla Brenk", ""))])
    shutil.rmtree(kb)
    with pytest.raises(BynameError, match="the text is erased"):
        project.forget(authors="Gossip77")
    assert traces(path) == []


def audited(project):
    with project.database.writing() as db:
        number = audit.draw(db, 100, 1)
    return lambda: project.table("audits").filter(audit=number)


def test_an_audit_loses_the_text_and_the_names_that_it_gave(make, path):
    project = make(TALK, OTHER)
    project.fix.link("Wendel", "Wendel Oxhaar", Scope("talk", "c3"))
    rows = audited(project)
    project.fix.undo()
    project.forget(authors="gossip77")
    assert traces(path) == []
    assert rows().filter(surface="Wendel")["label"].to_list() == ["[erased]"]
    assert set(rows().filter(thread="talk")["post"]) == {"root", "c2", "c3", "c4"}


def test_columns_labels_and_summaries_go(make, path):
    article, secret, reply, *_ = TALK.posts
    posts = (
        replace(article, author="Gossip77", columns={"note": "zebras"}, source="gossip.csv"),
        replace(secret, columns={"town": "Oxhaar"}),
        replace(reply, columns={"reply_to": "@gossip77", "parent_text": SECRET, "likes": 3}),
    )
    project = make(replace(TALK, posts=posts))
    with project.database.writing() as db:
        keys = [row.key for row in stored_posts(db, 1)]
        labels.save(db, [labels.Label(key, None, "topic", "neighbour") for key in keys[:2]])
        corpus.save_summary(db, 1, b"zebras")
    project.forget(authors="gossip77")
    assert traces(path) == []
    project.add([thread("talk", "", posts[2])])
    assert traces(path) == []
    assert project.thread("talk").posts[1].columns == {"likes": 3}


def test_an_id_that_the_first_version_took_from_the_text_goes(make, path):
    secret = comment(1, "in Breda it was Jan Vries", "mole")
    project = make(
        thread("a", "so Jan Vries", secret, "and Jan Vries"), thread("b", "so Jan Vries")
    )
    split = project.fix.split("Jan Vries", Scope("a"))
    with project.database.writing() as db:
        entities.replace_id(db, split.target.id, "local:Jan Vries~breda")
    project.forget(authors="mole")
    assert traces(path, ["breda"]) == []
    assert len({entity for *_, entity in links(project)}) == 2


def test_a_correction_that_stays_does_not_repeat_erased_words(make, path):
    article = replace(comment(0, "Wendel Oxhaar and his zebras", "Gossip77"), id="p0")
    project = make(replace(OTHER, posts=(article, comment(1, "so Wendel"))))
    project.fix.link("Wendel", "Wendel Oxhaar")
    project.fix.split("Wendel Oxhaar", Scope("other"), name="A man")
    project.fix.undo(1)
    project.forget(authors="gossip77")
    assert traces(path) == []
    assert list(map(str, project.fix.log())) == ["split [erased] off as A man in thread other"]
