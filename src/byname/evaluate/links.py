"""The 2008 paper's measures: equations 1 to 5, entity precision at n and McNemar's test."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any, NamedTuple

from byname.evaluate.b_cubed import b_cubed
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
    """Returns all measures as percentages. `at` is the n of precision at n."""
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
    """Returns the exact, two-sided test of accuracy, on the gold spans that both runs found."""
    from scipy.stats import binomtest

    outcomes = Counter(
        (_agree(mention, predicted[place]), _agree(mention, other[place]))
        for place, mention in gold.items()
        if place in predicted and place in other
    )
    wins, losses = outcomes[True, False], outcomes[False, True]
    p = float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0
    return {
        "only_predicted_right": wins,
        "only_other_right": losses,
        "p": float(f"{p:.3g}"),
        "significant": p < 0.01,
    }


def errors(gold: Mentions, predicted: Mentions) -> Iterator[Error]:
    """Yields each gold mention that is not right, then each predicted one that touches none."""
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
    threads = defaultdict(list)
    for place in found:
        threads[place.thread].append(place)
    total = sum(
        len(places)
        * b_cubed([[gold[p].identity] for p in places], [predicted[p].identity for p in places]).f1
        for places in threads.values()
    )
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
