"""The reconciliation service, called as version 0.2 of its specification describes."""

import json

import pytest

from byname import Linker
from byname.serve.matching import BATCH_SIZE

ELSEWHERE = {"Origin": "https://other.example"}


def ask(client, headers=None, **query):
    answer = client.post("/reconcile", data={"queries": json.dumps({"q": query})}, headers=headers)
    return answer.raise_for_status().json()["q"]["result"]


def test_every_address_in_the_manifest_works(api):
    manifest = api.get("/reconcile").json()
    assert manifest["versions"] == ["0.2"]
    assert all(manifest[key] for key in ("name", "identifierSpace", "schemaSpace"))

    def call(service, **params):
        return api.get(service["service_url"] + service["service_path"], params=params).json()

    for kind, prefix, wanted in (
        ("entity", "michael schum", "Q9671"), ("entity", "Q9671", "Q9671"),
        ("type", "pers", "PER"), ("property", "cont", "context"),
    ):  # fmt: skip
        assert call(manifest["suggest"][kind], prefix=prefix)["result"][0]["id"] == wanted
        assert call(manifest["suggest"][kind], prefix=prefix, cursor=99)["result"] == []
    assert (
        len(call(manifest["extend"]["propose_properties"], type="PER", limit=2)["properties"]) == 2
    )
    preview, view = (manifest[key]["url"].replace("{{id}}", "Q9671") for key in ("preview", "view"))
    assert "<b>Michael Schumacher</b>" in api.get(preview).text
    assert api.get(view).headers["location"] == "https://en.wikipedia.org/wiki/Michael_Schumacher"
    assert "<i>" not in api.get("/reconcile/preview", params={"id": "local:<i>"}).text


@pytest.mark.parametrize("name", ["Schumi", "angela merkel", "Paris", "Clinton"])
def test_the_first_candidate_is_what_the_linker_makes_of_the_name(api, name):
    post = {"text": name, "mentions": [{"start": 0, "end": len(name)}]}
    (mention,) = Linker(given_mentions=True, lang="en").link({"posts": [post]}).mentions
    found = ask(api, query=name)
    assert (found[0]["id"], found[0]["score"]) == (mention.entity, round(100 * mention.score, 1))
    assert [c["score"] for c in found] == sorted((c["score"] for c in found), reverse=True)
    assert not any(candidate["match"] for candidate in found[1:])


def test_types_limits_and_properties(api):
    (person,) = ask(api, query="Ferrari", type="PER", limit=1)
    assert person["type"] == [{"id": "PER", "name": "Person"}]
    assert ask(api, query="Q9671")[0]["match"] is True
    assert ask(api, query="Q9671", type=["LOC", "ORG"]) == []
    assert ask(api, query="Q9671", type="LOC", type_strict="should")[0]["match"] is False
    hints = [{"pid": "lang", "v": "it"}, {"pid": "P17", "v": [1, {"id": "Q38"}, True]}]
    assert ask(api, query="Rome", type="Q515", properties=hints)[0]["name"] == "Roma"
    for who in ("Bill Clinton", "Hillary Clinton"):
        context = [{"pid": "context", "v": f"A speech by {who}"}]
        assert ask(api, query="Clinton", properties=context)[0]["name"] == who
    assert ask(api, query="Xyzzy Plugh") == ask(api, query=" ") == ask(api, properties=hints) == []


def test_a_type_that_should_fit_comes_first_also_by_score(serve, project):
    project.fix.rename(project.fix.add("zoo", "en:Liverpool F.C.").target.id, "Liverpool")
    found = ask(serve(project), query="Liverpool", type="LOC", type_strict="should")
    assert max(found, key=lambda candidate: candidate["score"])["type"][0]["id"] == "LOC"
    assert "ORG" in [kind["id"] for candidate in found for kind in candidate["type"]]


@pytest.mark.parametrize("typed", ["local:A+B%20&%20C", "local%3AA%2BB+%26+C"])
def test_an_id_with_marks_has_a_preview_however_it_is_escaped(serve, project, typed):
    project.fix.link("Bo Fox", "local:A+B & C")
    assert "local:A+B &amp; C" in serve(project).get(f"/reconcile/preview?id={typed}").text


def test_a_token_lets_a_local_page_reconcile_with_the_project_but_no_other(serve, project):
    client = serve(project, token="sesame")
    client.params = {"token": "sesame"}
    assert ask(client, {"Origin": "http://127.0.0.1:3333"}, query="Wanda Pelk")
    assert not ask(client, ELSEWHERE, query="Wanda Pelk")


def test_get_and_data_extension(api):
    queries = json.dumps({"q": {"query": "Schumi"}})
    assert api.get("/reconcile", params={"queries": queries}).json()["q"]["result"] == ask(
        api, query="Schumi"
    )
    extend = json.dumps({"ids": ["Q9671", "Q0"], "properties": [{"id": "title"}, {"id": "copy"}]})
    assert api.post("/reconcile", data={"extend": extend}).json()["rows"] == {
        "Q9671": {"title": [{"str": "Michael Schumacher"}], "copy": []},
        "Q0": {"title": [], "copy": []},
    }


@pytest.mark.parametrize(
    ("queries", "status", "named"),
    [
        ("{", 422, "queries"),
        ("[]", 422, "queries"),
        ('{"q0": {}}', 422, "queries.q0"),
        ('{"q0": {"query": "a", "limit": 0}}', 422, "queries.q0.limit"),
        (json.dumps({n: {"query": "a"} for n in range(BATCH_SIZE + 1)}), 413, "queries"),
    ],
    ids=range(5),
)
def test_a_malformed_batch_is_told_its_field(api, queries, status, named):
    answer = api.post("/reconcile", data={"queries": queries})
    assert (answer.status_code, answer.json()["detail"].split(":")[0]) == (status, named)


def test_a_project_and_its_corrections_come_first(serve, project):
    client = serve(project)
    assert ask(client, query="wanda pelk")[0]["id"] == "local:Wanda Pelk"
    project.fix.link("Barack Obama", "local:Wanda Pelk")
    assert ask(client, query="Barack Obama")[0]["id"] == "local:Wanda Pelk"


def test_any_page_may_reconcile_but_learns_nothing_private(serve, project, tmp_path):
    (own := tmp_path / "own.csv").write_text("title\nOrla Venn\n")
    client = serve(project, kb=[own])
    answer = client.get("/reconcile", headers=ELSEWHERE)
    assert answer.headers["access-control-allow-origin"] == "*"
    preflight = ELSEWHERE | {"Access-Control-Request-Method": "POST"}
    assert client.options("/reconcile", headers=preflight).status_code == 204
    assert ask(client, ELSEWHERE, query="Schumi")[0]["id"] == "Q9671"
    for headers, found in ((None, True), (ELSEWHERE, False)):
        for name in ("Wanda Pelk", "Orla Venn"):
            assert bool(ask(client, headers, query=name)) == found
            suggested = client.get(f"/reconcile/suggest/entity?prefix={name[:6]}", headers=headers)
            assert (name in suggested.text) == found
        extend = json.dumps({"ids": ["Q76"], "properties": [{"id": "mentions"}]})
        assert (
            '"int"' in client.post("/reconcile", data={"extend": extend}, headers=headers).text
        ) == found
