"""What one thread says of each of its persons: little to store, yet enough to tell them apart."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from byname.kb.derived import bare_title
from byname.model import Mention, Post, Thread
from byname.people.roles import Role, role_at
from byname.text import fold

HEADLINE = 150  # characters
PASSAGE = 200  # characters either side of a mention
COMPANY = 120  # the same, for the names that stand with it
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
    company: list[str]  # the ids of the persons and organisations named close by
    text: str

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Profile":
        return cls(**fields)._replace(role=Role(*fields["role"]))


def profiles(thread: Thread) -> list[dict[str, Any]]:
    """A JSON-ready profile for each person of a linked thread who has a page or a full name."""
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
    return [
        _profile(thread, placed, setting)._asdict()
        for placed in by_entity.values()
        if placed[0][1].title or " " in str(placed[0][1].name)
    ]


def _profile(thread: Thread, placed: list[Placed], setting: list[str]) -> Profile:
    article, first, lang = thread.posts[0], placed[0][1], thread.lang or "en"
    in_article = [mention for post, mention in placed if post is article]
    passages = [_round(post, mention, PASSAGE) for post, mention in placed[:PASSAGES]]
    company = {
        other.entity
        for post, mention in placed[:PASSAGES]
        for other in post.mentions
        if other.type in ("PER", "ORG") and abs(other.start - mention.start) < COMPANY
    }
    return Profile(
        key=fold(bare_title(str(first.name))),
        thread=thread.id,
        lang=lang,
        entity=str(first.entity),
        name=str(first.name),
        page=[first.title, first.wiki, first.qid],
        in_full=any(" " in mention.surface for mention in in_article),
        role=_role(article, in_article[:SENTENCES], lang),
        places=setting if in_article else [],
        company=sorted(filter(None, company - {first.entity})),
        text="\n".join([article.text[:HEADLINE].partition("\n")[0], *dict.fromkeys(passages)]),
    )


def _role(article: Post, mentions: list[Mention], lang: str) -> Role:
    """The first profession and the first place that the article gives to the person."""
    if not mentions:
        return Role()
    names = [(m.start, m.end) for m in article.mentions]
    roles = [role_at(article.text, m.start, m.end, lang, names) for m in mentions]
    no_places = {m.surface for m in article.mentions if m.type != "LOC"}
    spelt_out = {m.surface: _place(m) for m in article.mentions if m.type == "LOC"}
    places = (
        role.place for role in roles if role.place in spelt_out or role.place not in no_places
    )
    place = next(filter(None, places), None)
    role = next((role for role in roles if role.profession), Role())
    return role._replace(place=spelt_out.get(place or "", place))


def _place(mention: Mention) -> str:
    return bare_title(mention.name or mention.surface)


def _round(post: Post, mention: Mention, reach: int) -> str:
    return post.text[max(mention.start - reach, 0) : mention.end + reach]
