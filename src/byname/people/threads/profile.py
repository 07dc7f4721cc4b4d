"""What one thread says of each of its persons: little to store, yet enough to tell them apart."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple, Self

from byname.kb.derived import bare_title
from byname.model import Mention, Post, Thread
from byname.people.features.roles import Role, first_role, role_at
from byname.text import fold

HEADLINE = 150  # characters
PASSAGE = 200  # characters either side of a mention
STORY = 600  # characters from which an article is more than a headline or a tweet
PASSAGES, SENTENCES, PLACES = 3, 5, 12  # at most, for one person

Placed = tuple[Post, Mention]


class Profile(NamedTuple):
    """A person in a thread. Only the article gives a role: comments call people all sorts."""

    key: str  # the folded name, which namesakes share
    thread: str
    lang: str
    entity: str
    name: str
    page: list[str | None]  # title, wiki and QID
    in_full: bool  # whether the article writes the full name
    role: Role
    places: list[str]  # of the article, the most named first
    text: str
    is_story: bool = False  # whether that article is long enough to show whom it is about

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        """Returns a profile from its JSON, as this version or an earlier one stored it."""
        fields = {name: stored[name] for name in cls._fields if name in stored}
        return cls(**fields)._replace(role=Role(*stored["role"]))


def profiles(thread: Thread) -> list[dict[str, Any]]:
    """Returns a JSON-ready profile for each person of a linked thread who may be a namesake.

    That is one with a full name and no page, or one with a page whom the article names in full and
    gives a profession or a place.
    """
    by_entity: dict[str, list[Placed]] = defaultdict(list)
    for position in thread.reading_order():
        post = thread.posts[position]
        for mention in post.mentions:
            if mention.type == "PER" and mention.entity and mention.name:
                by_entity[mention.entity].append((post, mention))
    if not by_entity:
        return []
    places = Counter(_place(m) for m in thread.posts[0].mentions if m.type == "LOC")
    setting = [place for place, _ in places.most_common(PLACES)]
    found = (_profile(thread, placed, setting) for placed in by_entity.values())
    return [profile._asdict() for profile in found if profile]


def _profile(thread: Thread, placed: list[Placed], setting: list[str]) -> Profile | None:
    article, first, lang = thread.posts[0], placed[0][1], thread.lang or ""
    in_article = [mention for post, mention in placed if post is article]
    in_full = any(" " in mention.surface for mention in in_article)
    if not (in_full if first.title else " " in str(first.name)):
        return None
    role = _role(article, in_article[:SENTENCES], lang) if in_full else Role()
    if first.title and not (role.field or setting):
        return None
    passages = [_round(post, mention) for post, mention in placed[:PASSAGES]]
    return Profile(
        key=fold(bare_title(str(first.name))),
        thread=thread.id,
        lang=lang,
        entity=str(first.entity),
        name=str(first.name),
        page=[first.title, first.wiki, first.qid],
        in_full=in_full,
        role=role,
        places=setting if in_article else [],
        text="\n".join([article.text[:HEADLINE].partition("\n")[0], *dict.fromkeys(passages)]),
        is_story=in_full and len(article.text) >= STORY,
    )


def _role(article: Post, mentions: list[Mention], lang: str) -> Role:
    """The first profession and the first place that the article gives to the person."""
    names = [(m.start, m.end) for m in article.mentions]
    others = {m.surface: _place(m) if m.type == "LOC" else None for m in article.mentions}
    roles = (role_at(article.text, m.start, m.end, lang, names) for m in mentions)
    return first_role([r._replace(place=others.get(r.place or "", r.place)) for r in roles])


def _place(mention: Mention) -> str:
    return bare_title(mention.name or mention.surface)


def _round(post: Post, mention: Mention) -> str:
    return post.text[max(mention.start - PASSAGE, 0) : mention.end + PASSAGE]
