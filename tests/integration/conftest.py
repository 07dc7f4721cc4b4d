import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def threads_file(tmp_path_factory):
    """The example threads, repeated until they fill several batches."""
    lines = (EXAMPLES / "threads.jsonl").read_text(encoding="utf-8").splitlines()
    path = tmp_path_factory.mktemp("threads") / "threads.jsonl"
    threads = [json.loads(line) | {"id": f"t{i}"} for i, line in enumerate(lines * 40)]
    path.write_text("".join(json.dumps(thread) + "\n" for thread in threads))
    return path


@pytest.fixture(scope="session")
def linked(cli, threads_file):
    """What the command line gives for them in one process."""
    return cli("link", threads_file, "--workers", 1).stdout
