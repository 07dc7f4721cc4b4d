"""What a project tells about itself."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from byname.model import Entity

Kind = Literal["link", "not-name", "merge", "split", "rename", "add"]


class Scope(NamedTuple):
    """Where a correction holds: everywhere, in a thread, in a post, or at one offset of a post."""

    thread: str | None = None
    post: str | None = None
    start: int | None = None


EVERYWHERE = Scope()


class Known(NamedTuple):
    """An entity as a project shows it. `label` tells namesakes apart; otherwise it is the name."""

    id: str
    name: str
    title: str | None
    wiki: str | None
    qid: str | None
    type: str | None
    label: str


@dataclass(frozen=True, slots=True)
class Correction:
    """A person's decision. It selects mentions by `spelling`, `entities`, `thread` and `post`.

    `entities` and `target_ids` list the ids that the entity and the target have had since, oldest
    first. `mentions` is how many it applies to now.
    """

    kind: Kind
    spelling: str | None = None
    exact: bool = False
    entities: tuple[str, ...] = ()
    target: Entity | None = None
    target_ids: tuple[str, ...] = ()
    type: str | None = None
    name: str | None = None
    thread: str | None = None
    post: str | None = None
    made_by: str = ""
    made_at: str = ""
    undone_by: str | None = None
    undone_at: str | None = None
    id: int = 0
    mentions: int = 0

    @property
    def state(self) -> Literal["active", "stale", "undone"]:
        """A stale correction has lost its text or entity, and applies again if that comes back."""
        return "undone" if self.undone_at else "active" if self.mentions else "stale"

    def __str__(self) -> str:
        spelling = f'"{self.spelling}"' if self.spelling else None
        what = " of ".join(filter(None, (spelling, *self.entities[-1:])))
        target = self.target.id if self.target else ""
        if self.target and self.target.qid:
            target += f" ({self.target.name})"
        action = {
            "link": f"link {what} to {target}",
            "not-name": f"{what} is no name",
            "merge": f"merge {what} into {target}",
            "split": f"split {what} off as {target}",
            "rename": f'rename {what} to "{self.name}"',
            "add": f"add {what} as {target}",
        }[self.kind]
        post = f" post {self.post} of" if self.post else ""
        return action if self.thread is None else f"{action} in{post} thread {self.thread}"


class Size(NamedTuple):
    """How much a project holds. `waiting` counts threads that a stopped run left unlinked."""

    threads: int
    comments: int
    mentions: int
    entities: int
    waiting: int


@dataclass(slots=True)
class Changes:
    """What adding to a project, or erasing from it, did."""

    new_threads: int = 0
    new_comments: int = 0
    edited_posts: int = 0
    known_comments: int = 0
    forgotten_posts: int = 0  # erased now, or kept out because they were erased before
    blanked_posts: int = 0  # others' posts in which a quotation of those was blanked
    erased_corrections: int = 0
    recognized_posts: int = 0
    linked_threads: int = 0
    new_mentions: int = 0
    relinked_mentions: int = 0
    removed_mentions: int = 0
    forwards: dict[str, str] = field(default_factory=dict)  # ids that changed, to the new ones
    languages: dict[str, tuple[str, str]] = field(default_factory=dict)  # thread: (old, new)
    setup: list[str] = field(default_factory=list)  # how the model, method or bases changed
    stale: list[Correction] = field(default_factory=list)  # those that applied until now
