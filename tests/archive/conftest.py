import pytest

from tests.support.table import Chat


@pytest.fixture
def chat(tmp_path):
    """A table whose logs are real files under `tmp_path`."""
    chat = Chat(data=tmp_path)
    yield chat
    chat.table.close()
