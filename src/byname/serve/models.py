"""What the API takes and gives, as its documentation shows it."""

from typing import Annotated, Any, Literal

from fastapi import Path
from pydantic import BaseModel, ConfigDict, Field

from byname.project.drafting import MAX_NAME
from byname.store.values import Kind

Type = Literal["PER", "ORG", "LOC", "MISC"]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Id = Annotated[str, Field(min_length=1, max_length=4000)]
Whole = Annotated[int, Field(ge=0, lt=2**53)]  # that both SQLite and a browser can hold
Number = Annotated[int, Path(ge=0, lt=2**53)]
Language = Annotated[str, Field(pattern=r"^[a-z]{2,3}$", examples=["en"])]

EXAMPLE_THREAD = {
    "id": "t1",
    "posts": [
        {"id": "p0", "text": "Michael Schumacher wins again"},
        {"id": "p1", "parent": "p0", "text": "Nobody can catch Schumi in that Ferrari."},
    ],
}


class Strict(BaseModel):
    """A misspelt field must not quietly widen a request."""

    model_config = ConfigDict(extra="forbid")


class Problem(BaseModel):
    detail: str = Field(description="The cause, with the field at fault.")


class Mention(BaseModel):
    start: int = Field(description="An offset in the post's text, in code points.")
    end: int
    surface: str
    type: Type
    entity: str = Field(description="The same for every mention of one thing.")
    name: str
    title: str | None = Field(description="Its Wikipedia page, if it has one.")
    wiki: str | None
    qid: str | None
    score: float
    reason: str
    explanation: dict[str, Any] | None = None


class Post(BaseModel):
    id: str | None = None
    parent: str | None = None
    author: str | None = None
    time: str | None = None
    text: str
    quotes: list[tuple[int, int]] = Field([], description="Stretches that it quotes.")
    mentions: list[Mention] = Field([], description="On input, only for `given_mentions`.")


class Thread(BaseModel):
    """Only documents `/link`, whose bodies pass through the command line's own reader."""

    id: str | None = None
    lang: str | None = None
    posts: list[Post] = Field(min_length=1, description="The article, then its comments.")


class Entity(BaseModel):
    id: str
    name: str
    title: str | None = None
    wiki: str | None = None
    qid: str | None = None
    type: str | None = None
    label: str = Field(description="The name, with what tells it from its namesakes.")
    description: str = ""
    url: str | None = Field(None, description="Of its Wikipedia page.")
    mentions: int | None = Field(None, description="In the project, less the quoted ones.")


class Candidate(Entity):
    score: float = Field(description="From 0 to 1.")


class Fix(Strict):
    """A correction, in the words of `byname fix`. Without `thread`, it holds for the project."""

    kind: Kind
    spelling: Name | None = None
    entity: Id | None = Field(None, description="The entity that the mentions have now.")
    to: Id | None = Field(None, description="For link, add and merge.")
    name: Name | None = Field(None, description="For rename and split.")
    type: Type | None = None
    exact: bool | None = Field(None, description="Mind the spelling's case and diacritics.")
    thread: Id | None = None
    post: Id | None = None
    start: Whole | None = None
    by: Name | None = None
    shown: Whole | None = Field(
        None,
        description="How many mentions the user saw it take in. If that or `entity` no longer "
        "holds, the answer is 409.",
    )
    onward: bool = Field(
        False, description="With `entity` and `spelling`: hold for any entity in later comments."
    )
    keep_corrected: bool = Field(False, description="With `onward`: leave corrected mentions out.")


class Undo(Strict):
    id: Whole | None = Field(None, description="By default the latest correction.")
    by: Name | None = None


class Logged(BaseModel):
    id: int
    description: str
    state: Literal["active", "stale", "undone"]
    mentions: int
    made_by: str
    made_at: str
    warning: str | None = None
