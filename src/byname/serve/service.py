"""What the routes work with."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from byname.kb import OWN
from byname.linker import Linker
from byname.project import Project, setups
from byname.serve.finder import Finder
from byname.serve.holdings import NOTHING, Holdings
from byname.serve.linking import Workers


class Service:
    """A linker with its workers, and perhaps a project."""

    def __init__(self, linker: Linker, project: Project | None, workers: int | None) -> None:
        self.linker, self.project = linker, project
        self.workers = Workers(linker, workers)
        self._holdings = Holdings(project)

    def finder(self, lang: str | None = None, *, foreign: bool = False) -> Finder:
        """Another site's page finds neither the project's entities nor the user's own."""
        if foreign:
            return Finder(self._public_linker, NOTHING, lang)
        return Finder(self.linker, self._holdings.now(), lang)

    @cached_property
    def _public_linker(self) -> Linker:
        bases = self.linker.bases.all
        paths = [
            b.path for b in bases if b.lang != OWN and b.about.origin not in ("starter", "api")
        ]
        public = Linker(paths, method=self.linker.method, lang=self.linker.lang)
        public.recognizer = self.linker.recognizer
        return public


def open_service(
    path: Path | None, kb: Sequence[Path] | None, lang: str | None, workers: int | None
) -> Service:
    """The service for a project or for none. It links as the project did, unless given bases."""
    project = Project(path) if path else None
    setup, folder = (project.setup(), project.path.parent) if project else (None, Path())
    linker = setups.linker_for(setup, folder, kb or None, None, None)
    linker.lang = Linker(lang=lang).lang
    return Service(linker, project, workers)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
