import pytest

from bot.chat import renderer
from tests.support.sent import Sent


@pytest.fixture(autouse=True)
def _reworded(monkeypatch):
    """The theme's own words come out in capitals, so that no test can come to depend on them."""
    split = renderer._split

    def in_capitals(text):
        return [piece if at % 2 else piece.upper() for at, piece in enumerate(split(text))]

    def contains(sent, scrap):
        found = scrap in str(sent)
        # Else `"wording" not in said` would pass whatever was said.
        assert found or scrap.lower() not in sent.lower(), f"{scrap!r} is wording: use `has`"
        return found

    monkeypatch.setattr(renderer, "_split", in_capitals)
    monkeypatch.setattr(Sent, "__contains__", contains)
