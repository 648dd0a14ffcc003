import os

import pytest

from bot.config.file import Version
from bot.config.loading import load_config
from bot.textfiles import BadFile
from bot.web.settings.settings_form import fields

CLEAN = """data = "games"

[twitch]
client_id = "abc123"
channels = ["somestreamer"]

[rules]
prize = "thé"
turn = 20

[rules.uno]
turn = 45
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "my.toml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "my.toml")

    return load


def test_rules_hold_for_every_game_unless_a_game_has_its_own(load, tmp_path):
    config = load(CLEAN)
    assert config.data == tmp_path / "games"
    assert config.settings.rules["ban"] == {"prize": "thé", "turn": 20}
    assert config.settings.rules["uno"] == {"prize": "thé", "turn": 45}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_notepads_encodings_and_line_ends_change_nothing(load, encoding):
    assert load(CLEAN.replace("\n", "\r\n\r\n"), encoding) == load(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"abc123"', "“abc123”"),
        ('["somestreamer"]', "[‘somestreamer’]"),
        ('["somestreamer"]', '"#SomeStreamer"'),
        ("somestreamer", "https://www.twitch.tv/SomeStreamer"),
        ("turn = 20", 'turn\u00a0=\u00a0"20"'),
    ],
)
def test_what_a_word_processor_or_a_browser_gives_changes_nothing(load, clean, typed):
    assert load(CLEAN.replace(clean, typed)) == load(CLEAN)


def test_a_choice_may_have_capitals_and_other_text_keeps_its_own(load):
    text = """
        overlay.layout = "Compact"
        rules = { entry = "Subs", prize = "Thé", russian.crowd = "PARTY" }
        hooks = [{ url = "http://127.0.0.1/A", format = "Discord", on = "Won, Stopped" }]
    """
    config = load(text)
    assert config.settings.overlay.layout == "compact"
    assert config.settings.rules["russian"] == {"entry": "subs", "prize": "Thé", "crowd": "party"}
    hook = config.hooks[0]
    assert (hook.url, hook.format, hook.on) == ("http://127.0.0.1/A", "discord", ("won", "stopped"))
    assert fields(Version(text, config), config.path)["rules.entry"].value == "subs"


def test_backslashes_in_a_path_are_not_escapes(load, tmp_path):
    assert load(r'data = "my\new\table"').data == tmp_path / "my" / "new" / "table"


@pytest.mark.skipif(os.name == "nt", reason="there it is a good path")
def test_a_windows_path_elsewhere_is_named_as_such(load):
    with pytest.raises(BadFile, match="data is a Windows path"):
        load(r'data = "C:\Users\me"')


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[twich]", "twich is not a setting. Did you mean twitch"),
        ('[irc]\nchannels = ["#a"]', "irc.host is missing. Add it"),
        ('[irc]\nhost = "h"\nchannels = ["#a"]\nport = "high"', "irc.port .* from 1 to 65535"),
        ('[irc]\nhost = "h"\nchannels = []', "irc.channels must name at least one"),
        ('[irc]\nhost = "h"\nchannels = ["#a"]\nchannel_keys = 12', 'Make it "text in quotes", or'),
        ('[twitch]\nchannels = ["a"]', "twitch.client_id must be"),
        ('[web]\ntheme = "confetti"', "web.theme .* Move it to the top"),
        ("twitch = 3", "twitch .* a section"),
        ("[rules]\nchambers = 3", r"rules.chambers .* under \[rules.russian\]"),
        ("[rules]\nseats = 100", r"rules.seats .* uno .* under \[rules.russian\]"),
        ("[rules.russian]\nchambers = 1", "rules.russian.chambers .* from 2 to 100"),
        ('[rules.ban]\nreferee = "lax"', '"strict" or "table"'),
        ('theme = "gothic"', "theme is neither a file"),
        ('[commands]\npull = "join"', "Rename one"),
        ("\n\ndata = games", "line 3"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * 2**21, "is over 1 MiB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_reported_by_file_key_and_remedy(load, text, complaint):
    with pytest.raises(BadFile, match=f"my.toml: .*{complaint}"):
        load(text)


def test_a_file_in_an_old_encoding_is_named_as_such(load):
    with pytest.raises(BadFile, match="line 8 is not UTF-8"):
        load(CLEAN, "cp1252")
