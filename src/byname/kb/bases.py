"""Several bases as one: a user's own entities, given and installed bases, and the starter."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

from byname import ids
from byname.kb.base import KnowledgeBase
from byname.kb.derived import bare_title
from byname.kb.describing import may_be_same
from byname.kb.merging import merged
from byname.kb.opening import open_all
from byname.kb.sources import starter_languages
from byname.kb.values import OWN, STARTER, Candidate, Context, Match, Page
from byname.model import Entity
from byname.text import fold

MAX_CANDIDATES = 40
FOREIGN_MATCHES = 12  # from each base in another language
WELL_KNOWN = 0.3  # the `scaled_popularity` of about the 80,000th page
LEAD = 0.1  # by which a page outranks its namesakes if it is about five times as well known


class Bases:
    """The bases at `paths`, over the installed ones, over the starter base.

    A path is a base file, a folder of tables or a table of one's own entities. Look-ups are
    cached and safe from several threads. It pickles as its paths.
    """

    def __init__(self, paths: Iterable[str | Path] = (), *, starter: bool = True) -> None:
        self.paths = tuple(Path(path).absolute() for path in paths)
        self._starter = starter
        opened = {base.version: base for base in open_all(self.paths, starter=starter)}
        self._by_version = opened
        self.all = tuple(sorted(opened.values(), key=lambda base: base.lang != OWN))
        self._own = [base for base in self.all if base.lang == OWN]
        self.wikipedias = [base for base in self.all if base.lang != OWN]
        versions = " ".join(base.version for base in self.all)
        self.version = hashlib.sha256(versions.encode()).hexdigest()[:16]
        # The caches belong to the instance, so that they go when it does. They are small, since
        # the default linker keeps its own digest of each name and page.
        self.in_order = lru_cache(64)(self._in_order)
        self.candidates = lru_cache(1024)(self._candidates)
        self.sitelinks = lru_cache(1024)(self._sitelinks)
        self.entity = lru_cache(16384)(self._entity)
        self.context = lru_cache(256)(self._context)
        self.name_counts = lru_cache(16384)(self._name_counts)

    def __reduce__(self) -> tuple[object, ...]:
        return _reopened, (type(self), self.paths, self._starter)

    def keys(
        self, prefix: str, lang: str, limit: int = 2000, *, among: int | None = None
    ) -> list[str]:
        """Returns folded names that begin with a folded prefix, up to `limit` from each base.

        They come in the order of the bases for `lang`. `among` is as in `KnowledgeBase.keys`.
        """
        found = (base.keys(prefix, limit, among=among) for base in self.in_order(lang))
        return list(dict.fromkeys(key for keys in found for key in keys))

    def page(self, title: str, wiki: str) -> Page | None:
        """Returns the page with this title in edition `wiki`, following a redirect, or None."""
        for base in self.all:
            page = base.page(title) if base.lang == wiki else None
            if page := page or (base.page_by_english_title(title) if wiki == ids.PIVOT else None):
                return page
        return None

    def page_by_id(self, entity_id: str) -> Page | None:
        """Returns the page for a QID or an id such as `nl:Ajax`, or None."""
        wiki, colon, title = entity_id.partition(":")
        if colon:
            return self.page(title, wiki)
        return next(filter(None, (base.page_by_qid(entity_id) for base in self.all)), None)

    def is_own(self, name: str) -> bool:
        """Returns whether a name is stated for one of the user's own entities."""
        return bool(self._own_matches(fold(name)))

    def _in_order(self, lang: str) -> tuple[KnowledgeBase, ...]:
        """One's own entities, then this language's bases, then English, then the rest."""
        return tuple(
            sorted(self.all, key=lambda b: (b.lang != OWN, b.lang != lang, b.lang != ids.PIVOT))
        )

    def _candidates(
        self, name: str, lang: str, most: int = MAX_CANDIDATES
    ) -> tuple[Candidate, ...]:
        """What a name may mean in a thread in `lang`, each thing once.

        They come in the order of the bases, and within a base by source and popularity.
        A name that is stated for one's own entities gives only those.
        """
        key = fold(name)
        if own := self._own_matches(key):
            return merged(own, most)
        limits = (
            (b, -1 if b.lang in (lang, OWN) else FOREIGN_MATCHES) for b in self.in_order(lang)
        )
        return merged([match for base, limit in limits for match in base.matches(key, limit)], most)

    def _own_matches(self, key: str) -> list[Match]:
        """A title counts without its parentheses too: "Jan de Vries (mayor)" states that name."""
        return [match for base in self._own for match in base.matches(key, last_source="bare")]

    def _sitelinks(self, page: Page) -> tuple[Page, ...]:
        """The pages for the same thing, at most one from each base, in the order of the bases."""
        found, clues = {page.base: page}, set[tuple[str, str]]()
        waiting = [page]
        while waiting:
            for clue in self._clues(waiting.pop()):
                if clue not in clues:
                    clues.add(clue)
                    for base in self.all:
                        is_sibling = base.about.origin == STARTER and any(
                            sitelink.origin == STARTER for sitelink in found.values()
                        )  # which knows no more
                        if base.version in found or is_sibling:
                            continue
                        if sitelink := _follow(clue, base):
                            found[base.version] = sitelink
                            waiting.append(sitelink)
        return tuple(found[base.version] for base in self.all if base.version in found)

    def _clues(self, page: Page) -> Iterator[tuple[str, str]]:
        """What identifies a page in other bases, the surest first."""
        if page.qid:
            yield "qid", page.qid
        yield page.wiki, page.title
        yield from self._by_version[page.base].translations(page).items()

    def _entity(self, page: Page, lang: str) -> Entity:
        """A page's entity, titled in `lang` if it can be. Its id is the same in any language.

        One's own entity has the page that the bases know it by, and keeps its own name.
        """
        entity = self._page_entity(self.own_pages.get(page, page), lang)
        name = self._own_names.get(entity.id)
        return replace(entity, name=name) if name else entity

    @cached_property
    def own_pages(self) -> dict[Page, Page]:
        """The page of each own entity that states a QID, or whose name leaves no doubt."""
        own = (page for base in self._own for page in base.top(base.about.pages))
        return {page: found for page in own if (found := self._page_of_own(page))}

    @cached_property
    def _own_names(self) -> dict[str, str]:
        return {
            self._page_entity(page, page.wiki).id: own.title for own, page in self.own_pages.items()
        }

    def _page_of_own(self, own: Page) -> Page | None:
        """A qualifier sets a name apart on purpose, and a little-known page may be a namesake."""
        if own.qid:
            return next(
                (sitelink for sitelink in self.sitelinks(own) if sitelink.wiki != OWN), None
            )
        if bare_title(own.title) != own.title:
            return None
        matches = [
            match
            for base in self.wikipedias
            for match in base.matches(fold(own.title), last_source="bare")
            if match.page.origin == STARTER or match.page.scaled_popularity >= WELL_KNOWN
            if may_be_same(own, match.page)
        ]
        for sources in (("title", "bare"), ("redirect", "alias")):
            found = [match.page for match in matches if match.source in sources]
            if found := [page for page in found if page.origin == STARTER] or found:
                best = max(found, key=lambda page: page.scaled_popularity)
                rivals = (p for p in found if p.scaled_popularity > best.scaled_popularity - LEAD)
                is_one = len({self._page_entity(page, page.wiki).id for page in rivals}) == 1
                return best if is_one else None
        return None

    def _page_entity(self, page: Page, lang: str) -> Entity:
        sitelinks = self.sitelinks(page)
        qid = next((sitelink.qid for sitelink in sitelinks if sitelink.qid), None)
        titles: dict[str, str] = {}
        for sitelink in sitelinks:
            titles.setdefault(sitelink.wiki, sitelink.title)
        for sitelink in sitelinks:
            titles = self._by_version[sitelink.base].translations(sitelink) | titles
        own_name = titles.pop(OWN, None)
        if not titles:
            local = Entity.local(own_name or page.title)
            return Entity(qid, local.name, qid=qid) if qid else local
        first = next((wiki for wiki in starter_languages() if wiki in titles), min(titles))
        wiki = lang if lang in titles else first
        key = ids.page_id(first, titles[first])
        if not qid and (agreed := self._agreed_english(sitelinks)):
            qid, key = agreed.qid, ids.page_id(ids.PIVOT, agreed.english_title or "")
        return Entity(qid or key, own_name or titles[wiki], titles[wiki], wiki, qid)

    def _agreed_english(self, sitelinks: tuple[Page, ...]) -> Page | None:
        """Bases of different ages can give a renamed page two titles. Its id must have one."""
        titles = {sitelink.english_title for sitelink in sitelinks if sitelink.english_title}
        if len(titles) < 2:
            return None
        bases = [base.version for base in self.all]
        pages = filter(None, (self.page(title, ids.PIVOT) for title in titles))

        def precedence(page: Page) -> tuple[bool, bool, int, int]:
            return not page.qid, page.wiki != ids.PIVOT, bases.index(page.base), page.number

        return min(pages, key=precedence)

    def _context(self, page: Page) -> Context:
        """The links and words of one page. Join those of its `sitelinks` for all that is known."""
        return self._by_version[page.base].context(page)

    def _name_counts(self, name: str, lang: str | None = None) -> tuple[int, int]:
        """How many people have it as first name, and as surname, in `lang` or in any base."""
        counts = [base.name_counts(fold(name)) for base in self.all if lang in (None, base.lang)]
        return max((c[0] for c in counts), default=0), max((c[1] for c in counts), default=0)


def _reopened(cls: type[Bases], paths: tuple[Path, ...], starter: bool) -> Bases:
    return cls(paths, starter=starter)


def _follow(clue: tuple[str, str], base: KnowledgeBase) -> Page | None:
    kind, value = clue
    if kind == "qid":
        return base.page_by_qid(value)
    if kind == ids.PIVOT:
        return base.page_by_english_title(value)
    return base.page(value) if kind == base.lang else None
