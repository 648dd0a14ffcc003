import pytest

from tests.eventstore.notes import notes, opened


@pytest.fixture
def path(tmp_path):
    return tmp_path / "notes.jsonl"


@pytest.fixture
def data(path):
    """The bytes of three notes, which are also at `path`."""
    with opened(path) as log:
        log.append(*notes(3))
    return path.read_bytes()
