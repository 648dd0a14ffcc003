"""What `sixshot forget` takes out of the logs, and what it leaves standing."""

import shutil
from contextlib import closing
from random import Random

import pytest

from bot.cli.commands.forget import forget
from bot.cli.problems import Failure
from bot.platforms.protocol import Person, Said
from bot.storage.channel.channel_events import Entry, TimeoutOrdered
from bot.storage.channel.channel_log import ChannelLog, read_state
from bot.storage.game.verify import verify
from tests.storage.folders import RELEASE_2, on_twitch
from tests.storage.forgetting.people import ZELDA, files, naming, plays
from tests.support.events import events_after


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("turn", 'turn=20 doomed=forgotten,bob forced fire prize="a forgotten at 20"'),
        ("20", 'turn=20 doomed=turn,bob forced fire prize="a turn at forgotten"'),
        ("fire", 'turn=20 doomed=turn,bob forced fire prize="a turn at 20"'),
        ("doomed", 'turn=20 doomed=turn,bob forced fire prize="a turn at 20"'),
    ],
)
def test_only_names_are_taken_out_of_auto_plays_rules(chat, run, name, rules):
    plays(chat, Person("70001", name, name))
    chat.say('host: !rr auto ban turn=20 doomed=turn,bob forced fire prize="a turn at 20"')
    chat.close()
    run(name)
    assert read_state(chat.folder).auto.rules == rules


COMMON = "turn at n an type name id hash lost russian games logs grant access table won 1 forgotten"


@pytest.mark.parametrize("name", [*COMMON.split(), "mod", "deck", "twitch", "data", "json", "web"])
def test_a_common_name_is_forgotten_and_nothing_else_is_touched(tmp_path, tool, name):
    data = shutil.copytree(RELEASE_2 / "data", tmp_path / "data")
    for file in ("sixshot.toml", "theme.toml"):  # On Windows and macOS the folders are one.
        shutil.copy(RELEASE_2 / file, data)
    shutil.copy(RELEASE_2.with_name("release-1") / "data" / "twitch-login.json", data)
    (data / "look" / "out").write_bytes(Random(1).randbytes(2**18))
    for log in ("twitch-streamer-1.jsonl", "channel.log"):
        shutil.copy(data / "logs/twitch-streamer" / log, data / f"{log}.backup-1")
    on_twitch(data, room_id="1001").close()
    before = {
        path: held for path, held in files(data).items() if path.suffix not in (".cache", ".sqlite")
    }
    chat = on_twitch(data, "other", room_id="2002")
    plays(chat, Person("70001", name, name))
    chat.close()

    tool(forget, name, data=data)
    assert {path: path.read_bytes() for path in before} == before
    assert naming(data, '"70001"', f'"login":"{name}"') == []
    assert verify(chat.folder.game(1)).fault is None


def test_a_timeout_that_ends_by_itself_keeps_nothing(tmp_path, tool):
    data = shutil.copytree(RELEASE_2 / "data", tmp_path / "data")
    tool(forget, "bob", data=data)
    assert naming(data, '"bob"', '"1004"') == []


def results(chat):
    ended = (each for each in events_after(chat) if hasattr(each, "standings"))
    return [
        [(row.login, row.hidden is True, row.points) for row in each.standings] for each in ended
    ]


@pytest.mark.parametrize("opened_since", [False, True])
def test_a_champion_of_the_last_release_is_hidden_and_nobody_moves_up(tmp_path, tool, opened_since):
    data, untouched = (shutil.copytree(RELEASE_2 / "data", tmp_path / name) for name in "ab")
    before = results(on_twitch(untouched, room_id="1001"))
    if opened_since:
        on_twitch(data, room_id="1001").close()
    tool(forget, "ann", data=data)
    assert naming(data, '"ann"', '"1003"') == []
    assert before[0][0] == ("ann", False, 15)
    assert results(on_twitch(data, room_id="1001")) == [
        [("", True, row[2]) if row[0] == "ann" else row for row in night] for night in before
    ]


@pytest.mark.parametrize("player", ["70001", "sixshot:invite:sam"])
def test_what_a_mod_did_in_the_channel_stands_without_their_name(chat, run, tmp_path, player):
    mod = Person(player, "sam", "Sam", mod=True)
    chat.hear(Said(mod, "!rr night start"))
    chat.hear(Said(mod, "!rr block troll"))
    chat.close()
    assert naming(tmp_path, "sam") == ["channel.log"]
    run("sam")
    state = read_state(chat.folder)
    assert (naming(tmp_path, "sam", player), [*state.blocks]) == ([], ["troll"])
    assert state.night_on


def test_an_id_in_a_field_that_is_not_marked_as_one_is_reported(renamed, chat, run):
    with closing(ChannelLog(chat.folder)) as log:
        log.append([Entry((TimeoutOrdered("bob", 1, ZELDA.id, 1, 0, ""),))], chat.now)
    with pytest.raises(Failure, match=r"channel\.log"):
        run("zelda")
