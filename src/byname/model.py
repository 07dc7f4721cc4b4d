"""The values that pass between byname's parts. A post's text is never altered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple, Self

from byname import ids

Value = str | int | float | bool | None  # in one of the user's own columns

TYPES = ("PER", "ORG", "LOC", "MISC")
SURE = 0.5  # a span that scores less is only a hint, for a linker with other evidence


class Span(NamedTuple):
    """A stretch of a post that may be a name; `score` is the chance that it is."""

    start: int
    end: int
    type: str
    score: float = 1.0
    types: tuple[float, ...] = ()  # if it is a name, the probability of each of `TYPES`


Spans = Sequence[Sequence[Span]]  # of a thread: one sequence for each post


@dataclass(frozen=True, slots=True)
class Entity:
    """Someone or something named. Without a page, `title`, `wiki` and `qid` are None."""

    id: str
    name: str
    title: str | None = None
    wiki: str | None = None
    qid: str | None = None

    @classmethod
    def local(cls, name: str) -> Self:
        """Returns the entity for a name that has no page."""
        name = " ".join(name.split())
        return cls(ids.local_id(name), name)


@dataclass(frozen=True, slots=True)
class Mention:
    """One occurrence of a name. A mention that is given as input needs only its offsets."""

    start: int
    end: int
    surface: str
    type: str | None = None
    entity: str | None = None
    name: str | None = None
    title: str | None = None
    wiki: str | None = None
    qid: str | None = None
    score: float | None = None
    reason: str | None = None
    # Only when asked to explain: the evidence, and the runners-up with theirs.
    explanation: dict[str, Any] | None = field(default=None, hash=False)

    @classmethod
    def of(cls, text: str, span: Span, entity: Entity, score: float, reason: str) -> Self:
        """Returns the mention of `entity` at `span` of a post's text."""
        return cls(
            span.start, span.end, text[span.start : span.end], span.type,
            entity.id, entity.name, entity.title, entity.wiki, entity.qid,
            round(score, 3), reason,
        )  # fmt: skip

    def to_dict(self) -> dict[str, Any]:
        """Returns the mention as JSON Lines output holds it."""
        fields = {name: getattr(self, name) for name in self.__slots__}
        if self.explanation is None:
            del fields["explanation"]
        return fields


@dataclass(frozen=True, slots=True)
class Post:
    """An article or a comment. `time` is in UTC; `quotes` are offsets of text it quotes.

    `columns` holds the input's other values, and `source` and `row` say which file and which row
    of it the post came from.
    """

    id: str
    text: str
    parent: str | None = None
    author: str | None = None
    time: datetime | None = None
    quotes: tuple[tuple[int, int], ...] = ()
    mentions: tuple[Mention, ...] = ()
    columns: Mapping[str, Value] = field(default_factory=dict, hash=False)
    source: str | None = field(default=None, compare=False)
    row: int | None = field(default=None, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Returns the post and its mentions as JSON Lines output holds them."""
        fields: dict[str, Any] = {"id": self.id, "parent": self.parent}
        if self.author is not None:
            fields["author"] = self.author
        if self.time is not None:
            fields["time"] = self.time.isoformat().replace("+00:00", "Z")
        fields["text"] = self.text
        if self.quotes:
            fields["quotes"] = [list(quote) for quote in self.quotes]
        return fields | {"mentions": [mention.to_dict() for mention in self.mentions]}


@dataclass(frozen=True, slots=True)
class Thread:
    """An article or root post, `posts[0]`, and its comments."""

    id: str
    posts: tuple[Post, ...]
    lang: str | None = None

    @property
    def mentions(self) -> list[Mention]:
        """The mentions of all posts."""
        return [mention for post in self.posts for mention in post.mentions]

    @property
    def size(self) -> int:
        """The length of its text in characters."""
        return sum(len(post.text) for post in self.posts)

    def reading_order(self) -> list[int]:
        """Returns positions in `posts`: the article, then comments oldest first.

        A comment without a time stays behind the one that arrived before it. Equal times go by id,
        so that an export's own order changes nothing.
        """
        keys, moment = [], (float("-inf"), 0, "")
        for position, post in enumerate(self.posts[1:], 1):
            moment = (post.time.timestamp(), len(post.id), post.id) if post.time else moment
            keys.append((moment, position))
        return [0, *(position for _, position in sorted(keys))] if self.posts else []

    def with_mentions(self, mentions: Sequence[Sequence[Mention]]) -> Self:
        """Returns the same thread with these mentions, one sequence for each post."""
        pairs = zip(self.posts, mentions, strict=True)
        return replace(self, posts=tuple(replace(p, mentions=tuple(m)) for p, m in pairs))

    def to_dict(self) -> dict[str, Any]:
        """Returns the thread as one line of JSON Lines holds it."""
        return {"id": self.id, "lang": self.lang, "posts": [post.to_dict() for post in self.posts]}
