"""The audit's sample and its figures."""

import csv
import random

import pytest
from scipy.stats import binomtest

from byname.project import audit
from byname.project.intervals import share
from byname.store.audits import AuditedPost
from tests.store.samples import exports, thread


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
    counts = [(s.hits, s.total) for level in ("links", "names") for s in found[level].values()]
    assert counts == [(2, 4), (2, 5), (3, 4), (3, 5)]


class Auditor:
    """Does what the page does."""

    def __init__(self, client, size, seed):
        self.client = client
        drawn = client.post("/review/audits", json={"size": size, "seed": seed}).json()
        self.address = f"/review/audits/{drawn['id']}"

    def state(self):
        return self.client.get(self.address).json()

    def posts(self):
        places = [post["place"] for post in self.state()["posts"]]
        return {at: self.client.get(f"{self.address}/posts/{at}").json() for at in places}

    def judge(self, place, verdicts, missed=0, shown=None):
        marks = {"verdicts": verdicts, "missed": missed, "shown": shown}
        return self.client.put(f"{self.address}/posts/{place}", json=marks)

    def judge_all(self):
        for place, post in self.posts().items():
            names = [mention["label"] for mention in post["mentions"]]
            self.judge(place, ["not-name" if name == "Honestly" else "right" for name in names])

    def frozen(self):
        return {at: (p["text"], p["mentions"], p["marks"]) for at, p in self.posts().items()}


def test_a_sample_follows_its_seed_and_changes_no_count(serve, project):
    client, before = serve(project), exports(project)
    first, other, again = (Auditor(client, 3, seed) for seed in (1, 2, 1))
    assert first.frozen() == again.frozen() != other.frozen()
    statuses = [first.judge(0, ["right"] * n).status_code for n in range(4)]
    assert statuses.count(200) == 1
    assert exports(project) == before
    assert len(client.get("/review/audits").json()) == 3


def test_corrections_and_new_posts_move_neither_verdicts_nor_figures(serve, project):
    project.fix.rename("Bo Fox", "Bo")
    auditor = Auditor(serve(project), 100, 1)
    auditor.judge_all()
    frozen, before = auditor.frozen(), auditor.state()
    assert "with 1 manual correction." in before["methods"]
    assert f"drawn on {before['drawn_at'][:10]}" in before["methods"]
    assert "knowledge bases en (starter" in before["methods"]
    assert before["changes"] is None
    project.fix.not_name("Honestly")
    project.fix.merge("Pelky", "Wanda Pelk")
    project.add([thread("zoo", "", "now edited"), thread("new", "on Cy Gnu")], workers=1)
    after = auditor.state()
    assert (auditor.frozen(), after["estimates"]) == (frozen, before["estimates"])
    assert after["methods"] == f"{before['methods']} {after['changes']}"
    assert "grown to 8 posts" in after["changes"]


def test_a_sample_grows_as_drawn_after_a_correction_and_after_forgetting(serve, project):
    client = serve(project)
    small, whole = Auditor(client, 2, 5), Auditor(client, 100, 5).frozen()
    project.fix.not_name("Honestly")
    project.forget(authors="tulip_82", workers=1)
    assert client.put(small.address, json={"size": 100}).json()["size"] == 7
    texts = {at: post[1] for at, post in whole.items() if "well done" not in post[0]}
    labels = [[m["label"] for m in mentions] for _, mentions, _ in small.frozen().values()]
    assert labels == [[m["label"] for m in mentions] for mentions in texts.values()]
    assert list(small.frozen()) == list(texts)
    assert "leaves out 1 sampled post erased since" in small.state()["methods"]


def test_a_second_tab_cannot_overwrite_verdicts_that_it_has_not_seen(serve, project):
    auditor = Auditor(serve(project), 7, 1)
    place = next(at for at, post in auditor.posts().items() if len(post["mentions"]) == 1)
    assert auditor.judge(place, ["wrong"]).status_code == 200
    assert auditor.judge(place, ["right"]).status_code == 409
    seen = auditor.posts()[place]["marks"]
    assert seen == {"verdicts": ["wrong"], "missed": 0}
    assert auditor.judge(place, ["right"], shown=seen).status_code == 200


def test_verdicts_are_exported_with_what_they_were_about(serve, project):
    auditor = Auditor(serve(project), 100, 1)
    auditor.judge_all()
    project.fix.not_name("Honestly")
    rows = list(csv.DictReader(auditor.client.get(f"{auditor.address}/verdicts.csv").iter_lines()))
    (wrong,) = (row for row in rows if row["verdict"] == "not-name")
    assert (wrong["thread"], wrong["post"], wrong["surface"]) == ("bridge", "c3", "Honestly")
    assert project.table("audits").height == len(rows)
    assert sum(row["missed"] == "0" for row in rows) == 7
