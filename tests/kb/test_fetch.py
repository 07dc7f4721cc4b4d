import json
import math
import os
import time
import unicodedata
from urllib.parse import parse_qs, urlsplit

import httpx
import psutil
import pytest

from byname.errors import BynameError
from byname.kb import STATED, Bases, KnowledgeBase
from byname.kb.building import build_base
from byname.kb.net import api
from byname.kb.net.answers import Answers, Article, Question, fetched_path, spellings
from byname.kb.net.api import Api, OutOfTime
from byname.kb.net.fetch import fetch_names
from byname.kb.net.http import open_client
from byname.kb.net.wiki import Wiki
from byname.kb.progress import Progress
from byname.kb.values import About, Entry
from byname.kb.writer import writing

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


def counting_wiki(scripted, *answers):
    """A wiki of a million articles with PageViewInfo."""
    site = {
        "general": {}, "namespaces": {}, "extensions": [{"name": "PageViewInfo"}],
        "statistics": {"articles": 10**6},
    }  # fmt: skip
    total = {"siteviews": {"2026-01-01": 10**8, "2026-01-02": None}}
    wiki, requests, _ = scripted([{"query": site}], [{"query": total}], *answers)
    return Wiki(wiki, "en"), requests


def test_views_serve_as_popularity_and_a_failed_batch_counts_none(scripted):
    failed = {"error": {"code": "pvi-cached-error-title", "info": "An earlier attempt failed."}}
    page = {"ns": 0, "title": "F", "pageviews": {"01-01": 4, "01-02": None, "01-03": 5}}
    wiki, requests = counting_wiki(scripted, [failed], [{"query": {"pages": [page]}}])
    assert dict(wiki.popularity(list("ABCDEF"))) == dict.fromkeys("ABCDE", 0) | {"F": 9}
    assert [request["titles"] for request in requests[2:]] == ["A|B|C|D|E", "F"]


def test_an_obscure_page_is_obscure_though_it_is_the_first_of_its_base(scripted, tmp_path):
    wiki, _ = counting_wiki(scripted)
    scaled = []
    for views in (0, 100, 500_000):
        article = Article(Entry("Owl", popularity=views), "", {}, [], [])
        Answers("en", articles={"Owl": article}).save(tmp_path / "en.kb", wiki.rank)
        scaled.append(KnowledgeBase(tmp_path / "en.kb").page("Owl").scaled_popularity)
    assert scaled == pytest.approx([0.14, 0.31, 0.83], abs=0.01)


def test_no_wait_goes_past_the_deadline(serve):
    url = serve(lambda request: request.send(status=429, headers={"Retry-After": 300}))
    waits = []
    with pytest.raises(OutOfTime):
        list(Api(open_client(), url, waits.append, time.monotonic() + 200).query())
    assert waits == [0]


def test_a_fetched_base_is_never_held_open(home):
    """Windows cannot replace a file that any process has open."""
    path = fetched_path("en")
    path.parent.mkdir(parents=True)
    Answers("en", articles={"Zorb": Article(Entry("Zorb"), "", {}, [], [])}).save(path)
    bases = Bases(starter=False)
    assert bases.page("Zorb", "en")
    assert str(path) not in [file.path for file in psutil.Process().open_files()]


def test_the_answers_in_a_base_of_the_first_release_are_read(tmp_path):
    article = [["Owl", "Q1", None, 7, None, "bird"], "bird", {}, ["Owls"], []]
    with writing(tmp_path / "en.kb", About("en", "api")) as writer:
        writer.add_answers(json.dumps([["Owl"], {"Owl": "Owl"}, {"Owl": article}, {}]))
    answers = Answers.load(tmp_path / "en.kb", "en")
    assert not answers.is_open(Question("Owl"))
    answers.save(tmp_path / "en.kb")
    assert KnowledgeBase(tmp_path / "en.kb").page("Owls").popularity == 7


def test_spellings():
    assert spellings("bo  van ros", "nl") == ["Bo van ros", "Bo van Ros"]
    assert spellings("Zoe\u0308 venn", "en") == ["Zo\xeb venn", "Zo\xeb Venn"]
    assert spellings("hp", "en") == ["Hp", "HP"]
    assert spellings("Orla Venn", "en") == ["Orla Venn"]
    assert (
        spellings("C#", "en") == spellings("a|b", "en") == spellings("bo@example.org", "en") == []
    )


def test_another_base_is_never_replaced(wiki_xml, tmp_path, serve):
    build_base([wiki_xml], tmp_path / "en.kb")
    with pytest.raises(BynameError, match="would be lost"):
        fetch(["Owl"], tmp_path / "en.kb", serve(lambda request: request.send(status=404)))


def fetch(names, path, url, **options):
    questions = [Question(name) if isinstance(name, str) else name for name in names]
    fetch_names(questions, "en", path, url, progress=Progress(), **options)
    return KnowledgeBase(path)


def meanings(base, name):
    return [match.page.title for match in base.lookup(name) if match.source in STATED]


@pytest.fixture
def relay(serve, monkeypatch):
    """The real wiki behind a server that notes each request, fails on the title "Zzz", and
    is overloaded by "Yyy"."""
    monkeypatch.setattr(api, "INTERVAL", 0)
    requests = []

    def answer(request):
        requests.append(parameters(request))
        titles = requests[-1].get("titles", "")
        status = 403 if "Zzz" in titles else 429 if "Yyy" in titles else 200
        request.send(httpx.post(WIKI, data=requests[-1]).content, status, {"Retry-After": 999})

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
def test_a_failure_keeps_what_was_fetched(relay, tmp_path):
    with pytest.raises(BynameError, match="429"):
        fetch(["Piet Venn", *"ABCDEFGHIJ", "Yyy"], tmp_path / "en.kb", relay[0])
    assert KnowledgeBase(tmp_path / "en.kb").page("Piet Venn").type == "PER"


