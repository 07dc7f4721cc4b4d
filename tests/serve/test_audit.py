"""The audit's sample and its figures."""

import random

import pytest
from scipy.stats import binomtest

from byname.project import audit
from byname.project.intervals import share
from byname.store.audits import AuditedPost
from tests.store.samples import exports


@pytest.mark.parametrize("hits", [0, 1, 37, 50])
def test_with_one_name_a_post_the_interval_is_the_exact_binomial_one(hits):
    found = share([(1, 1)] * hits + [(0, 1)] * (50 - hits) + [(0, 0)] * 9)
    assert (found.low, found.high) == pytest.approx(binomtest(hits, 50).proportion_ci(), abs=0.004)


def test_errors_that_come_together_widen_the_interval():
    together, apart = share([(5, 5)] * 16 + [(0, 5)] * 4), share([(1, 1)] * 80 + [(0, 1)] * 20)
    assert together.value == apart.value
    assert together.high - together.low > 2 * (apart.high - apart.low)
    assert share([(0, 0)]) is None


def test_the_interval_covers_the_truth():
    chance = random.Random(0)

    def post():
        size = chance.choice([0, 1, 1, 2, 3, 5])
        if chance.random() < 0.5:  # all right or all wrong
            return size * (chance.random() < 0.8), size
        return sum(chance.random() < 0.8 for _ in range(size)), size

    intervals = [share([post() for _ in range(100)]) for _ in range(400)]
    assert 0.93 <= sum(found.low <= 0.8 <= found.high for found in intervals) / 400 <= 0.99


def test_a_wrong_entity_costs_both_precision_and_recall():
    posts = [
        AuditedPost(0, 1, "", [], ["right", "right", "wrong", "not-name"], 2, None),
        AuditedPost(1, 2, "", [], None, None, None),
    ]
    found = audit.estimates(posts)
    counts = [
        (s["hits"], s["total"]) for level in ("links", "names") for s in found[level].values()
    ]
    assert (found["judged"], counts) == (1, [(2, 4), (2, 5), (3, 4), (3, 5)])


def test_a_sample_follows_its_seed_grows_and_goes_out_of_date(serve, project):
    client, before = serve(project), exports(project)

    def draw(size, seed):
        return client.post("/review/audit", json={"size": size, "seed": seed}).json()

    def posts(state):
        return [tuple(post["post"]) for post in state["posts"]]

    other, first = draw(3, 2), draw(3, 1)
    assert posts(other) != posts(first)
    answers = [
        client.put(f"/review/audit/{first['id']}/0", json={"mentions": ["right"] * n, "missed": 1})
        for n in range(4)
    ]
    assert sorted(answer.status_code for answer in answers) == [200, 422, 422, 422]
    grown = draw(100, 1)
    assert (grown["judged"], posts(grown)[:3]) == (1, posts(first))
    assert len(set(posts(grown))) == grown["population"] == 7
    assert grown["current"]
    assert exports(project) == before
    project.fix.not_name("Honestly")
    assert not client.get("/review/audit").json()["current"]
