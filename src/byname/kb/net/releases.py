"""Finding the newest complete dump of a Wikipedia, in either of Wikimedia's layouts."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import httpx

from byname.errors import BynameError
from byname.kb.net.http import check_status, patiently
from byname.kb.net.turns import Turns

_JOBS = {
    "pages": ("articlesdump", "articlesmultistreamdump"),
    "qids": ("pagepropstable",),
    "links": ("langlinkstable",),
}
_FILE_NAME = r"\w[\w.-]*"  # never a path, since it becomes a file's name here


class DumpFile(NamedTuple):
    """One file of a dump."""

    url: str
    size: int | None
    algorithm: str
    checksum: str

    @property
    def name(self) -> str:
        """The file's name, without its address."""
        return self.url.rpartition("/")[2]


class Release(NamedTuple):
    """`tables` are the SQL dumps with QIDs and language links, where the server has them.

    `qid_date` is the date of the one with QIDs, and empty without it.
    """

    date: str
    pages: list[DumpFile]
    tables: list[DumpFile]
    qid_date: str


def newest_release(client: httpx.Client, mirror: str, lang: str, turns: Turns) -> Release:
    """Returns the newest complete dump, with the newest of each table that can still be had.

    Of two equally new dumps it is the old layout's, which leaves out talk pages and so is smaller.
    Raises BynameError if the server has none, or cannot be reached.
    """
    server = _Server(client, mirror.rstrip("/"), f"{lang.replace('-', '_')}wiki", turns)
    found: dict[str, tuple[str, list[DumpFile]]] = {}
    for day, jobs in server.runs():
        for kind, names in _JOBS.items():
            offers = (jobs[name] for name in names if kind not in found and jobs.get(name))
            if parts := next(filter(server.has, offers), None):
                found[kind] = day, parts
        if len(found) == len(_JOBS):
            break
    (date, pages), (qid_date, qids), (_, links) = (found.get(kind, ("", [])) for kind in _JOBS)
    date, pages = next(server.exports(after=date), (date, pages))
    if not pages:
        raise BynameError(f"{mirror} has no complete dump of {server.wiki}; check the language")
    return Release(date, pages, qids + links, qid_date)


class _Server(NamedTuple):
    client: httpx.Client
    root: str
    wiki: str
    turns: Turns

    def has(self, parts: list[DumpFile]) -> bool:
        """A run's status can outlive its files."""
        return self._ask("HEAD", parts[-1].url) is not None

    def exports(self, after: str) -> Iterator[tuple[str, list[DumpFile]]]:
        """The new layout, newest first. SHA256SUMS appears once all parts are there."""
        base = f"{self.root}/other/mediawiki_content_current/{self.wiki}/"
        for date in self._folders(base, r"\d{4}-\d\d-\d\d"):
            folder = f"{base}{date}/xml/bzip2/"
            sums = self._ask("GET", folder + "SHA256SUMS") if date > after else None
            pattern = rf"(?m)^([0-9a-fA-F]{{64}})\s+\*?(?:\./)?({_FILE_NAME}\.bz2)\s*$"
            if listed := re.findall(pattern, sums.text if sums else ""):
                heads = [self._ask("HEAD", folder + name) for _, name in listed]
                if all(heads):  # a mirror can have the list before it has the parts
                    yield date, [
                        DumpFile(folder + name, _length(head), "sha256", checksum.lower())
                        for (checksum, name), head in zip(listed, heads, strict=True)
                    ]  # fmt: skip

    def runs(self) -> Iterator[tuple[str, dict[str, list[DumpFile]]]]:
        """The old layout, newest first, with the files of each job that is done."""
        for day in self._folders(f"{self.root}/{self.wiki}/", r"\d{8}"):
            folder = f"{self.root}/{self.wiki}/{day}/"
            if status := self._ask("GET", folder + "dumpstatus.json"):
                try:
                    jobs = _finished_jobs(json.loads(status.text)["jobs"], folder)
                except (ValueError, KeyError, TypeError, AttributeError):
                    continue  # it is still being written
                yield f"{day[:4]}-{day[4:6]}-{day[6:]}", jobs

    def _folders(self, url: str, pattern: str) -> list[str]:
        index = self._ask("GET", url)
        names = re.findall(
            rf"""href=["'](?:[^"']*/)?({pattern})/?["']""", index.text if index else ""
        )
        return sorted(set(names), reverse=True)

    def _ask(self, method: str, url: str) -> httpx.Response | None:
        """The answer, or None for what is not there."""

        def attempt() -> httpx.Response | None:
            response = self.client.request(method, url, headers={"Accept-Encoding": "identity"})
            if response.status_code in (404, 410):
                return None
            if not (method == "HEAD" and response.status_code in (405, 501)):
                check_status(response)
            return response

        return patiently(lambda: self.turns.take(attempt), url)


def _length(head: httpx.Response | None) -> int | None:
    length = head.headers.get("Content-Length", "") if head and head.is_success else ""
    return int(length) if length.isdecimal() else None


def _finished_jobs(jobs: Any, folder: str) -> dict[str, list[DumpFile]]:
    return {
        job: [
            _part(folder + name, file)
            for name, file in sorted(jobs[job]["files"].items())
            if re.fullmatch(_FILE_NAME, name) and "-index" not in name
        ]
        for job in chain(*_JOBS.values())
        if jobs.get(job, {}).get("status") == "done"
    }


def _part(url: str, file: Any) -> DumpFile:
    algorithm = "sha1" if "sha1" in file else "md5"
    return DumpFile(url, int(file["size"]), algorithm, file[algorithm].lower())
