"""The default method: links each name in the light of its thread."""

from typing import TYPE_CHECKING

from byname.model import SURE, Entity, Mention, Span, Spans, Thread
from byname.text import fold

if TYPE_CHECKING:
    from byname.kb import Bases, Candidate

_TRUST = {"title": 0.4, "redirect": 0.4, "alias": 0.4, "bare": 0.3, "squeezed": 0.3, "anchor": 0.2}


def link_thread(
    thread: Thread, spans: Spans, bases: "Bases", *, given: bool, explain: bool
) -> list[list[Mention]]:
    """The mentions of each post. With `given`, exactly one for each span."""
    lang = thread.lang or "en"
    kept = [[span for span in found if given or span.score >= SURE] for found in spans]
    posts = list(zip(thread.posts, kept, strict=True))
    fullest: dict[str, str] = {}
    for post, found in posts:
        for span in found:
            name = post.text[span.start : span.end]
            if span.type == "PER" and len(parts := fold(name).split()) > 1:
                for part in (parts[0], parts[-1]):
                    fullest.setdefault(part, name)

    def link(text: str, span: Span) -> Mention:
        surface = text[span.start : span.end]
        name = fullest.get(fold(surface), surface)

        def strength(candidate: "Candidate") -> float:
            trust = max(_TRUST.get(source, 0) for source in candidate.sources)
            return trust + candidate.page.fame + 0.2 * (candidate.page.type == span.type)

        ranked = sorted(bases.candidates(name, lang), key=strength, reverse=True)
        if not ranked:
            return Mention.of(text, span, Entity.local(name), span.score / 2, "no page")
        reason = ranked[0].matches[0].source if name == surface else "thread"
        return Mention.of(text, span, bases.entity(ranked[0].page, lang), span.score, reason)

    return [[link(post.text, span) for span in found] for post, found in posts]
