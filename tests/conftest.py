import os
import subprocess
import sys

import pytest
from hypothesis import settings

from byname.kb.opening import compile_starter

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_home(tmp_path_factory):
    """Keeps the developer's installed bases out of the tests, and compiles the starter once."""
    os.environ["BYNAME_HOME"] = str(tmp_path_factory.mktemp("home"))
    compile_starter()


@pytest.fixture(scope="session")
def cli():
    """Runs the real command. `ok=False` expects a refusal without a traceback."""

    def run(*args, ok=True, **options):
        command = [sys.executable, "-m", "byname", *map(str, args)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert (result.returncode == 0) == ok, result.stderr
        assert "Traceback" not in result.stderr
        return result

    return run
