"""What each name of a thread may refer to: its own pages, and whatever fuller names refer to."""

from dataclasses import dataclass
from typing import NamedTuple

from byname.link.default.cast import Form
from byname.link.default.lexicon import Lexicon, Meaning
from byname.link.default.referents import Referent
from byname.model import Entity
from byname.text.variants import Likeness, NameIndex

LEAST_BELIEF = 0.1  # in a form's referent, for other forms to borrow it
MOST_BORROWED = 6

Beliefs = dict[Form, list[tuple[Referent, float]]]  # the likeliest first


class Witness(NamedTuple):
    """Another name in the thread, which a name is a variant of."""

    form: Form
    likeness: Likeness
    chance: float  # that the witness refers to the option's referent


@dataclass(slots=True)
class Option:
    """One thing that a form may refer to. Without a page, it bears the name of `namer`."""

    referent: Referent
    meaning: Meaning | None = None
    namer: Form | None = None
    witnesses: tuple[Witness, ...] = ()


def local_referent(form: Form) -> Referent:
    """The entity without a page that a form names."""
    return Referent(Entity.local(form.surface), form.name, form.type)


def own_options(form: Form, lexicon: Lexicon) -> list[Option]:
    """A form's pages, and last itself. A user's own entities leave no other choice."""
    options: dict[str, Option] = {}
    for meaning in form.meanings.pages:
        referent = lexicon.referent(meaning.page)
        same = options.setdefault(referent.entity.id, Option(referent))
        known = same.meaning or meaning._replace(chance=0)
        same.meaning = known._replace(chance=known.chance + meaning.chance)
    if form.meanings.is_own:
        return list(options.values())
    return [*options.values(), Option(local_referent(form), namer=form)]


def first_beliefs(own: dict[Form, list[Option]]) -> Beliefs:
    """What the forms mean before the thread is read."""
    return {
        form: ranked(
            options, [o.meaning.chance if o.meaning else form.meanings.no_page for o in options]
        )
        for form, options in own.items()
    }


def ranked(options: list[Option], chances: list[float]) -> list[tuple[Referent, float]]:
    """The referents that are worth believing in, the likeliest first."""
    pairs = [(o.referent, c) for o, c in zip(options, chances, strict=True) if c >= LEAST_BELIEF]
    return sorted(pairs, key=lambda pair: -pair[1])


def widened(own: dict[Form, list[Option]], beliefs: Beliefs) -> dict[Form, list[Option]]:
    """Each form's options, with those that it can borrow from the names it is a variant of."""
    index = NameIndex[tuple[Form, Referent | None]]()
    for form, believed in beliefs.items():
        index.add(form.name, (form, None))
        for referent, chance in believed[:1]:
            if chance > 0.5 and referent.page and referent.name != form.name:
                index.add(referent.name, (form, referent))
    namers = {o.referent: form for form, options in own.items() for o in options if o.namer}
    fullness = {form: _fullness(form, place) for place, form in enumerate(own)}
    wide = {}
    for form, own_ones in own.items():
        options = {o.referent.entity.id: Option(o.referent, o.meaning, o.namer) for o in own_ones}
        room = len(options) + (0 if form.meanings.is_own else MOST_BORROWED)
        for name in form.spellings:
            for likeness, (other, titled) in index.like(name):
                for referent, chance in beliefs[other] if other is not form else ():
                    namer = namers.get(referent)
                    if titled not in (None, referent) or (
                        namer and fullness[namer] <= fullness[form]
                    ):
                        continue
                    if len(options) < room:
                        options.setdefault(referent.entity.id, Option(referent, namer=namer))
                    if option := options.get(referent.entity.id):
                        option.witnesses += (Witness(other, likeness, chance * other.sureness),)
        wide[form] = list(options.values())
    return wide


def _fullness(form: Form, place: int) -> tuple[int, int]:
    """A local entity is named by the form with most words, then by the article's or commonest."""
    return sum(len(word) > 1 or word.isdigit() for word in form.name) * 2 + len(form.name), -place
