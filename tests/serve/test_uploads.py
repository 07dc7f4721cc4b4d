"""Bodies that never end, and clients that do not wait for their answers."""

import threading
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from byname.serve import body, linking, matching

THREAD = b'{"posts": [{"text": "Schumi wins"}]}'


def sending(client, content, size=None, path="/link"):
    connection = HTTPConnection(client.base_url.host, client.base_url.port, timeout=60)
    connection.request("POST", path, content, {"Content-Length": size or len(content)})
    return closing(connection)


def eventually(condition):
    return any(condition() for _ in (time.sleep(0.05) for _ in range(400)))


@pytest.mark.parametrize("limit", ["MAX_PAUSE", "MAX_UPLOAD"])
@pytest.mark.parametrize("path", ["/link", "/split"])
def test_an_unfinished_upload_times_out(api, monkeypatch, limit, path):
    monkeypatch.setattr(body, limit, 0.2)
    with sending(api, b"{", 100, path) as connection, connection.getresponse() as answer:
        assert answer.status == 408


def test_unfinished_uploads_share_one_cap_that_spares_small_requests(api, monkeypatch):
    monkeypatch.setattr(body, "MAX_HELD", 1_000_000)
    large = THREAD.ljust(300_000)
    with ExitStack() as stack:
        for _ in range(3):
            stack.enter_context(sending(api, large, 400_000))
        time.sleep(0.5)
        assert api.post("/link", content=large).status_code == 503
        assert api.post("/link", content=THREAD).status_code == 200
    assert eventually(lambda: api.post("/link", content=large).status_code == 200)


def test_nothing_is_linked_for_a_client_that_has_left(api, monkeypatch):
    started, gate = [], threading.Event()

    def slowly(_, job):
        started.append(job.body)
        assert eventually(gate.is_set)
        return b"{}"

    monkeypatch.setattr(linking, "link_json", slowly)
    with ExitStack() as stack:
        for _ in range(10):
            stack.enter_context(sending(api, THREAD))
        assert eventually(lambda: len(started) == linking.THREADS)
    api.get("/health")
    gate.set()
    api.post("/link", content=b"last")
    assert started == [THREAD] * linking.THREADS + [b"last"]


def test_a_batch_stops_when_its_client_leaves(api, monkeypatch):
    asked = []
    monkeypatch.setattr(matching, "answer", lambda query, _: asked.append(time.sleep(0.02)))
    queries = ",".join(f'"q{n}":{{"query":"a"}}' for n in range(100))
    with sending(api, f"queries={{{queries}}}".encode(), path="/reconcile"):
        assert eventually(lambda: asked)
    time.sleep(0.5)
    stopped_at = len(asked)
    time.sleep(0.2)
    assert len(asked) == stopped_at < 100
