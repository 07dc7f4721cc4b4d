"""What a project tells about itself."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from byname.model import Entity

Kind = Literal["link", "not-name", "merge", "split", "rename", "add", "type"]

_READABLE_ID = 12  # characters; a longer post id is a digest or an address


class Scope(NamedTuple):
    """Where a correction holds: everywhere, in a thread, in a post, or at one offset of a post."""

    thread: str | None = None
    post: str | None = None
    start: int | None = None


EVERYWHERE = Scope()


class ShownEntity(NamedTuple):
    """An entity as a project shows it. `label` tells namesakes apart; otherwise it is the name."""

    id: str
    name: str
    title: str | None
    wiki: str | None
    qid: str | None
    type: str | None
    label: str


class Binding(NamedTuple):
    """The ids that a correction works with now. New bases and comments can change them.

    Attributes:
        entities: The ids that the entity it selects has had, the present one last.
        target: The entity it gives the mentions, as the bases now have it.
        target_ids: The ids that this has had, the present one last.
        linked_as: Another id that the linker now gives the target's own mentions.
        spellings: Folded spellings that it takes in later comments, whatever their entity.
    """

    entities: tuple[str, ...] = ()
    target: Entity | None = None
    target_ids: tuple[str, ...] = ()
    linked_as: str | None = None
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Correction:
    """A person's decision, as it was made. It selects mentions by spelling, entity and scope.

    `entity_name`, `target_name` and `thread_name` are what the user saw. Only `mentions`, the
    number that it applies to, and `now` change later. A correction that was just made may have a
    `warning`.
    """

    kind: Kind
    spelling: str | None = None
    exact: bool = False
    entity: str | None = None
    entity_name: str | None = None
    target: Entity | None = None
    target_name: str | None = None
    type: str | None = None
    name: str | None = None
    thread: str | None = None
    thread_name: str | None = None
    post: str | None = None
    made_by: str = ""
    made_at: str = ""
    undone_by: str | None = None
    undone_at: str | None = None
    id: int = 0
    mentions: int = 0
    now: Binding = field(default=Binding(), compare=False)
    warning: str | None = field(default=None, compare=False)

    @property
    def state(self) -> Literal["active", "stale", "undone"]:
        """A stale correction has lost its text or entity, and applies again if that comes back."""
        return "undone" if self.undone_at else "active" if self.mentions else "stale"

    def __str__(self) -> str:
        spelling = f'"{self.spelling}"' if self.spelling else None
        what, target = " of ".join(filter(None, (spelling, self.entity_name))), self.target_name
        if self.target and not (self.target.title or self.target.qid) and self.kind != "split":
            target = f"{target} (no page)"
        action = {
            "link": f"link {what} to {target}",
            "not-name": f"{what} is no name",
            "merge": f"merge {what} into {target}",
            "split": f"split {what} off as {target}",
            "rename": f'rename {what} to "{self.name}"',
            "add": f"add {what} as {target}",
            "type": f"give {what} the type {self.type}",
        }[self.kind]
        if self.kind == "link" and self.target and self.target.id == self.entity:
            action = f"confirm {spelling} as {target}"
        return action + self._scope()

    def _scope(self) -> str:
        if self.thread is None:
            return ""
        thread = f'thread "{self.thread_name}"' if self.thread_name else f"thread {self.thread}"
        if self.post is None:
            return f" in {thread}"
        post = f"post {self.post}" if len(self.post) <= _READABLE_ID else "one post"
        return f" in {post} of {thread}"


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
    moved_comments: int = 0  # to another thread, since their file was read in another way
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
