import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byname import BynameError
from byname.store import Scope
from tests.store.samples import base, comment, exports, links, project_of, thread

A = thread("a", "Ulla Brenk wins", "go Ullie and Ullie", "ask Tarvel or Sadly")
B = thread("b", "Ullie the cat", "Sadly no. ask the brenkster")
BRENK, ULLIE = "local:Ulla Brenk", "local:Ullie"


@pytest.fixture
def project(make):
    return make(A, B)


def entities_of(project, surface):
    return [entity for _, words, entity in links(project) if words == surface]


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        (Scope(), [BRENK, BRENK, BRENK]),
        (Scope("a"), [BRENK, BRENK, ULLIE]),
        (Scope("b", "root"), [ULLIE, ULLIE, BRENK]),
        (Scope("a", "c1", 13), [ULLIE, BRENK, ULLIE]),
    ],
)
def test_link_and_merge_hold_in_their_scope_only(project, scope, expected):
    assert project.fix.link("ullie", "Ulla Brenk", scope).mentions == expected.count(BRENK)
    assert entities_of(project, "Ullie") == expected
    project.fix.undo()
    project.fix.merge(ULLIE, BRENK, scope)
    assert entities_of(project, "Ullie") == expected


def test_a_merged_id_forwards_until_the_merge_is_undone(project):
    before = exports(project)
    project.fix.merge(ULLIE, BRENK, by="ann")
    assert project.entity(ULLIE).id == BRENK
    project.fix.undo(by="bob")
    assert project.entity(ULLIE).id == ULLIE
    assert exports(project) == before
    (logged,) = project.fix.log()
    assert (logged.state, logged.made_by, logged.undone_by) == ("undone", "ann", "bob")


def test_no_name_also_holds_for_later_comments(project):
    project.fix.not_name("Sadly", exact=True)
    project.add([thread("c", "Sadly it rains"), thread("d", "SADLY too")])
    assert (entities_of(project, "Sadly"), len(entities_of(project, "SADLY"))) == ([], 1)


def test_a_dropped_spelling_can_be_linked_again(project):
    project.fix.not_name("Sadly")
    assert project.fix.link("Sadly", BRENK, Scope("b")).mentions == 1
    assert entities_of(project, "Sadly") == [BRENK]


def test_an_exception_outlives_a_later_rule_for_the_spelling_but_follows_a_merge(project):
    project.fix.link("Ullie", "local:The cat", Scope("b", "root"))
    project.fix.link("Ullie", BRENK)
    assert entities_of(project, "Ullie") == [BRENK, BRENK, "local:The cat"]
    project.fix.merge("The cat", "Tarvel")
    assert entities_of(project, "Ullie") == [BRENK, BRENK, "local:Tarvel"]


def test_split_makes_a_namesake_whose_id_forwards_after_undo(project):
    cat = project.fix.split(ULLIE, Scope("b")).target.id
    assert cat.startswith(f"{ULLIE}~")
    assert entities_of(project, "Ullie") == [ULLIE, ULLIE, cat]
    with pytest.raises(BynameError, match="give its id"):
        project.entity("Ullie")
    project.fix.undo()
    assert project.entity(cat).id == ULLIE


def test_rename_keeps_the_id_and_reaches_mentions_merged_later(project):
    rename = project.fix.rename(BRENK, "Ulla Brenk (mayor)")
    project.fix.merge(ULLIE, BRENK)
    rows = project.mentions().filter(entity=BRENK)
    assert rows["name"].to_list() == ["Ulla Brenk (mayor)"] * 4
    project.fix.undo(rename.id)
    assert set(project.mentions().filter(entity=BRENK)["name"]) == {"Ulla Brenk"}


def test_add_finds_whole_words_outside_addresses_and_longer_names(project):
    text = "Brénkster, brenksters, @brenkster, http://x.nl/brenkster and Brenkster Hall"
    project.fix.add("brenkster", BRENK)
    project.add([thread("c", text)])
    assert ("c1", "brenkster", BRENK) in links(project, "b")
    assert links(project, "c") == [
        ("root", "Brénkster", BRENK),
        ("root", "Brenkster Hall", "local:Brenkster Hall"),
    ]


def test_an_added_name_takes_the_place_of_its_parts(make):
    project = make(thread("t", "so Piet van Olm spoke, not Olm"))
    project.fix.add("Piet van Olm", type="per")
    assert [(m.surface, m.type) for m in project.thread("t").mentions] == [
        ("Piet van Olm", "PER"),
        ("Olm", "PER"),
    ]


@pytest.mark.parametrize(
    ("edited", "holds"),
    [
        ("EDIT: typo. ask Tarvel or Sadly. thanks", True),
        ("the river Tarvel is long", False),
        ("ask nobody", False),
    ],
)
def test_a_correction_follows_its_sentence_or_is_reported(project, edited, holds):
    made = project.fix.link("Tarvel", BRENK, Scope(post="c2"))
    changes = project.add([thread("a", "", comment(2, edited))])
    assert (BRENK in entities_of(project, "Tarvel")) == holds
    assert [stale.id for stale in changes.stale] == ([] if holds else [made.id])
    assert project.add([A]).stale == []
    assert entities_of(project, "Tarvel") == [BRENK]


