import pytest

from bot.chat.renderer import Renderer
from tests.support import chat


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Those that use a browser are slow. They go first, while there is other work to do too."""
    items.sort(key=lambda item: "page" not in item.fixturenames)
    for item in items:
        if "page" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A failure shows what each chat was last sent, as text and as lines."""
    report = yield
    for each in chat.RUNNING if report.failed else ():
        last = (f"{sent}\n    {sent.every_line()}" for sent in each.room.said[-5:])
        report.sections.append(("Last sent to chat", "\n".join(last)))
    return report


@pytest.fixture(autouse=True)
def _close_chats():
    yield
    while chat.RUNNING:
        chat.RUNNING.pop().close()


@pytest.fixture(autouse=True)
def _no_raw_ids(monkeypatch):
    """Whatever any test has the bot say, a bare `str` in it must be a player of that game."""
    shown, show = [], Renderer._stranger

    def noting(renderer, player):
        shown.append(player)
        return show(renderer, player)

    monkeypatch.setattr(Renderer, "_stranger", noting)
    yield
    assert not shown, "a Line was given a bare str that is no player's id: wrap it in Text"
