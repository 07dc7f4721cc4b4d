"""Which of the user's own columns could tell who wrote a comment."""

import re
from collections.abc import Iterable, Sequence
from itertools import repeat

from byname.model import Value

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# The whole of these is about the commenter: `user.followers`, `authorChannelUrl`.
_PERSON = re.compile(
    r"author|auteur|autore|user|gebruiker|utente|commenter|reageerder|screen_?name|nick|avatar"
    r"|profil|e-?mail|phone|telefo|owner|sender|afzender|mittente|reply_?to|firstname|lastname"
    r"|surname|fullname|realname|displayname|voornaam|achternaam|cognome|birth|geboorte|nascita"
    r"|post_?code|postal|zip_?code|latitude|longitude|coordinates|permalink",
    re.IGNORECASE,
)
_PERSON_WORDS = {
    "account", "actor", "address", "adres", "bio", "by", "cap", "did", "from", "geo", "handle",
    "indirizzo", "ip", "lat", "lng", "location", "lon", "member", "mentions", "photo", "picture",
    "tel", "uid", "zip",
}  # fmt: skip
_NAME_WORDS = {"name", "naam", "nome", "nominativo"}
_ID_WORDS = {"id", "ids", "cid", "guid", "uuid", "uri", "url", "link"}
_NO_PERSON_WORDS = {
    "article", "artikel", "articolo", "candidate", "category", "file", "forum", "group",
    "newspaper", "outlet", "page", "party", "post", "program", "section", "show", "site",
    "source", "story", "submission", "subreddit", "thread", "topic", "video",
}  # fmt: skip
_CONTACT = re.compile(
    r"[\w.+-]@[\w-]+\.\w|^@\w|(?-i:^UC[\w-]{22}$)|^/?u/\w|^did:|^\+\d[\d ()-]{7}"
    r"|^\d{1,3}(?:\.\d{1,3}){3}$|^(?:[0-9a-f]{0,4}:){3,7}[0-9a-f]{0,4}$"
    r"|^https?://\S*(?:/@|/users?/|/u/|/profile|/people/|/status/|comment_?id=)",
    re.IGNORECASE,
)
_FEW = 12  # different values that are still taken for categories


def could_identify(name: str, values: Sequence[Value], authors: Iterable[str | None] = ()) -> bool:
    """Returns whether a kept column could tell who wrote a comment. In doubt, it could.

    Args:
        name: The column's name, such as `author_email` or `user.location`.
        values: Its values, one a post. A sample of some thousands is enough.
        authors: The same posts' authors, if they are at hand.
    """
    filled = [value for value in values if value is not None]
    if all(isinstance(value, bool) for value in filled) and filled:
        return False
    words = {word.lower() for word in _WORD.findall(name)}
    if _PERSON.search(name) or words & _PERSON_WORDS:
        return True
    named = words & (_NAME_WORDS | _ID_WORDS) and words != {"channel", "name"}
    if named and not words & _NO_PERSON_WORDS:
        return True
    texts = {value for value in filled if isinstance(value, str)}
    if any(_CONTACT.search(text[:300]) for text in texts):
        return True
    if words & _NO_PERSON_WORDS:
        return False
    pairs = {pair for pair in zip(authors or repeat(None), values, strict=False) if all(pair)}
    if any(str(author).casefold() == str(value).casefold() for author, value in pairs):
        return True
    long_numbers = {value for value in filled if isinstance(value, int) and value > 99_999_999}
    distinct = len(texts) + len(long_numbers)
    people = len({author for author, _ in pairs}) or len(filled)
    return distinct > _FEW and distinct * 2 > people