@needs_wiki
def test_one_names_failure_ends_no_fetch_and_is_not_remembered(relay, tmp_path):
    questions, path = [Question(n) for n in ("Piet Venn", "Zzz", "HP")], tmp_path / "en.kb"
    fetched = fetch_names(questions, "en", path, relay[0], progress=Progress())
    assert (fetched.answered, fetched.refused, fetched.pages) == (2, 1, 2)
    assert [*filter(Answers.load(path, "en").is_open, questions)] == [Question("Zzz")]


@needs_wiki
def test_a_wiki_that_fails_on_every_name_is_left_alone(relay, tmp_path):
    with pytest.raises(BynameError, match="403"):
        fetch([f"Zzz {number}" for number in range(500)], tmp_path / "en.kb", relay[0])
    assert len(relay[1]) < 25


@needs_wiki
def test_decomposed_accents_find_their_page(relay, tmp_path):
    name = unicodedata.normalize("NFD", "Zoë Brannock")
    assert meanings(fetch([name], tmp_path / "en.kb", relay[0]), name) == ["Zoë Brannock"]
    wiki = Wiki(Api(open_client(), relay[0]), "en")
    assert wiki.resolve([name])[name]["title"] == "Zoë Brannock"


@needs_wiki
def test_a_search_finds_a_surname_or_a_nickname_and_no_page_that_only_mentions_it(relay, tmp_path):
    questions = [Question(name, ["Tarnwick"]) for name in ("Quillfeather", "zobo", "Gannet Rock")]
    base = fetch(questions, tmp_path / "en.kb", relay[0])
    assert meanings(base, "Quillfeather") == ["Edda Quillfeather"]
    assert meanings(base, "Zobo") == ["Zoë Brannock"]
    assert meanings(base, "Gannet Rock") == []
    relay[1].clear()
    fetch(questions, tmp_path / "en.kb", relay[0])
    assert relay[1] == []


@needs_wiki
def test_a_fetch_that_runs_out_of_time_is_carried_on(relay, tmp_path, monkeypatch):
    whole, wait = fetch(["Venn", "HP"], tmp_path / "whole.kb", relay[0]), Api._wait
    for allowed in (3, 5, 6, 9):
        turns, path = iter(range(99)), tmp_path / f"{allowed}.kb"

        def limited(self, seconds, turns=turns, allowed=allowed):
            wait(self, math.inf if next(turns) >= allowed else seconds)

        monkeypatch.setattr(Api, "_wait", limited)
        questions = [Question("Venn"), Question("HP")]
        assert fetch_names(questions, "en", path, relay[0], progress=Progress()).unasked == 2
        monkeypatch.setattr(Api, "_wait", wait)
        assert fetch(questions, path, relay[0]).version == whole.version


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


COMMENTS = [
    ("Piet Venn", "Mayor Quillfeather has failed Tarnwick again."),
    ("gull_77", "I think Quillfeather is the best that Tarnwick has had."),
    ("Wilma Oxbarrow", "Why does Quillfeather never visit the harbour of Tarnwick?"),
    ("heron9", "I agree with Wilma Oxbarrow, and with Orla Venn. Nobody beats Venn."),
    ("tern_2", "Wilma Oxbarrow is wrong about Orla Venn, and so is Fenna Dijkstra."),
    ("skua5", "Oxbarrow should ask Fenna Dijkstra, or my daughter Priscilla."),
    ("auk_31", "Good luck to Priscilla. My neighbour Hubert Zandloper voted for Orla Venn."),
]


@pytest.fixture
def run(cli, home, tmp_path):
    """Runs `byname run` on the comments, with Fenna Dijkstra as an own entity."""
    posts = [{"id": "0", "text": "The council of Tarnwick meets today."}]
    posts += [{"id": str(n), "author": a, "text": t} for n, (a, t) in enumerate(COMMENTS, 1)]
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": "t", "lang": "en", "posts": posts}))
    (tmp_path / "own.csv").write_text("name\nFenna Dijkstra\n")
    start = ["run", "in.jsonl", "--project", "p.byname", "--kb", "own.csv", "--no-report"]
    return lambda *options, **more: cli(*start, *options, cwd=tmp_path, **more)


@needs_wiki
def test_run_fetches_on_request_and_sends_only_public_names(run, relay):
    url, requests = relay
    hint = next(line for line in run("--api", url).stdout.splitlines() if "--fetch" in line)
    assert "Quillfeather" in hint and "Oxbarrow" not in hint and requests == []
    shown = run("--api", url, "--fetch").stdout
    assert "at most 120 seconds" in shown
    assert "Q900001" in shown and "Q900003" in shown  # by name, and by a search
    sent = json.dumps(requests).lower()
    private = ["oxbarrow", "piet", "dijkstra", "priscilla", "zandloper", "gull", "failed"]
    assert [word for word in private if word in sent] == []
    assert "--fetch" not in run().stdout


def test_run_shows_its_ranking_though_the_wiki_is_away(run, serve):
    result = run("--fetch", "--api", serve(lambda request: request.send(status=404)), ok=False)
    assert "Quillfeather" in result.stdout
    assert "the comments are added, but --fetch did not finish" in result.stderr
