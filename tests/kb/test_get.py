import bz2
import gzip
import hashlib
import json
import shutil
import threading
import time
from collections import Counter
from types import SimpleNamespace

import pytest

from byname.errors import BynameError
from byname.kb import KnowledgeBase
from byname.kb.net import http, turns
from byname.kb.net.get import get_base
from byname.kb.progress import Progress

EXPORTS = "/other/mediawiki_content_current/nlwiki/"
PROPS = gzip.compress(
    b"CREATE TABLE `page_props` (`pp_page` int, `pp_propname` blob, `pp_value` blob);\n"
    b"INSERT INTO `page_props` VALUES (1,'wikibase_item','Q7');\n"
)
LANGLINKS = gzip.compress(
    b"CREATE TABLE `langlinks` (`ll_from` int, `ll_lang` blob, `ll_title` blob);"
)


class Mirror:
    """Serves `files` with directory listings and ranges, and misbehaves on request."""

    def __init__(self, dump_of):
        self.dump_of, self.files, self.requests = dump_of, {}, []
        self.corrupt, self.cut, self.resumes = Counter(), None, True

    def add_run(self, day, title, status="done"):
        def job(name, content, status="done"):
            self.files[f"/nlwiki/{day}/{name}"] = content
            sums = {"size": len(content), "sha1": hashlib.sha1(content).hexdigest()}
            return {"status": status, "files": {name: sums}}

        pages = bz2.compress(self.dump_of({title: ""}, "nl"))
        jobs = {
            "articlesdump": job("pages.xml.bz2", pages, status),
            "pagepropstable": job("page_props.sql.gz", PROPS),
            "langlinkstable": job("langlinks.sql.gz", LANGLINKS),
        }
        self.files[f"/nlwiki/{day}/dumpstatus.json"] = json.dumps({"jobs": jobs}).encode()

    def add_export(self, date, *titles, complete=True):
        folder, sums = f"{EXPORTS}{date}/xml/bzip2/", ""
        for number, title in enumerate(titles):
            dump = self.dump_of({title: ""}, "nl").replace(b"<id>1<", b"<id>%d<" % (number + 1))
            self.files[f"{folder}p{number}.xml.bz2"] = content = bz2.compress(dump)
            sums += f"{hashlib.sha256(content).hexdigest()}  p{number}.xml.bz2\n"
        if complete:
            self.files[f"{folder}SHA256SUMS"] = sums.encode()

    def __call__(self, request):
        path, wanted = request.path, request.headers.get("Range", "")
        below = {
            name.removeprefix(path).split("/")[0] for name in self.files if name.startswith(path)
        }
        if path not in self.files:
            listing = "".join(f'<a href="{name}/">{name}/</a>' for name in below)
            return request.send(listing.encode(), 200 if below else 404)
        if request.command == "HEAD" or not path.endswith(("bz2", "gz")):
            return request.send(self.files[path])
        name, content = path.rpartition("/")[2], self.files[path]
        self.requests.append((name, wanted))
        if self.corrupt[name] > 0:
            self.corrupt[name] -= 1
            content = content[::-1]
        if wanted and self.resumes:
            return request.send(content[int(wanted[6:-1]) :], 206, cut=self.cut)
        return request.send(content, cut=self.cut)


@pytest.fixture
def mirror(serve, dump_of, home):
    mirror = Mirror(dump_of)
    mirror.url = serve(mirror)
    return mirror


@pytest.fixture
def notes():
    progress = Progress()
    progress.told = []
    progress.note = progress.told.append
    return progress


def get(mirror, **options):
    path = get_base("nl", mirror.url, progress=Progress(), **options)
    return path and [(page.title, page.qid) for page in KnowledgeBase(path).top(9)]


def test_the_newest_complete_dump_of_either_layout_is_taken(mirror):
    mirror.add_run("20260101", "Januari")
    mirror.add_run("20260120", "Half", status="in-progress")
    mirror.add_export("2026-01-01", "Even")
    mirror.add_export("2026-03-01", "Half", complete=False)
    assert get(mirror) == [("Januari", "Q7")]
    assert get(mirror) is None
    mirror.add_export("2026-02-01", "Februari", "Twee")
    assert get(mirror) == [("Februari", "Q7"), ("Twee", None)]


def test_dropped_connections_are_resumed(mirror):
    mirror.add_export("2026-02-01", "Uil")
    mirror.cut = 20
    assert get(mirror) == [("Uil", None)]
    assert [wanted for _, wanted in mirror.requests[:3]] == ["", "bytes=20-", "bytes=40-"]


