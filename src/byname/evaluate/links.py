"""The 2008 paper's measures: equations 1 to 5, entity precision at n and McNemar's test."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import comb
from statistics import fmean
from typing import Any, NamedTuple

from byname.evaluate.forms import Form, Place, Scored
from byname.text import fold

Mentions = dict[Place, Scored]


class Error(NamedTuple):
    kind: str
    place: Place
    surface: str
    gold: str | None
    predicted: str | None


def report(gold: Mentions, predicted: Mentions, *, at: int = 10) -> dict[str, Any]:
    """All measures, as percentages."""
    found = [place for place in gold if place in predicted]
    right = sum(_agree(gold[place], predicted[place]) for place in found)
    right_pages = sum(bool(gold[place].pages & predicted[place].pages) for place in found)
    linked = (sum(bool(m.pages) for m in mentions.values()) for mentions in (predicted, gold))
    return {
        "mentions": len(gold),
        "names": _f_score(len(found), len(predicted), len(gold)),
        "links": _f_score(right_pages, *linked),
        "triples": _f_score(right, len(predicted), len(gold)),
        "accuracy": _percent(right, len(found)),
        "grouping": _grouping(found, gold, predicted),
        "entities": _entities(gold, predicted, at),
        "errors": dict(Counter(error.kind for error in errors(gold, predicted)).most_common()),
    }


def mcnemar(gold: Mentions, predicted: Mentions, other: Mentions) -> dict[str, Any]:
    """The exact, two-sided test of accuracy, on the gold spans that both runs found."""
    outcomes = Counter(
        (_agree(mention, predicted[place]), _agree(mention, other[place]))
        for place, mention in gold.items()
        if place in predicted and place in other
    )
    wins, losses = outcomes[True, False], outcomes[False, True]
    tail = sum(comb(wins + losses, k) for k in range(min(wins, losses) + 1))
    p = min(1.0, 2 * tail / 2 ** (wins + losses))
    return {
        "only_predicted_right": wins,
        "only_other_right": losses,
        "p": float(f"{p:.3g}"),
        "significant": p < 0.01,
    }


def errors(gold: Mentions, predicted: Mentions) -> Iterator[Error]:
    """Each gold mention that is not right, then each predicted one that touches no gold one."""
    extra = defaultdict(list)
    for place in predicted:
        if place not in gold:
            extra[place.thread, place.post].append(place)
    explained = set()
    for place, wanted in gold.items():
        if (given := predicted.get(place)) is None:
            others = extra[place.thread, place.post]
            near = [
                other for other in others if other.start < place.end and place.start < other.end
            ]
            explained.update(near)
            instead = " + ".join(predicted[other].surface for other in near) or None
            kind = "wrong boundary" if near else "missed name"
            yield Error(kind, place, wanted.surface, wanted.label, instead)
        elif not _agree(wanted, given):
            kind = _KINDS[bool(wanted.pages), bool(given.pages)]
            yield Error(kind, place, wanted.surface, wanted.label, given.label)
    for place, given in predicted.items():
        if place not in gold and place not in explained:
            yield Error("not a name", place, given.surface, None, given.label)


_KINDS = {  # by whether the gold and the predicted mention have a page
    (True, True): "wrong page",
    (True, False): "missed page",
    (False, True): "should have no page",
    (False, False): "wrong local name",
}


def _agree(gold: Scored, predicted: Scored) -> bool:
    return not gold.forms.isdisjoint(predicted.forms)


def _percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def _f_score(hits: int, predicted: int, gold: int) -> dict[str, float]:
    if not predicted and not gold:
        hits = predicted = gold = 1
    f1 = _percent(2 * hits, predicted + gold)
    return {"p": _percent(hits, predicted), "r": _percent(hits, gold), "f1": f1}


def _grouping(found: list[Place], gold: Mentions, predicted: Mentions) -> float:
    """B-cubed F1 within each thread, weighted by its right spans."""
    threads: defaultdict[str, Counter[tuple[object, object]]] = defaultdict(Counter)
    for place in found:
        threads[place.thread][gold[place].identity, predicted[place].identity] += 1
    total = 0.0
    for pairs in threads.values():
        sums = []
        for side in (0, 1):
            sizes = Counter(pair[side] for pair in pairs.elements())
            sums.append(sum(n * n / sizes[pair[side]] for pair, n in pairs.items()))
        total += 2 * sums[0] * sums[1] / sum(sums)
    return _percent(total, len(found))


def _entities(gold: Mentions, predicted: Mentions, at: int) -> dict[str, float]:
    """Equations 1 and 2 and precision at n, each the mean over the threads that have entities."""
    recalls, precisions, tops = [], [], []
    returned = _by_frequency(predicted)
    for thread, wanted in _by_frequency(gold).items():
        unmatched, hits = list(wanted), []
        for forms in returned.pop(thread, []):
            match = next((other for other in unmatched if other & forms), None)
            hits.append(match is not None)
            if match is not None:
                unmatched.remove(match)
        recalls.append(sum(hits) / len(wanted))
        precisions += [fmean(hits)] if hits else []
        tops.append(sum(hits[:at]) / at)
    precisions += [0.0] * len(returned)
    measures = {"recall": recalls, "precision": precisions, f"precision@{at}": tops}
    return {name: _percent(sum(values), len(values)) for name, values in measures.items()}


def _by_frequency(mentions: Mentions) -> dict[str, list[set[Form]]]:
    """The forms of each thread's entities, the most mentioned first."""
    forms: defaultdict[tuple[str, object], set[Form]] = defaultdict(set)
    counts: Counter[tuple[str, object]] = Counter()
    for place, mention in mentions.items():
        own = mention.forms - {("local", "*")} or {("local", fold(mention.surface))}
        key = place.thread, fold(mention.surface) if mention.identity == place else mention.identity
        forms[key] |= own
        counts[key] += 1
    threads = defaultdict(list)
    for key, _ in counts.most_common():
        threads[key[0]].append(forms[key])
    return threads
