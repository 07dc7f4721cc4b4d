import json
import os
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest

from byname.errors import BynameError
from byname.kb import STATED, KnowledgeBase
from byname.kb.building import build_base
from byname.kb.net import api
from byname.kb.net.api import Api
from byname.kb.net.fetch import fetch_names, spellings
from byname.kb.net.http import open_client
from byname.kb.net.wiki import Wiki
from byname.kb.progress import Progress

WIKI = os.environ.get("BYNAME_TEST_WIKI")
needs_wiki = pytest.mark.skipif(not WIKI, reason="needs a MediaWiki: run it under .ci/mediawiki")


def parameters(request):
    body = request.rfile.read(int(request.headers.get("Content-Length", 0))).decode()
    return {
        name: value for name, (value,) in parse_qs(urlsplit(request.path).query or body).items()
    }


@pytest.fixture
def scripted(serve):
    """An API that gives these (answer, status, headers) in turn, with its requests and waits."""

    def start(*answers):
        answers, requests, waits = list(answers), [], []

        def answer(request):
            requests.append(parameters(request) | {"agent": request.headers["User-Agent"]})
            body, *rest = answers.pop(0)
            request.send(json.dumps(body).encode(), *rest)

        return Api(open_client("me@example.org"), serve(answer), waits.append), requests, waits

    return start


def test_it_names_itself_and_follows_continuation(scripted):
    def part(link):
        return {"query": {"pages": [{"ns": 0, "title": "A", "links": [link]}]}}

    wiki, requests, waits = scripted([part(1) | {"continue": {"plcontinue": "2"}}], [part(2)])
    assert wiki.pages(["A"], prop="links")["A"]["links"] == [1, 2]
    assert [(r["maxlag"], r.get("plcontinue")) for r in requests] == [("5", None), ("5", "2")]
    assert requests[0]["agent"].startswith("byname/") and "me@example.org" in requests[0]["agent"]
    assert len(waits) == 2 and 60 / api.INTERVAL < 200


def test_it_waits_as_long_as_it_is_told(scripted):
    lag = {"error": {"code": "maxlag", "info": "lagging"}}
    wiki, _, waits = scripted([lag, 200, {"Retry-After": 7}], ["", 429, {"Retry-After": 30}], [{}])
    assert list(wiki.query()) == [{}]
    assert [wait for wait in waits if wait > 1] == [7, 30]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([["", 503]] * 6, "503 Service Unavailable"),
        ([["", 429, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}]], "try again later"),
        ([["", 403]], "answered 403"),
        ([["<html>"]], "no MediaWiki API"),
        ([[{"error": {"code": "readapidenied", "info": "Log in"}}]], "refused: Log in"),
        ([[{"continue": {"a": "1"}}]] * 2, "the same answer"),
    ],
)
def test_it_gives_up_with_the_cause(scripted, answers, message):
    with pytest.raises(BynameError, match=message):
        list(scripted(*answers)[0].query())


def test_titles_go_fifty_at_a_time_however_long(scripted):
    wiki, requests, _ = scripted([{}], [{}])
    wiki.pages([f"{'é' * 90}{number}" for number in range(51)])
    assert [request["titles"].count("|") + 1 for request in requests] == [50, 1]


def test_views_serve_as_popularity_where_the_wiki_counts_them(scripted):
    site = {"general": {}, "namespaces": {}, "extensions": [{"name": "PageViewInfo"}]}
    page = {
        "ns": 0,
        "title": "Owl",
        "pageviews": {"2026-01-01": 4, "2026-01-02": None, "2026-01-03": 5},
    }
    wiki, requests, _ = scripted([{"query": site}], *[[{"query": {"pages": [page]}}]] * 4)
    assert Wiki(wiki, "en").read([page])["Owl"].entry.popularity == 9
    assert requests[-1]["prop"] == "pageviews"


def test_spellings():
    assert spellings("bo  van ros", "nl") == ["Bo van ros", "Bo van Ros"]
    assert spellings("hp", "en") == ["Hp", "HP"]
    assert spellings("Orla Venn", "en") == ["Orla Venn"]
    assert (
        spellings("C#", "en") == spellings("a|b", "en") == spellings("bo@example.org", "en") == []
    )


