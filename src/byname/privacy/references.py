"""Which words of a thread are used for its commenters, and which for someone else."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from byname.kb.derived import bare_title
from byname.kb.values import Page
from byname.privacy.addresses import Addresses, may_have_handle
from byname.privacy.commenters import Commenter, Commenters
from byname.privacy.cues import Cues, cues_around, is_signature, phrases
from byname.privacy.figures import FAMOUS, Figures, has_page, well_known
from byname.privacy.lexicon import MaskingWords
from byname.privacy.spotting import Spotter
from byname.privacy.tokens import Place, words_of
from byname.store import ShownEntity
from byname.text import name_words
from byname.text.similar import is_within

Linked = tuple[int, int, str]  # a mention's offsets, and its entity's id


class Message(NamedTuple):
    """A post. `parent` is the position in the thread of the post that it answers."""

    text: str
    author: Commenter | None
    parent: int
    mentions: Sequence[Linked]


class Knowledge(NamedTuple):
    """What a whole project tells.

    Attributes:
        public: The ids of the entities that an article names, that the user listed, that hold an
            office, or that are much discussed under a name that no commenter has.
        frequent: The ids of the entities that are much discussed.
        hidden: The ids of the entities that are only a commenter's name.
    """

    everyone: Commenters
    figures: Figures
    catalog: Mapping[str, ShownEntity]
    public: frozenset[str]
    frequent: frozenset[str]
    hidden: frozenset[str]


class _Use(NamedTuple):
    """Words that spell a commenter's name or a piece of it, and the entity that they were given."""

    typed: str
    key: str
    commenter: Commenter
    entity: ShownEntity | None
    cues: Cues
    is_own: bool  # the commenter wrote them
    is_reply: bool  # they stand in an answer to the commenter

    @property
    def is_direct(self) -> bool:
        return (self.is_reply and self.cues.addressed) or (self.is_own and self.cues.signs)

    @property
    def is_cued(self) -> bool:
        return self.is_direct or self.cues.addressed or self.cues.says


