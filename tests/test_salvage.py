"""What a config goes on without, and what `app` starts with, when the file has a mistake."""

import errno
import socket
import tomllib

import pytest

from bot.config.editing import BadSetting
from bot.config.file import ConfigFile, Conflict
from bot.config.hooks import MOST_HOOKS
from bot.config.loading import config_of
from bot.config.salvage import salvage
from bot.setup.starting import Start

CONFIG = """\
data = "games"
theme = "confetti"

[twitch]
login = false
channels = [
    "streamer",  # Mine.
]

[irc]
host = "127.0.0.1"
channels = ["games"]
nick = “sixbot”
server_password = "hush"

[rules]
turn = 20

[wording]
"lobby.full" = "Full!"

[web]
port = 4321

[[hooks]]
url = "http://127.0.0.1:1/hush"
on = ["won"]
"""
SOUND = tomllib.loads(CONFIG.replace("“sixbot”", '"sixbot"'))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sixshot.toml"


def without(document, key):
    name, _, rest = key.partition(".")
    inner = {name: without(document[name], rest)} if rest else {}
    return {each: value for each, value in document.items() if each != name} | inner


@pytest.mark.parametrize(
    ("old", "new", "dropped", "lost"),
    [
        ("turn = 20", "turn = 20\ntrun = 5", ["rules.trun"], ""),
        ("turn = 20", 'turn = 20\n"a b" = 5\nseats = 0', ["rules.a b", "rules.seats"], ""),
        ("turn = 20", "turn = twenty", ["turn (line 17)"], "rules.turn"),
        ("turn = 20", "turn = 20\nturn = 30", ["turn (line 18)"], ""),
        ("turn = 20", "turn = 20\n[rules]\nseats = 4", ["rules (line 18)"], ""),
        ('"hush"', '"hush', ["server_password (line 14)"], "irc.server_password"),
        ('"hush"', '"hush"\nhush too', ["line 15"], ""),
        ('["games"]', '["games"', ["channels (line 12)", "irc"], "irc"),
        ("[irc]", "[irc", ["irc (line 10)"], "irc"),
        ("[irc]", "[IRC]", ["IRC"], "irc"),
        ('"streamer"', '"two words"', ["twitch"], "twitch"),
        ('"confetti"', '"missing.toml"', ["theme"], "theme"),
        ('"confetti"', '"broken.toml"', ["theme"], "theme"),
        ('["won"]', '["wno"]', ["hooks.1"], "hooks"),
        ("[wording]", '[commands]\njoin = "pull"\n[wording]', ["commands.join"], ""),
        ('"Full!"', '"Full!"\n"auto.off" = "{"', ["wording.auto.off"], ""),
        ("[wording]", '[commands]\nprefix = "a b"\n[wording]', ["commands.prefix"], ""),
        ("[rules]", 'sasl_account = "six"\n[rules]', ["irc.sasl_account"], ""),
        ("[wording]", "[rules.unno]\n[wording]", ["rules.unno"], ""),
        ("# Mine.", "# Mine.", [], ""),
    ],
)
def test_only_what_is_at_fault_is_dropped(path, old, new, dropped, lost):
    path.with_name("broken.toml").write_text("[")
    path.write_text(CONFIG.replace(old, new), "utf-8")
    left = salvage(path, lambda text: config_of(path, tomllib.loads(text), None))
    document = tomllib.loads(left.text)
    assert document.pop("commands", {}) == {}
    assert (left.dropped, document) == (dropped, without(SOUND, lost))
    assert ("# Mine." in left.text) == (lost != "twitch")


def test_a_hook_too_many_costs_only_that_hook(path):
    path.write_text(CONFIG + '[[hooks]]\nurl = "http://127.0.0.1:1/"\n' * MOST_HOOKS, "utf-8")
    left = salvage(path, lambda text: config_of(path, tomllib.loads(text), None))
    assert (left.dropped, tomllib.loads(left.text)["data"]) == (["hooks.21"], "games")


def test_a_line_that_is_not_utf_8_costs_only_that_line(path):
    path.write_bytes(b'keep_days = 3\r\n[wording]\r\n"auto.off" = "Fini, d\xe9j\xe0"\r\n')
    left = salvage(path, lambda text: config_of(path, tomllib.loads(text), None))
    assert (left.dropped, tomllib.loads(left.text)["keep_days"]) == (["line 3"], 3)


def test_a_file_that_has_never_been_good_is_changed_only_as_was_offered(path):
    path.write_text(written := CONFIG.replace("turn", "trun"), "utf-8")
    file = ConfigFile(path, path.with_name("games"))
    with pytest.raises(BadSetting, match=r"Nothing can be saved.*trun"):
        file.save({"table.delay": 5}, {})
    offered = file.salvaged().dropped
    path.write_text(written := written.replace("nick", "nikc"), "utf-8")
    with pytest.raises(Conflict):
        file.drop_mistakes(offered)
    assert (path.read_text("utf-8"), file.is_stuck) == (written, True)
    file.drop_mistakes(file.salvaged().dropped)
    assert (file.problem, [*file.good.config.platforms]) == ("", ["twitch", "irc"])


def test_app_starts_with_its_own_folder_and_port_whatever_else_is_wrong(path):
    path.write_text(CONFIG.replace("[irc]", "[irc").replace("turn", "trun"), "utf-8")
    config = Start(path, None).config
    assert (config.data, config.web.port) == (path.with_name("games"), 4321)


def test_app_does_not_go_live_in_a_folder_that_stands_in_for_the_configs(path):
    path.with_name("games").touch()
    path.write_text('data = "games"\nweb.port = 4321')
    start = Start(path, None)
    assert (start.config.data != path.with_name("games"), start.config.web.port) == (True, 4321)
    with pytest.raises(ValueError, match="games cannot be saved"):
        start.vet(path.read_text())
    path.with_name("games").unlink()
    with pytest.raises(ValueError, match="start it again"):
        start.vet(path.read_text())
    start.vet("web.port = 4321")


def test_app_starts_on_loopback_when_its_host_is_no_longer_this_computers(path, monkeypatch):
    class Picky(socket.socket):
        def bind(self, address):
            if address[0] != "127.0.0.1":
                raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket, "socket", Picky)
    path.write_text('[web]\nhost = "127.0.0.9"\nport = 4321')
    start = Start(path, path.with_name("data"))
    assert (start.config.web.host, start.config.web.port) == ("127.0.0.1", 4321)
    with pytest.raises(ValueError, match="not this computer's address"):
        start.vet(path.read_text())
