import json
import os
import pickle
import signal

import pytest

from byname import BynameError, Linker, read_threads
from byname.parallel import IN_FLIGHT, map_batches


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as running:
        yield running


def test_worker_counts_and_hash_seeds_change_nothing(cli, threads_file, linked):
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    assert cli("link", threads_file, "--workers", 2, env=environment).stdout == linked


def test_work_in_flight_is_bounded():
    numbers = iter(range(1000))
    results = map_batches(pow, 2, numbers, workers=2)
    assert next(results) == 1
    assert next(numbers) <= 2 * IN_FLIGHT
    results.close()


def test_a_worker_with_another_base_says_so(tmp_path):
    table = tmp_path / "own.csv"
    table.write_text("name,type\nIda Vos,PER\n")
    sent = pickle.dumps(Linker([table]))
    assert pickle.loads(sent).kb == (table,)
    table.write_text("name,type\nIda Vos-Bakker,PER\n")
    with pytest.raises(BynameError, match="another knowledge base"):
        pickle.loads(sent)


def test_a_cluster_gives_the_same_output(cli, cluster, threads_file, linked):
    assert cli("link", threads_file, "--cluster", cluster.scheduler_address).stdout == linked


def test_run_and_people_on_a_cluster(cli, cluster, threads_file, tmp_path):
    texts = ["Ida Vos, a vet in Leeds", "Leeds vet Ida Vos", "Ida Vos sings opera in Perth"]
    rows = [{"name": "Ida Vos", "id": str(i), "text": text} for i, text in enumerate(texts)]
    (tmp_path / "docs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    results = []
    for options in (["--workers", 1], ["--cluster", cluster.scheduler_address]):
        project = tmp_path / f"{len(results)}.byname"
        cli("run", threads_file, "--project", project, *options)
        people = cli("people", tmp_path / "docs.jsonl", *options).stdout
        results.append((cli("export", project, "mentions").stdout, people))
    assert results[0] == results[1]
    assert results[0][1].count("\n") == 3


def test_a_worker_that_lacks_the_base_fails_clearly(cluster, tmp_path):
    table = tmp_path / "own.csv"
    table.write_text("name,type\nIda Vos,PER\n")
    linker = Linker([table])
    assert linker.link("I saw Ida Vos there.").mentions
    table.unlink()
    with pytest.raises(BynameError, match="give every worker the same bases"):
        list(linker.link_all(["Ida Vos"], cluster=cluster.scheduler_address))


def test_killing_a_worker_midway_loses_and_doubles_nothing(cluster, threads_file, linked):
    stream = Linker().link_all(read_threads(threads_file), cluster=cluster.scheduler_address)
    threads = [next(stream) for _ in range(3)]
    os.kill(next(iter(cluster.workers.values())).pid, signal.SIGKILL)
    threads += stream
    assert [thread.to_dict() for thread in threads] == list(map(json.loads, linked.splitlines()))
