"""What each name of a thread may refer to: its own pages, and whatever fuller names refer to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from byname.link.default.cast import Form
from byname.link.default.lexicon import Lexicon, Meaning
from byname.link.default.referents import Referent
from byname.model import Entity
from byname.text.variants import Likeness, NameIndex

LIKELY = 0.4  # a page that is the likeliest for a name, and this likely, counts as named
WORTH_BORROWING = 0.1
FAMOUS = 0.4
MOST_BORROWED = 6


class Witness(NamedTuple):
    """Another name in the thread, which a name is a variant of."""

    form: Form
    likeness: Likeness
    chance: float  # that the witness refers to the option's referent


@dataclass(slots=True)
class Option:
    """One thing that a form may refer to. Without a page, it bears the name of `namer`."""

    referent: Referent
    prior: float = 0  # none if it is borrowed
    meaning: Meaning | None = None
    namer: Form | None = None
    witnesses: list[Witness] = field(default_factory=list)


class Options(NamedTuple):
    """Each form's options, and the likeliest page of those forms that have one."""

    of: dict[Form, list[Option]]
    anchors: dict[Form, Referent]


def options_for(forms: Sequence[Form], lexicon: Lexicon) -> Options:
    """Lets each form borrow the options of the names that it is a variant of."""
    own = {form: _own_options(form, lexicon) for form in forms}
    best = {form: max(options, key=lambda option: option.prior) for form, options in own.items()}
    anchors = {form: o.referent for form, o in best.items() if o.meaning and o.prior >= LIKELY}
    index = NameIndex[tuple[Form, list[Option]]]()
    for form, options in own.items():
        index.add(form.name, (form, [o for o in options if o.prior >= WORTH_BORROWING]))
        if form in anchors and anchors[form].name != form.name:
            index.add(anchors[form].name, (form, [best[form]]))
    fullness = {form: _fullness(form, place) for place, form in enumerate(forms)}
    fullest_first = sorted(forms, key=fullness.__getitem__, reverse=True)
    widened = {form: _widened(form, own[form], index, fullness) for form in fullest_first}
    return Options(widened, anchors)


def _own_options(form: Form, lexicon: Lexicon) -> list[Option]:
    """A form's pages, and last itself. A user's own entities leave no other choice."""
    options: dict[str, Option] = {}
    for meaning in form.meanings.pages:
        referent = lexicon.referent(meaning.page)
        options.setdefault(referent.entity.id, Option(referent, 0, meaning)).prior += meaning.chance
    if form.meanings.is_own:
        return list(options.values())
    itself = Referent(Entity.local(form.surface), form.name, form.type)
    return [*options.values(), Option(itself, form.meanings.no_page, namer=form)]


def _widened(
    form: Form,
    own: list[Option],
    index: NameIndex[tuple[Form, list[Option]]],
    fullness: dict[Form, tuple[int, int]],
) -> list[Option]:
    options = {option.referent.entity.id: option for option in own}
    room = len(options) + (0 if form.meanings.is_own else MOST_BORROWED)
    for name in form.spellings:
        for likeness, (other, offers) in index.like(name):
            for offer in offers if other is not form else ():
                if offer.namer and (
                    fullness[other] <= fullness[form] or not _may_name(other, form)
                ):
                    continue
                entity = offer.referent.entity.id
                if entity not in options and len(options) < room:
                    options[entity] = Option(offer.referent, namer=offer.namer)
                if entity in options:
                    chance = offer.prior * other.sureness
                    options[entity].witnesses.append(Witness(other, likeness, chance))
    if any(_is_misspelling(form, w) for option in options.values() for w in option.witnesses):
        return [option for option in options.values() if option.namer is not form]
    return list(options.values())


def _is_misspelling(form: Form, witness: Witness) -> bool:
    """The same first name, and a surname that is spelt or sounds alike, make the same person."""
    other, likeness, chance = witness
    is_alike = likeness.part == "whole" and likeness.misspelt > 0 and not likeness.shortened
    same_first_name = len(form.name) > 1 and form.name[:1] == other.name[:1]
    return form.type == "PER" and is_alike and same_first_name and chance > 0.5


def _may_name(fuller: Form, form: Form) -> bool:
    """Whether a name without a page can be the full form of another.

    "Leeds Tenants Union" does not absorb Leeds, and a one-off in lower case is more likely a wrong
    span than the full form of a careful name.
    """
    best = form.meanings.pages[:1]
    is_famous = bool(best) and best[0].chance > 0.5 and best[0].page.fame > FAMOUS
    if is_famous and (fuller.type != "PER" or form.type == "LOC"):
        return False
    words = fuller.surface.split()
    is_careless = not words or words[0].islower() or words[-1].islower()
    is_stray = is_careless and fuller.weight <= 1 and 0 not in fuller.posts
    return not (is_stray and form.surface.istitle())


def _fullness(form: Form, place: int) -> tuple[int, int]:
    """A local entity is named by the form with most words, then by the article's or commonest."""
    return sum(3 if len(word) > 1 or word.isdigit() else 1 for word in form.name), -place