class References:
    """Finds the references to commenters in the `posts` of a thread, whose first is the article."""

    def __init__(self, posts: Sequence[Message], lang: str, known: Knowledge) -> None:
        self._posts, self._lang, self._known = posts, lang, known
        authors = dict.fromkeys(post.author for post in posts[1:])
        self._present = Commenters(filter(None, authors), parts=True)
        self._addresses = Addresses(known.everyone, self._present, known.figures, lang)
        self._spotter = Spotter(known.everyone, self._present, lang)
        self._lexicon = MaskingWords(lang)
        self._is_flat = not any(post.parent for post in posts)

    def places(self) -> dict[int, list[Place]]:
        """Returns the places that name a commenter, by the position of their post."""
        found = {at: places for at in range(len(self._posts)) if (places := self._in_post(at))}
        given = {
            entity
            for at, places in found.items()
            for first, last, entity in self._posts[at].mentions
            if any(start <= first and last <= end for start, end in places)
        }
        # A name that is used for a commenter once is so used in the rest of the thread.
        alike = {entity for entity in given if self._is_obscure(entity)}
        for at, post in enumerate(self._posts):
            for start, end, entity in post.mentions:
                if entity in alike or entity in self._known.hidden:
                    found.setdefault(at, []).append((start, end))
        return found

    def _in_post(self, at: int) -> list[Place]:
        return [*self._spelt(at), *self._signature(at)]

    def _signature(self, at: int) -> list[Place]:
        """An unknown person's name that signs a comment, whatever its author is called."""
        text, _, _, mentions = self._posts[at]
        if not (at and mentions and is_signature(text, *mentions[-1][:2], self._lang)):
            return []
        start, end, linked = mentions[-1]
        is_unknown = self._is_obscure(linked) and not has_page(self._known.catalog[linked])
        return [(start, end)] if is_unknown and linked not in self._known.frequent else []

    def _spelt(self, at: int) -> list[Place]:
        text, author, _, _ = self._posts[at]
        may_have_name = self._spotter.may_be_in(text)
        if not may_have_name and not may_have_handle(text):
            return []
        places, seen = self._addresses.read(text, author)
        for start, end, key in self._spotter.spot(text) if may_have_name else ():
            is_read = any(first <= start < last for first, last in seen)
            if not is_read and (place := self._reference(at, start, end, key)):
                places.append(place)
        return places

    def _reference(self, at: int, start: int, end: int, key: str) -> Place | None:
        """The place to mask, if these words are used for a commenter."""
        text, author, parent, mentions = self._posts[at]
        if (typed := text[start:end]).islower() and self._lexicon.is_stopword(key):
            return None
        cues = cues_around(text, start, end, self._lang)
        if cues.numbered and any(key in month.split() for month in phrases(self._lang, "months")):
            return None
        first, last, linked = next(
            (m for m in mentions if m[0] < end and start < m[1]), (start, end, "")
        )
        entity = self._known.catalog.get(linked)
        present = self._present.bearers.get(key, ()) if at else ()
        answered = self._posts[parent].author if parent else None
        uses = [_Use(typed, key, c, entity, cues, c is author, c is answered) for c in present]
        if (first < start or end < last) and self._others_in(text[first:last], key):
            around = cues_around(text, first, last, self._lang)
            is_direct = any(use._replace(cues=around).is_direct for use in uses)
            is_private = not (entity and has_page(entity)) and not self._is_public(entity)
            if is_private and (is_direct or self._is_misspelt(text[first:last])):
                return first, last
            if not (is_private and " " in typed):  # a longer name, of someone else
                return None
        if any(map(self._means_commenter, uses)):
            return start, end
        elsewhere = not uses and any(c.is_distinctive for c in self._known.everyone.whole(key))
        is_public = entity is not None and (has_page(entity) or self._is_public(entity))
        if elsewhere and not is_public and self._lexicon.is_full_name(typed):
            return None if self._known.figures.is_called(typed) or cues.office else (start, end)
        return None

    def _means_commenter(self, use: _Use) -> bool:
        """The more reason there is to think of someone else, the plainer the cues must be."""
        typed, key, commenter, entity, cues, *_ = use
        is_page = entity is not None and has_page(entity)
        is_person = entity is not None and entity.type == "PER"
        famous = well_known(entity.name if entity and is_page else typed)
        if famous and famous.type != "PER" and is_person and not is_page:
            famous = None
        if famous and not self._shares_by_chance(use, famous):
            return use.is_direct
        is_whole, is_first = key == commenter.key, key == commenter.words[0]
        is_full = is_whole and len(commenter.words) > 1
        if self._is_public(entity) or self._rivals & {key, key if is_full else words_of(typed)[-1]}:
            is_called = use.is_reply or (cues.addressed and self._is_flat)
            is_called = is_called and is_first and self._lexicon.has_first_name(commenter)
            return use.is_direct or (is_called and not self._is_public(entity))
        if (
            famous
            and entity
            and is_page
            and (famous.scaled_popularity > FAMOUS or entity.id in self._known.frequent)
        ):
            return use.is_cued or use.is_reply
        if (is_whole or key not in commenter.words) and self._lexicon.is_full_name(typed):
            return True
        if entity and not is_person:
            return use.is_cued and (use.is_reply or use.is_own or not is_page)
        is_called_so = is_whole or (is_first and not self._lexicon.is_ordinary(commenter.words[-1]))
        if self._lexicon.is_ordinary(key) and not (
            is_called_so or self._lexicon.has_first_name(commenter)
        ):
            return use.is_direct and cues.ends_clause and not self._lexicon.is_stopword(key)
        if is_person or self._lexicon.looks_like_name(typed, cues):
            is_unlinked = is_person and not is_page
            return commenter.is_personal or is_unlinked or use.is_cued or use.is_reply
        if typed.islower():
            if not self._lexicon.is_ordinary(key) and key.isascii():
                return use.is_cued or use.is_reply
            is_greeted = (
                use.is_direct and cues.ends_clause and (is_first or not cues.opens_sentence)
            )
            return (is_greeted or (is_whole and cues.says)) and not cues.determined
        return use.is_direct or (use.is_cued and (is_first or is_whole or not cues.set_off))

    def _shares_by_chance(self, use: _Use, famous: Page) -> bool:
        """Whether a commenter's first name or surname just happens to be a famous person's too.

        That is not so for "Barack Obama", "Trump Fan" or "Never Trump".
        """
        if famous.type != "PER" or not self._lexicon.has_first_name(use.commenter):
            return False
        is_first = use.key == use.commenter.words[0]
        if use.key.endswith(words_of(bare_title(famous.title))[-1]):
            return not is_first and use.key != use.commenter.key
        return is_first

    def _is_public(self, entity: ShownEntity | None) -> bool:
        return entity is not None and entity.id in self._known.public

    def _is_obscure(self, entity_id: str) -> bool:
        entity = self._known.catalog.get(entity_id)
        if entity is None or self._is_public(entity) or entity_id in self._others[1]:
            return False
        return entity.type == "PER" and not (has_page(entity) and well_known(entity.name))

    def _others_in(self, name: str, key: str) -> bool:
        """Whether a mention has words that neither belong to a bearer of `key` nor address them."""
        bearers = self._present.bearers.get(key) or self._known.everyone.bearers.get(key, [])
        allowed = {word for commenter in bearers for word in commenter.words}
        allowed |= phrases(self._lang, "greetings") | phrases(self._lang, "honorifics")
        allowed |= name_words("particles")
        words = (word for word in map(self._spotter.uninflected, words_of(name)) if len(word) > 1)
        return any(word not in allowed and word not in key for word in words)

    def _is_misspelt(self, name: str) -> bool:
        """Whether a name of several words is one letter from a commenter's."""
        words = words_of(name)
        bearers = (c for word in words for c in self._present.bearers.get(word, ()))
        is_near = any(len(c.words) > 1 and is_within("".join(words), c.key, 1) for c in bearers)
        return is_near and not well_known(name)

    @property
    def _rivals(self) -> set[str]:
        return self._others[0]

    @cached_property
    def _others(self) -> tuple[set[str], set[str]]:
        """The keys and the entities of the names that show a commenter to have a namesake here.

        Those are the article's names, fuller names, and names that follow a public office.
        """
        keys, entities, bearers = set[str](), set[str](), self._present.bearers
        for at, (text, _, _, mentions) in enumerate(self._posts):
            for start, end, entity in mentions:
                words = words_of(name := text[start:end])
                shared = [key for key in (*words, "".join(words)) if key in bearers]
                if shared and (
                    at == 0
                    or cues_around(text, start, end, self._lang).office
                    or (self._others_in(name, shared[0]) and self._is_fuller(name, words))
                ):
                    keys.update(shared)
                    entities.add(entity)
        return keys, entities

    def _is_fuller(self, name: str, words: list[str]) -> bool:
        key = "".join(words)
        is_commenter = key in self._present.bearers or key in self._known.everyone.bearers
        return not is_commenter and not self._is_misspelt(name)
