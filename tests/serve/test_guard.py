"""Who gets in. Every request goes to the test's own server."""

from http.client import HTTPConnection

import pytest

from byname.serve.body import MAX_BODY

FIX = {"kind": "not-name", "spelling": "Pelky"}
PRIVATE = ("/", "/corrections", "/entities/local:Pelky", "/review/data/head", "/review/report.html")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Host": "other.example"},
        {"Host": "localhost.other.example", "Origin": "http://localhost.other.example"},
    ],
)
def test_another_page_can_neither_read_nor_change(serve, project, headers):
    client = serve(project)
    answers = [client.get(path, headers=headers) for path in PRIVATE]
    answers.append(client.post("/corrections", json=FIX, headers=headers))
    assert {answer.status_code for answer in answers} == {403}
    assert not any("access-control-allow-origin" in answer.headers for answer in answers)
    assert project.fix.log() == []


def test_the_own_page_a_link_to_it_and_an_allowed_page_can(serve, project):
    client = serve(project, origins=frozenset({"https://desk.example"}))
    for headers in (
        {"Origin": str(client.base_url)},
        {"Host": "localhost:9", "Origin": "http://localhost:9"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        {"Origin": "https://desk.example"},
    ):
        assert {client.get(path, headers=headers).status_code for path in PRIVATE} == {200}
    answer = client.post("/corrections", json=FIX, headers=headers)
    assert answer.headers["access-control-allow-origin"] == "https://desk.example"
    assert client.get("/").headers["x-frame-options"] == "DENY"


def test_a_token_guards_all_but_the_documentation(serve, project):
    client = serve(project, token="sesame")
    for path in (*PRIVATE, "/health", "/reconcile?queries={}", "/reconcile/preview?id=Q9671"):
        assert client.get(path).status_code == 401
        assert client.get(path, headers={"Authorization": "Bearer sesam"}).status_code == 401
        assert client.get(path, headers={"Authorization": "Bearer sesame"}).status_code == 200
    assert client.post("/corrections?token=sésame", json=FIX).status_code == 401
    assert client.get("/health?token=sesame", headers={"Host": "desk.example"}).status_code == 200
    assert client.get("/docs").status_code == 200
    assert client.get("/reconcile").json()["authentication"]["name"] == "token"
    assert "sesame" not in client.get("/reconcile").text
    preview = client.get("/reconcile?token=sesame").json()["preview"]["url"]
    assert "Schumacher" in client.get(preview.replace("{{id}}", "Q9671")).text


@pytest.mark.parametrize("path", ["/link", "/reconcile", "/corrections"])
def test_a_body_past_the_limit_gets_413(serve, project, path):
    client, body = serve(project), b" " * MAX_BODY
    assert client.post(path, content=body + b" ").status_code == 413
    assert client.post(path, content=iter([body, b" "])).status_code == 413  # without a length
    assert client.post(path, content=body).status_code == 422


@pytest.mark.parametrize("sent", [0, 4 * MAX_BODY])
def test_the_413_reaches_a_client_that_waits_and_one_that_keeps_sending(api, sent):
    connection = HTTPConnection(api.base_url.host, api.base_url.port, timeout=60)
    headers = {"Content-Length": 4 * MAX_BODY, "Connection": "close"}
    connection.request("POST", "/link", b" " * sent, headers)
    with connection.getresponse() as answer:
        assert (answer.status, b"10,000,000 bytes" in answer.read()) == (413, True)
