import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from byname import Linker
from tests.report.browsing import browser, page
from tests.store.samples import Capitals, comment, project_of, thread

__all__ = ["browser", "page"]

pytest.importorskip("fastapi_offline")


@contextmanager
def serving(project=None, *, kb=(), workers=1, port=0, **access):
    """A real server on a free loopback port, and a client for it."""
    from byname.serve import listening
    from byname.serve.access import Access
    from byname.serve.app import create_app
    from byname.serve.service import Service

    app = create_app(Service(Linker(kb), project, workers), Access(**access))
    with listening.listen("127.0.0.1", port) as listener:
        server, address = listening.server_for(app), listening.address_of(listener)
        running = threading.Thread(target=server.run, args=[[listener]])
        running.start()
        try:
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            running.join()


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *project, **options: stack.enter_context(serving(*project, **options))


@pytest.fixture(scope="module")
def api():
    """A server without a project."""
    with serving() as client:
        yield client


class Doubting(Capitals):
    def find(self, texts):
        scores = {"Pelky": 0.6, "Honestly": 0.5, "Wanda Pelk": 0.91}
        return [
            [span._replace(score=scores.get(text[span.start : span.end], 1)) for span in spans]
            for text, spans in zip(texts, super().find(texts), strict=True)
        ]


@pytest.fixture
def project(tmp_path):
    return project_of(
        tmp_path / "talk.byname",
        thread(
            "bridge",
            "so Wanda Pelk opens a bridge",
            comment(1, "well done Wanda Pelk", "tulip_82"),
            "@tulip_82 thank Pelky, not Barack Obama",
            "it was Pelky, Honestly",
        ),
        thread("zoo", "a new zoo", "ask Wanda Pelk or Bo Fox", "wendy knows"),
        recognizer=Doubting(),
    )
