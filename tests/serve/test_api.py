"""The HTTP API against the command line and the library."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname import Project
from tests.store.samples import exports, links, project_of, thread

THREAD = {
    "id": "t1",
    "posts": [
        {"id": "p0", "text": "😀 Michael Schumacher wint in Monza, zegt Wanda Pelk"},
        {"id": "p1", "author": "a", "time": "2024-03-01 10:00+02:00", "text": "goed zo, schumi"},
        {"id": "p2", "parent": "gone", "text": "> goed zo, schumi\nPelk heeft gelijk \ud800",
         "mentions": [{"start": 18, "end": 22}]},
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("", ""),
        ("?given_mentions=true&explain=true&lang=it", "--given-mentions --explain --lang it"),
        ("?method=paper", "--method paper"),
    ],
)
def test_link_gives_the_line_of_the_command(api, cli, query, options):
    line = cli("link", *options.split(), input=json.dumps(THREAD)).stdout
    assert any(post["mentions"] for post in json.loads(line)["posts"])
    assert api.post(f"/link{query}", content=json.dumps(THREAD)).text + "\n" == line


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("/link", b"Schumi wins", "JSON"),
        ("/link", b"\xff\xfe\xfa", "JSON"),
        ("/link", b"[" * 100_000, "JSON"),
        ("/link", b"{}", "posts"),
        ("/link", b'{"posts": [{"text": "a"}, {"text": 5}]}', 'posts[1]: "text"'),
        ("/link", b'{"posts": [{"text": "a", "time": "soon"}]}', "time"),
        ("/link?lang=english", b"{}", "lang"),
        ("/link?method=best", b"{}", "method"),
    ],
    ids=count(),
)
def test_a_malformed_request_is_told_its_field(api, path, body, named):
    answer = api.post(path, content=body)
    assert answer.status_code == 422
    assert named in answer.json()["detail"]


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=6),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=3,
)


@given(st.dictionaries(st.sampled_from(["id", "text", "time", "parent", "quotes"]), values))
def test_no_post_breaks_the_server(api, fields):
    body = json.dumps({"posts": [{"text": "Rome"}, {"text": "yes"} | fields]})
    assert api.post("/link", content=body).status_code in (200, 422)


def test_entities_by_name_and_by_id(api):
    best = api.get("/entities", params={"q": "schumi"}).json()[0]
    assert (best["id"], best["type"]) == ("Q9671", "PER")
    assert (
        api.get("/entities/Q9671")
        .json()["url"]
        .endswith("en.wikipedia.org/wiki/Michael_Schumacher")
    )
    assert api.get("/entities/en:Rome", params={"lang": "it"}).json()["title"] == "Roma"
    assert api.get("/entities", params={"q": "Xyzzy Plugh"}).json() == []
    assert api.get("/entities/Q0").status_code == 404
    assert "q: " in api.get("/entities").json()["detail"]


def test_a_former_id_gives_its_successor(serve, project):
    client = serve(project)
    assert client.get("/entities/local:Pelky").json()["mentions"] == 2
    project.fix.merge("local:Pelky", "local:Wanda Pelk")
    found = client.get("/entities/local:Pelky").json()
    assert (found["id"], found["mentions"]) == ("local:Wanda Pelk", 5)


def test_corrections_equal_those_of_the_library(serve, project, tmp_path):
    twin = Project(shutil.copy(project.path, tmp_path / "twin.byname"))
    client = serve(project)
    for fix in (
        {"kind": "link", "spelling": "Pelky", "to": "Wanda Pelk"},
        {"kind": "not-name", "spelling": "Honestly"},
        {"kind": "add", "spelling": "wendy", "to": "Wanda Pelk"},
        {"kind": "merge", "entity": "Bo Fox", "to": "Q9671"},
        {"kind": "rename", "entity": "Q9671", "name": "Michael"},
    ):
        assert client.post("/corrections", json=fix).json()["state"] == "active"
    assert client.post("/corrections/undo", json={"id": 2}).json()["state"] == "undone"
    twin.fix.link("Pelky", "Wanda Pelk")
    twin.fix.add("wendy", "Wanda Pelk")
    twin.fix.merge("Bo Fox", "Q9671")
    twin.fix.rename("Q9671", "Michael")
    assert exports(project) == exports(twin)


@pytest.mark.parametrize(
    ("fix", "named"),
    [
        ({"kind": "erase"}, "kind"),
        ({"kind": "link", "spelling": "Pelky"}, '"to"'),
        ({"kind": "not-name", "spelling": "Pelky", "to": "Bo Fox"}, '"to"'),
        ({"kind": "not-name", "spelling": "Pelky", "threat": "zoo"}, "threat"),
        ({"kind": "not-name", "spelling": "Pelky", "post": "c2", "start": 10**30}, "start"),
        ({"kind": "not-name", "spelling": "\ud800"}, "spelling"),
    ],
)
def test_a_malformed_correction_changes_nothing(serve, project, fix, named):
    headers = {"Content-Type": "application/json"}
    answer = serve(project).post("/corrections", content=json.dumps(fix), headers=headers)
    assert answer.status_code == 422
    assert named in answer.json()["detail"]
    assert project.fix.log() == []


def test_a_run_at_the_same_time_loses_nothing(serve, tmp_path):
    spellings = [f"Pelk{number}" for number in range(400)]
    project = project_of(tmp_path / "p.byname", thread("old", "", *spellings))
    script = (
        "import sys; from tests.store.samples import project_of, thread\n"
        "for n in range(15): print(project_of(sys.argv[1], thread(f'new{n}', 'so Pelk0, Bo Fox')))"
    )
    client, made = serve(project), 0
    command = [sys.executable, "-u", "-c", script, project.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
        run.stdout.readline()
        while made < len(spellings) and (run.poll() is None or not made):
            fix = {"kind": "link", "spelling": spellings[made], "to": "Q9671"}
            client.post("/corrections", json=fix).raise_for_status()
            client.get("/review/data/head").raise_for_status()
            made += 1
    assert run.returncode == 0
    corrected = [surface for _, surface, entity in links(project) if entity == "Q9671"]
    assert sorted(corrected) == sorted(spellings[:made] + ["Pelk0"] * 15)


def test_the_command_answers_eight_clients_from_its_pool_and_outlives_it(api):
    command = [sys.executable, "-m", "byname", "serve", "--port", "0", "--workers", "2"]
    bodies = [json.dumps(THREAD | {"id": f"t{number}"}) for number in range(24)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        try:
            address = run.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            client = httpx.Client(base_url=address, timeout=120, trust_env=False)
            with client, ThreadPoolExecutor(8) as clients:
                waits = (time.sleep(0.1) for _ in range(1200))
                assert any(client.get("/health").json()["workers"] == 2 for _ in waits)
                answers = list(clients.map(lambda body: client.post("/link", content=body), bodies))
                refusals = list(clients.map(lambda _: client.post("/link", json={}), range(16)))
                for child in psutil.Process(run.pid).children():
                    if "popen_loky" in " ".join(child.cmdline()):
                        child.kill()
                after = list(clients.map(lambda body: client.post("/link", content=body), bodies))
        finally:
            run.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        assert run.stderr.read() == ""
    assert [a.text for a in answers] == [api.post("/link", content=body).text for body in bodies]
    assert {refusal.status_code for refusal in refusals} == {422}
    assert {answer.status_code for answer in after} == {200, 503}


def test_the_command_says_what_stands_in_its_way(api, cli):
    assert "--token" in cli("serve", "--host", "0.0.0.0", ok=False).stderr
    assert "--port" in cli("serve", "--port", api.base_url.port, ok=False).stderr
    assert "no project" in cli("serve", "missing.byname", "--port", 0, ok=False).stderr


@pytest.mark.parametrize(("argument", "said"), [("serve", "`serve` extra"), ("--help", "serve")])
def test_without_the_extra(argument, said):
    script = "import sys; sys.modules['fastapi'] = None; from byname.cli import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", script, argument], capture_output=True, text=True
    )
    assert said in result.stdout + result.stderr
    assert "Traceback" not in result.stderr
