"""`nlp.add_pipe("byname")`. spaCy finds the factory through the package's entry point."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, minibatch

from byname.linker import Linker
from byname.model import Mention, Post, Thread
from byname.recognize.spacy_pipeline import spans_of

Span.set_extension("byname", default=None, force=True)


class Component:
    """Links each `Doc` as a thread of one post. Its settings are all in the pipeline's config."""

    def __init__(self, linker: Linker, *, overwrite: bool) -> None:
        self.linker, self.overwrite = linker, overwrite

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, size=batch_size):
            own = [self.overwrite or not doc.has_annotation("ENT_IOB") for doc in batch]
            texts = [doc.text for doc in batch]
            found = self.linker.recognizer.find(
                [t if o else "" for t, o in zip(texts, own, strict=True)]
            )
            for is_own, set_entities in ((True, _set_entities), (False, _link_entities)):
                some = [i for i in range(len(batch)) if own[i] == is_own]
                threads = [Thread("doc", (Post("doc", texts[i]),)) for i in some]
                spans = [[found[i] if is_own else spans_of(batch[i].ents)] for i in some]
                linked = self.linker.resolve(threads, spans, given=not is_own) if some else []
                for i, thread in zip(some, linked, strict=True):
                    set_entities(batch[i], thread.mentions)
            yield from batch


def _entity(doc: Doc, start: int, end: int, label: str, mention: Mention) -> Span:
    span = Span(doc, start, end, label=label, kb_id=mention.entity or "")
    span._.byname = mention.to_dict()
    return span


def _link_entities(doc: Doc, mentions: Sequence[Mention]) -> None:
    """Gives another component's entities their ids, and keeps its labels, dates and amounts."""
    by_start = {mention.start: mention for mention in mentions}
    doc.ents = tuple(
        _entity(doc, e.start, e.end, e.label_, by_start[e.start_char])
        if e.start_char in by_start
        else e
        for e in doc.ents
    )


def _set_entities(doc: Doc, mentions: Sequence[Mention]) -> None:
    """A name inside a token, as in "VVD-leider", takes the whole token."""
    spans = []
    for mention in mentions:
        if tokens := doc.char_span(mention.start, mention.end, alignment_mode="expand"):
            spans.append(_entity(doc, tokens.start, tokens.end, mention.type or "MISC", mention))
    doc.ents = tuple(filter_spans(spans))


@Language.factory(
    "byname",
    assigns=["doc.ents", "token.ent_kb_id"],
    default_config={"kb": [], "method": "default", "overwrite": False},
)
def make_component(nlp: Any, name: str, kb: list[str], method: str, overwrite: bool) -> Component:
    """With `overwrite`, byname finds the names even where an earlier component has."""
    linker = Linker(kb, method=method, lang=None if nlp.lang in ("xx", "mul") else nlp.lang)
    return Component(linker, overwrite=overwrite)
