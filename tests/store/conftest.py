import pytest

from tests.store.samples import project_of


@pytest.fixture
def path(tmp_path):
    return tmp_path / "talk.byname"


@pytest.fixture
def make(path):
    """Makes the test's project from threads."""
    return lambda *threads, **options: project_of(path, *threads, **options)
