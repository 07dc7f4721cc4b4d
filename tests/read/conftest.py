import json

import pytest

from byname.errors import BynameError
from byname.read import Notes, ReadOptions, read


class Files:
    """Writes files, reads them, and keeps what the readers said."""

    def __init__(self, folder):
        self.folder, self.notes = folder, Notes()

    def write(self, content, name="in.csv"):
        if isinstance(content, list):
            content = "".join(json.dumps(line) + "\n" for line in content)
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read_all(self, paths, **options):
        self.notes = Notes()
        return list(read(paths, ReadOptions(**options), self.notes))

    def read(self, content, name="in.csv", **options):
        return self.read_all(self.write(content, name), **options)

    def refusal(self, content, name="in.csv", **options):
        with pytest.raises(BynameError) as error:
            self.read(content, name, **options)
        return str(error.value)

    @property
    def said(self):
        return "\n".join(self.notes.lines)


@pytest.fixture
def files(tmp_path):
    return Files(tmp_path)