@pytest.mark.parametrize("resumes", [True, False])
def test_a_later_run_carries_on(resumes, mirror, home):
    mirror.add_export("2026-02-01", "Uil")
    mirror.resumes = resumes
    (home / "cache/dumps/nl").mkdir(parents=True)
    start = mirror.files[f"{EXPORTS}2026-02-01/xml/bzip2/p0.xml.bz2"][:50]
    (home / "cache/dumps/nl/p0.xml.bz2").write_bytes(start)
    assert get(mirror) == [("Uil", None)]
    assert mirror.requests == [("p0.xml.bz2", "bytes=50-")]
    assert not (home / "cache/dumps/nl").exists()


def test_a_corrupt_part_is_fetched_again_but_not_for_ever(mirror, home):
    mirror.add_export("2026-02-01", "Uil", "Muis")
    mirror.corrupt["p1.xml.bz2"] = 1
    assert len(get(mirror)) == 2
    assert Counter(name for name, _ in mirror.requests) == {"p0.xml.bz2": 1, "p1.xml.bz2": 2}
    mirror.add_export("2026-03-01", "Kat")
    mirror.corrupt["p0.xml.bz2"] = 99
    with pytest.raises(BynameError, match="wrong checksum"):
        get(mirror)
    assert KnowledgeBase(home / "bases/nl.kb").about.date == "2026-02-01"


@pytest.mark.parametrize("status", [429, 503])
def test_it_waits_for_a_connection_that_a_colleague_has(status, mirror, serve, monkeypatch):
    monkeypatch.setattr(http, "ATTEMPTS", 1)
    mirror.add_export("2026-02-01", "Uil", "Muis", "Kat")
    free, refusals = threading.Semaphore(2), []

    def limited(request):
        if not free.acquire(blocking=False):
            refusals.append(request.path)
            return request.send(status=status)
        time.sleep(0.4 if request.command == "GET" and request.path.endswith("bz2") else 0)
        free.release()
        return mirror(request)

    mirror.url = serve(limited)
    assert len(get(mirror)) == 3 and refusals


def test_it_says_that_it_waits_and_does_not_wait_for_ever(serve, home, notes, monkeypatch):
    monkeypatch.setattr(http, "ATTEMPTS", 1)
    monkeypatch.setitem(turns.PATIENCE, 429, 0.5)
    with pytest.raises(BynameError, match="429"):
        get_base("nl", serve(lambda request: request.send(status=429)), progress=notes)
    assert len(notes.told) == 1 and "no free connection" in notes.told[0]


def test_a_part_that_fails_does_not_stop_those_under_way(mirror, serve, home):
    mirror.add_export("2026-02-01", "Uil", "Muis")

    def faulty(request):
        if request.command == "GET" and request.path.endswith("p0.xml.bz2"):
            time.sleep(0.1)
            return request.send(status=403)
        time.sleep(0.1 if mirror.cut and request.path.endswith("p1.xml.bz2") else 0)
        return mirror(request)

    mirror.url, mirror.cut = serve(faulty), 60
    with pytest.raises(BynameError, match="403"):
        get(mirror)
    whole = mirror.files[f"{EXPORTS}2026-02-01/xml/bzip2/p1.xml.bz2"]
    assert (home / "cache/dumps/nl/p1.xml.bz2").read_bytes() == whole


@pytest.mark.parametrize(
    ("gone", "qid", "said"),
    [
        ("20260101", None, "The base has no QIDs"),
        ("page_props", None, "The base has no QIDs"),
        ("langlinks", "Q7", "QIDs is of 2026-01-01"),
    ],
)
def test_it_says_what_became_of_the_qids(gone, qid, said, mirror, notes):
    mirror.add_run("20260101", "Uil")
    mirror.add_export("2026-09-01", "Uil")
    mirror.files = {name: content for name, content in mirror.files.items() if gone not in name}
    assert KnowledgeBase(get_base("nl", mirror.url, progress=notes)).page("Uil").qid == qid
    assert said in " ".join(notes.told)


def test_nothing_is_downloaded_without_consent_or_room(mirror, monkeypatch):
    mirror.add_export("2026-02-01", "Uil")
    assert get(mirror, agrees=lambda: False) is None
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10))
    with pytest.raises(BynameError, match="10 bytes free"):
        get(mirror)
    assert mirror.requests == []


def test_a_listed_name_is_never_a_path(mirror):
    mirror.files[f"{EXPORTS}2026-02-01/xml/bzip2/SHA256SUMS"] = b"0" * 64 + b"  ../p0.xml.bz2\n"
    with pytest.raises(BynameError, match="no complete dump of nlwiki"):
        get(mirror)
    with pytest.raises(BynameError, match="no Wikipedia language code"):
        get_base("../nl", mirror.url, progress=Progress())


def test_the_command_tells_the_size_and_installs(cli, mirror):
    mirror.add_run("20260101", "Tarnwijk")
    assert "bytes, in 3 files" in cli("kb", "get", "nl", "--mirror", mirror.url, input="").stderr
    assert "nl\tdump\t2026-01-01\t1\t" in cli("kb", "list").stdout
    assert "Tarnwijk\tQ7" in cli("kb", "lookup", "tarnwijk").stdout
