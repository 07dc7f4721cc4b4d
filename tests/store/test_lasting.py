"""A correction means what its maker saw and chose, whatever comes later."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byname import BynameError, export
from byname.errors import Outdated
from byname.project.drafting import FixRequest
from byname.store import Scope
from tests.store.samples import base, comment, links, project_of, relink_as, sql, thread

TALK = thread("a", "so Osk Tarvel came", "and Quill", "and Quill again")


def entities_of(project, surface, name=None):
    return [entity for _, words, entity in links(project, name) if words == surface]


def logged(project):
    return sql(project.path, "SELECT * FROM corrections"), list(map(str, project.fix.log()))


@pytest.mark.parametrize("qids", [("", ""), ("Q900000001", "Q900000002"), ("Q900000001", "")])
def test_a_chosen_page_does_not_become_its_namesakes(make, tmp_path, qids):
    painter = base(tmp_path / "1", ("Osk Tarvel (painter)", qids[0]))
    footballer = base(tmp_path / "2", ("Osk Tarvel (footballer)", qids[1]))
    project = make(TALK, kb=[painter], method="default")
    project.fix.link("Osk Tarvel", "en:Osk Tarvel (painter)")
    project.fix.link("Quill", "en:Osk Tarvel (painter)")
    before = logged(project)
    for kb in ([footballer], [], [painter]):
        project.add(kb=kb, workers=1)
        assert {m.title for m in project.thread("a").mentions} == {"Osk Tarvel (painter)"}
        assert logged(project) == before


def test_a_chosen_page_keeps_its_other_mentions_when_its_base_goes(make, tmp_path):
    project = make(TALK, kb=[base(tmp_path, ("Osk Tarvel", "Q900000001"))])
    project.fix.link("Quill", "Osk Tarvel")
    project.add(kb=[], workers=1)
    assert {entity for *_, entity in links(project)} == {"Q900000001"}
    project.fix.undo()
    assert entities_of(project, "Osk Tarvel") == ["local:Osk Tarvel"]


def test_a_confirmed_name_stays_when_the_linker_comes_to_prefer_a_misspelling(make):
    project = make(thread("a", "so Fenna Terwolde", "yes Fenna Terwolde"))
    project.fix.link("Fenna Terwolde", "Fenna Terwolde", Scope("a", "root"))
    project.fix.set_type("Fenna Terwolde", "ORG")
    before = logged(project)
    for misspelt in ("Fenna Tervolde", "Fena Tervolde", "Fenna Terwolde"):
        relink_as(project, misspelt)
        assert project.entities().select("name", "type", "mentions").rows() == [
            ("Fenna Terwolde", "ORG", 2)
        ]
        assert logged(project) == before


@pytest.mark.parametrize("spelling", [None, "Brandsma"])
def test_a_split_holds_for_new_comments_that_the_linker_gives_to_another(make, spelling):
    project = make(thread("club", "", "go Brandsma"), thread("council", "", "no Brandsma"))
    project.fix.split("Brandsma", Scope("club"), spelling=spelling, name="The striker")
    later = thread("club", "her uncle Pieter Brandsma", comment(2, "two goals for Brandsma"))
    project.add([later], method="paper", workers=1)
    assert entities_of(project, "Brandsma", "club") == ["local:The striker"] * 2
    assert entities_of(project, "Pieter Brandsma") == ["local:Pieter Brandsma"]
    assert entities_of(project, "Brandsma", "council") == ["local:Brandsma"]


def test_an_onward_correction_takes_what_was_listed_and_later_comments(make, tmp_path):
    first = (
        thread("a", "so Quill", "and Quill", "or Quill"),
        thread("b", "so Odalys Quill", "and Quill"),
    )
    project, later = make(*first, method="paper"), thread("c", "so Cy Quill", "and Quill")
    project.fix.link("Quill", "local:Quill", Scope("a", "c1"))
    request = FixRequest("link", spelling="Quill", entity="local:Quill", to="local:Bo", shown=2)
    project.fix.make(replace(request, onward=True, keep_corrected=True))
    project.add([later], workers=1)
    assert [entity.removeprefix("local:") for entity in entities_of(project, "Quill")] == [
        "Bo", "Quill", "Bo", "Odalys Quill", "Bo",
    ]  # fmt: skip
    export.save(project, "corrections", file := tmp_path / "corrections.csv")
    (replica := project_of(tmp_path / "replica", *first, later, method="paper")).fix.import_file(
        file
    )
    assert links(replica) == links(project)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda p: p.fix.merge("Quill", "Osk Tarvel"), "now belong to Osk Tarvel, which has 3"),
        (lambda p: p.add([thread("b", "more Quill")]), "now 3, where 2 were shown"),
    ],
)
def test_a_request_is_refused_if_what_was_shown_no_longer_holds(make, change, message):
    change(project := make(TALK))
    before = links(project)
    with pytest.raises(Outdated, match=message):
        project.fix.make(FixRequest("not-name", entity="local:Quill", shown=2))
    assert links(project) == before


def test_a_new_name_is_new_after_a_merge(make):
    project = make(TALK)
    project.fix.merge("Quill", "Osk Tarvel")
    scope, merged = Scope("a", "c1", 4), "local:Osk Tarvel"
    project.fix.make(FixRequest("link", scope, "Quill", merged, "local:Quill", shown=1))
    assert entities_of(project, "Quill") == ["local:Quill", merged]


@pytest.mark.parametrize("name", ["Quill", "The other"])
def test_splits_under_one_name_make_one_person(make, name):
    project = make(thread("a", "so Quill", "and Quill", "or Quill", "no Quill"))
    for post in ("c1", "c2", "c3"):
        project.fix.split("local:Quill", Scope("a", post), name=name)
    assert project.entities()["mentions"].to_list() == [3, 1]


def test_a_name_that_is_also_a_word_is_added_with_its_capital(make):
    project = make(thread("a", "you may think so", "as MAY said", "we may ask May"))
    project.fix.not_name("May")
    preview = project.fix.preview(FixRequest("add", spelling="May", to="local:T", exact=False))
    assert preview.surfaces == {"may": 2, "MAY": 1, "May": 1}
    assert preview.examples[0].excerpt() == ("you ", "may", " think so")
    assert project.fix.add("May", "local:Theresa").mentions == 1


@pytest.mark.parametrize(
    ("address", "entity"),
    [
        ("en.wikipedia.org/wiki/Zed_Ulmo", "Q900000001"),
        ("https://en.m.wikipedia.org/w/index.php?title=Zed_Ulmo&oldid=1", "Q900000001"),
        ("https://www.wikidata.org/wiki/Q900000001", "Q900000001"),
        ("wikidata.org/entity/Q900000009", "Q900000009"),
        ("en:Zed_Ulmo", "Q900000001"),
    ],
)
def test_addresses_work_as_people_paste_them(make, tmp_path, address, entity):
    project = make(TALK, kb=[base(tmp_path, ("Zed Ulmo", "Q900000001"))])
    made = project.fix.link("Quill", address)
    assert (made.target.id, made.warning is None) == (entity, entity == "Q900000001")


@pytest.mark.parametrize("typed", ["en:Zed Ulmmo", "en:Zde Ulmo"])
def test_a_mistyped_title_gets_the_near_match(make, tmp_path, typed):
    project = make(TALK, kb=[base(tmp_path, ("Zed Ulmo", "Q900000001"))], method="default")
    assert project.fix.link("Quill", typed).warning.endswith("Did you mean en:Zed Ulmo?")


def test_the_log_reads_as_names(make, tmp_path):
    post = replace(comment(1, "and Quill"), id="9f86d081884c7d65")
    project = make(
        thread("5feceb66ffc86f38", "so Osk Tarvel came", post),
        kb=[base(tmp_path, ("Osk Tarvel", "Q900000001"))],
    )
    made = project.fix.merge("local:Quill", "Q900000001", Scope(post=post.id))
    assert str(made) == 'merge Quill into Osk Tarvel in one post of thread "so Osk Tarvel came"'


NAMES = st.sampled_from(["Quill", "Osk Tarvel", "again"])
REQUESTS = st.builds(
    FixRequest,
    kind=st.sampled_from(["link", "not-name"]),
    scope=st.sampled_from([Scope(), Scope("a"), Scope("a", "c2")]),
    spelling=NAMES,
    entity=st.none() | NAMES,
    to=NAMES.map("local:{}".format),
    onward=st.booleans(),
    keep_corrected=st.booleans(),
)


@settings(max_examples=20)
@given(st.lists(REQUESTS, min_size=3, max_size=7))
def test_a_preview_counts_what_is_then_made_and_a_file_makes_the_same(tmp_path_factory, requests):
    folder, threads = tmp_path_factory.mktemp("fixes"), (TALK, thread("b", "the Quill"))
    project = project_of(folder / "p", *threads)
    for request in requests:
        request = replace(request, to=request.to if request.kind == "link" else None)
        try:
            count = project.fix.preview(request).correction.mentions
            assert project.fix.make(request).mentions == count
        except BynameError:
            continue
    export.save(project, "corrections", folder / "c.csv")
    (copy := project_of(folder / "q", *threads)).fix.import_file(folder / "c.csv")
    assert list(copy.threads()) == list(project.threads())