def test_another_base_is_never_replaced(wiki_xml, tmp_path, serve):
    build_base([wiki_xml], tmp_path / "en.kb")
    with pytest.raises(BynameError, match="would be lost"):
        fetch(["Owl"], tmp_path / "en.kb", serve(lambda request: request.send(status=404)))


def fetch(names, path, url):
    fetch_names(names, "en", path, url, contact=None, progress=Progress())
    return KnowledgeBase(path)


def meanings(base, name):
    return [match.page.title for match in base.lookup(name) if match.source in STATED]


@pytest.fixture
def relay(serve, monkeypatch):
    """The real wiki behind a server that notes each request, and refuses the title "Zzz"."""
    monkeypatch.setattr(api, "INTERVAL", 0)
    requests = []

    def answer(request):
        requests.append(parameters(request))
        refused = "Zzz" in requests[-1].get("titles", "")
        request.send(httpx.post(WIKI, data=requests[-1]).content, 403 if refused else 200)

    return serve(answer), requests


@needs_wiki
def test_a_real_wiki(relay, tmp_path):
    names = ["venns", "tarnwick", "Harbourites", "Old Tarnwick", "Ping", "Nobody", "Category:X"]
    base = fetch(names, tmp_path / "en.kb", relay[0])
    assert meanings(base, "Venn") == meanings(base, "Venns") == ["Orla Venn", "Piet Venn"]
    assert set(meanings(base, "Tarnwick")) == {"Tarnwick", "Tarnwick (film)"}
    assert meanings(base, "HP") == meanings(base, "Harbourites") == ["Harbour Party"]
    assert (
        meanings(base, "Old Tarnwick")
        == meanings(base, "Ping")
        == meanings(base, "Kestrel (ship)")
        == []
    )
    city = base.page("Tarnwick")
    assert (city.qid, city.type, city.description) == ("Q900002", "LOC", "Capital of Marland")
    assert base.translations(city) == {"en": "Tarnwick", "nl": "Tarnwijk", "it": "Tarnovico"}


@needs_wiki
def test_of_a_long_listing_only_the_longest_pages_are_read(relay, tmp_path, monkeypatch):
    monkeypatch.setattr("byname.kb.net.wiki.MAX_ENTRIES", 1)
    assert meanings(fetch(["Venn"], tmp_path / "en.kb", relay[0]), "Venn") == ["Orla Venn"]


@needs_wiki
def test_a_rerun_asks_only_for_new_names(relay, tmp_path):
    (url, requests), path = relay, tmp_path / "en.kb"
    fetch(["Orla Venn", "Nobody"], path, url)
    requests.clear()
    fetch(["Orla Venn", "Nobody"], path, url)
    assert requests == []
    base = fetch(["Orla Venn", "Nobody", "HP"], path, url)
    assert not any(name in str(requests) for name in ("Orla", "Nobody"))
    assert base.version == fetch(["HP", "Nobody", "Orla Venn"], tmp_path / "once.kb", url).version


@needs_wiki
def test_a_failure_keeps_what_was_fetched(relay, tmp_path, monkeypatch):
    monkeypatch.setattr(api, "BATCH", 1)
    with pytest.raises(BynameError, match="403"):
        fetch(["Piet Venn", "Zzz"], tmp_path / "en.kb", relay[0])
    assert KnowledgeBase(tmp_path / "en.kb").page("Piet Venn").type == "PER"


@needs_wiki
def test_the_command_sends_only_names_and_later_runs_are_offline(cli, relay, home, tmp_path):
    (url, requests), own = relay, tmp_path / "own.csv"
    own.write_text("name\nPiet Venn\n")
    text = "I met Orla Venn and Piet Venn yesterday, and told them my secret."
    options = ["kb", "fetch", "-", "--api", url, "--lang", "en", "--kb", own]
    assert (cli(*options, "--dry-run", input=text).stdout, requests) == ("en\tOrla Venn\n", [])
    assert cli(*options, input=text).stderr.startswith("Sending the names")
    assert {r.get("titles") for r in requests} == {None, "Orla Venn", "Orla Venn (disambiguation)"}
    assert "Orla Venn\tQ900001" in cli("kb", "lookup", "orla venn").stdout
