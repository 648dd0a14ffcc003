"""The terminal's Twitch questions, with and without a login."""

import io

import pytest

from bot.cli.terminal import questions
from bot.platforms.twitch.setup.questions import interview


@pytest.fixture
def answer(monkeypatch, capsys):
    def answer(*lines, **earlier):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return interview(questions, earlier), " ".join(capsys.readouterr().out.split())

    return answer


def test_no_login_is_the_default_and_its_limits_are_told(answer):
    keys, told = answer("Streamer", "")
    assert keys == {"channels": ["streamer"], "login": False}
    assert "does not document" in told
    assert "Client ID" not in told


def test_adding_a_login_later_shows_how_to_register(answer):
    keys, told = answer("", "yes", "abc", channels=["streamer"], login=False, client_id="")
    assert keys == {"channels": ["streamer"], "login": True, "client_id": "abc"}
    assert "Register Your Application" in told


def test_a_built_in_client_id_leaves_nothing_to_register(answer, monkeypatch):
    monkeypatch.setattr("bot.platforms.twitch.settings.BUILT_IN_CLIENT_ID", "ours")
    keys, told = answer("streamer", "yes")
    assert keys == {"channels": ["streamer"], "login": True}
    assert "Client ID" not in told
