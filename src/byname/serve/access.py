"""The secrets that open a server: its token, and two keys that outlast a restart."""

import hmac
import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from byname.kb.opening import cache_folder


@dataclass(frozen=True)
class Access:
    """Who may use a server.

    Attributes:
        token: What requests must show. Without one, the server is open.
        origins: The sites whose pages count as the server's own.
        seed: What the keys are made from, if the token is new at every start.
    """

    token: str | None = None
    origins: frozenset[str] = frozenset()
    seed: bytes | None = None

    def key(self, holder: Literal["page", "reconcile"]) -> str | None:
        """Returns what an open page, or OpenRefine, shows in the token's place; None if open.

        Both go on working after a restart. A key is hexadecimal, so no client can garble it.
        """
        if self.token is None:
            return None
        return hmac.new(self.seed or self.token.encode(), holder.encode(), "sha256").hexdigest()

    @property
    def reconcile_path(self) -> str:
        """The service's path. The key is part of it, as OpenRefine adds queries of its own."""
        return f"/reconcile/{self.key('reconcile')}" if self.token else "/reconcile"


def private_access(project: Path, origins: frozenset[str]) -> Access:
    """Returns access by a new random token, with the keys that this user has for `project`."""
    seed = _user_secret() + os.fsencode(project.resolve())
    return Access(secrets.token_hex(24), origins, seed)


def _user_secret() -> bytes:
    """Random bytes in a file that only this user can read. If it cannot be kept, new ones."""
    path, secret = cache_folder() / "server-secret", secrets.token_bytes(32)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
            if len(kept := file.read()) >= len(secret):
                return kept
            file.write(secret)
    except OSError:
        pass
    return secret
