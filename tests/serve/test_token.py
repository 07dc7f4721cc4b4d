"""`byname serve` as it is started from a terminal, and the addresses that it prints."""

import os
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from byname.kb.opening import cache_folder
from tests.report.browsing import expect

QUERIES = {"queries": '{"q": {"query": "Wanda Pelk"}}'}


@contextmanager
def started(*arguments, port=0):
    """The printed addresses of the page and of the reconciliation service."""
    command = [sys.executable, "-m", "byname", "serve", f"--port={port}", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
        try:
            home, _, service = (httpx.URL(run.stdout.readline().split()[-1]) for _ in range(3))
            yield home, service
        finally:
            run.terminate()


@pytest.fixture
def client():
    with httpx.Client(timeout=120, trust_env=False) as client:
        yield client


def test_a_project_needs_the_token_and_a_page_and_openrefine_outlast_it(project, client, page):
    with started(project.path) as (home, service):
        assert len(home.params["token"]) >= 32
        for path in ("/", "/corrections", "/entities?q=Pelk", "/review/report.html"):
            assert client.get(home.join(path)).status_code == 401
        assert client.get(home, headers={"Host": "other.example"}).status_code == 403
        key = service.path.split("/")[-1]
        assert client.get(home.join(f"/corrections?token={key}")).status_code == 401

        page.goto(str(home.join("/")))
        expect(page.locator("h1")).to_have_text("This page needs a token")
        page.get_by_label("Token").fill(home.params["token"])
        page.keyboard.press("Enter")
        expect(page.locator("main")).to_contain_text("Pelky")

    project.fix.rename("Pelky", "Pelkington")
    with started(project.path, port=home.port) as (new_home, new_service):
        assert (client.get(home).status_code, client.get(new_home).status_code) == (401, 200)
        assert new_service == service
        assert "Wanda Pelk" in client.post(service, data=QUERIES).text
        expect(page.locator("main")).to_contain_text("Pelkington")
        page.reload()
        expect(page.locator("main")).to_contain_text("Pelkington")
    assert os.name != "posix" or (cache_folder() / "server-secret").stat().st_mode & 0o077 == 0


def test_a_token_with_marks_works_as_printed_and_as_typed(project, client):
    with started(project.path, "--token", "a+b/c=&#%") as (home, service):
        assert client.get(home).status_code == 200
        assert client.get(str(home).replace("%2B", "+")).status_code == 200
        assert "Wanda Pelk" in client.post(service, data=QUERIES).text


def test_the_token_can_be_turned_off(project, client, cli):
    with started(project.path, "--no-token") as (home, service):
        assert (home.query, service.path) == (b"", "/reconcile")
        assert client.get(home.join("/corrections")).json() == []
    assert "--no-token" in cli("serve", "--no-token", "--token", "a", ok=False).stderr