def test_corrections_follow_entities_that_gain_a_page(project, tmp_path):
    project.fix.merge(ULLIE, BRENK)
    project.fix.link("Tarvel", BRENK)
    project.fix.rename(BRENK, "The mayor")
    project.add(kb=[base(tmp_path, ("Ulla Brenk", "Q900000001"), ("Ullie", "Q900000002"))])
    project.add([thread("c", "Ullie again")])
    assert set(entities_of(project, "Ullie") + entities_of(project, "Tarvel")) == {"Q900000001"}
    assert project.entity(ULLIE) == project.entity(BRENK)
    assert project.entity(BRENK).name == "The mayor"


def test_a_merge_does_not_swallow_the_entity_that_its_source_dissolves_into(make):
    project = make(thread("a", "so Quill said"), thread("b", "Quill Ander and Osk Tarvel"))
    project.fix.merge("local:Quill", "Osk Tarvel")
    project.add([thread("a", "", "that is not Quill Ander")])
    assert entities_of(project, "Quill") == ["local:Osk Tarvel"]
    assert entities_of(project, "Quill Ander") == ["local:Quill Ander"] * 2


def test_a_page_stays_that_page_when_its_mentions_have_gone(make, tmp_path):
    project = make(A, kb=[base(tmp_path, ("Tarvel", "Q900000003"))])
    project.fix.link("Tarvel", BRENK)
    assert project.entity("Q900000003").id == BRENK
    assert project.fix.link("Ullie", "Q900000003").target.id == "Q900000003"


def test_a_page_that_no_base_has_can_be_given_and_gains_its_qid(project, tmp_path):
    project.fix.link("Tarvel", "https://en.wikipedia.org/wiki/Osk_Tarvel")
    assert entities_of(project, "Tarvel") == ["en:Osk Tarvel"]
    project.add(kb=[base(tmp_path, ("Osk Tarvel", "Q900000004"))])
    assert entities_of(project, "Tarvel") == ["Q900000004"]


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda fix: fix.link("brenkster", BRENK), "byname fix add"),
        (lambda fix: fix.link("Ullie", "Ulla Brank"), "did you mean local:Ulla Brenk"),
        (lambda fix: fix.link("Ullie", BRENK, Scope("z")), 'no thread "z"'),
        (lambda fix: fix.link("Ullie", BRENK, Scope(post="c1")), "give the thread"),
        (lambda fix: fix.link("Ullie", BRENK, Scope("a", "c1", 4)), "nothing to correct"),
        (lambda fix: fix.link(" ", BRENK), "1 to 300"),
        (lambda fix: fix.link("\udcff", BRENK), "not valid Unicode"),
        (lambda fix: fix.add("brenkster", type="cat"), "no type cat"),
        (lambda fix: fix.merge(BRENK, "ulla brenk"), "one entity already"),
        (lambda fix: fix.split(ULLIE), "which mentions"),
        (lambda fix: fix.undo(), "no correction to undo"),
    ],
)
def test_a_mistake_is_refused_and_leaves_no_trace(project, attempt, message):
    revision = project.revision()
    with pytest.raises(BynameError, match=message):
        attempt(project.fix)
    assert project.revision() == revision


NAMES = st.sampled_from(["Ullie", "Tarvel", "Sadly", "Ulla Brenk", "brenkster", "Brenk wins"])
SCOPES = st.sampled_from([Scope(), Scope("a"), Scope("a", "c1"), Scope("b", "c1")])
KINDS = st.sampled_from(["link", "add", "merge", "rename", "split", "not_name", "undo"])


@settings(max_examples=25)
@given(st.lists(st.tuples(KINDS, NAMES, NAMES, SCOPES, st.integers(1, 4)), min_size=3, max_size=9))
def test_corrections_equal_a_full_relink_and_undoing_all_restores(tmp_path_factory, steps):
    project = project_of(tmp_path_factory.mktemp("fixes") / "p", A, B)
    original = list(project.threads())
    for kind, first, second, scope, number in steps:
        arguments = {"undo": [number], "split": [first, scope], "not_name": [first, scope]}
        try:
            getattr(project.fix, kind)(*arguments.get(kind, [first, second, scope]))
        except BynameError:
            continue
    corrected, log = list(project.threads()), project.fix.log()
    with project.database.writing() as db:
        db.execute("UPDATE threads SET stage = 'added'")
    project.add()
    assert (list(project.threads()), project.fix.log()) == (corrected, log)
    for correction in log:
        if not correction.undone_at:
            project.fix.undo(correction.id)
    assert list(project.threads()) == original
