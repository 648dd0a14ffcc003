"""What the channel's log knows of people: whose names the tools hide, and what `forget` removes."""

from math import inf

import pytest

from bot.cli.commands.export import export
from bot.cli.commands.forget import forget as forget_command
from bot.cli.commands.games import games
from bot.cli.commands.repair import repair as repair_command
from bot.cli.commands.replay import replay
from bot.cli.commands.stats import stats
from bot.cli.commands.verify import verify as verify_command
from bot.cli.problems import Failure
from bot.platforms.protocol import Aliased, Moderated, Person, Renamed, Said
from bot.storage.channel.channel_log import read_state
from bot.storage.forgetting.forget import forget
from eventstore import DISK, Locked, LogError
from tests.storage.folders import everything_in, on_irc, spoil

ZELDA = Person("8675309", "zelda_login", "Zelda")
MASK = "*!zl@home.home.invalid"


def zelda_plays(chat, rules, *, wins):
    chat.say(f'host: !rr open {rules} prize="tea with Zelda"', "bob: !join")
    chat.hear(Said(ZELDA, "!join"))
    chat.say("fan: !back zelda", "host: !rr start", "host: !rr next", "host: !rewind 6 Zelda lags")
    if not wins:
        chat.hear(Said(ZELDA, "!leave"))
    while wins and chat.match.board.winner != ZELDA.id:
        chat.say("host: !rr next")
        if chat.match.over and chat.match.board.winner != ZELDA.id:
            chat.say(f"host: !rewind {chat.match.board.moves()[0]}")


def banned_by_the_bot(data):
    chat = on_irc(data)
    chat.room.target = lambda _person: MASK
    zelda_plays(chat, "russian chambers=99 timeout=60", wins=False)
    chat.hear(Aliased(ZELDA.id, "account:hyrule"))
    assert chat.room.timeouts == [("time_out", MASK, 60)]
    return chat


def traces_in(text):
    traces = "zelda", "sheik", ZELDA.id, "home.invalid", "hyrule"
    return {each for each in traces if each in text.lower()}


@pytest.fixture
def outputs(tool, tmp_path):
    """All that the tools show of the first game."""

    def each_output(game):
        tool(export, game, output=tmp_path / "page.html", data=tmp_path)
        return [
            tool(games, data=tmp_path),
            tool(replay, game, data=tmp_path),
            tool(replay, game, to=6, data=tmp_path),
            *(tool(stats, form=form, data=tmp_path) for form in ("table", "csv", "json")),
            (tmp_path / "page.html").read_text("utf-8"),
        ]

    return each_output


@pytest.mark.parametrize("rules", ["russian chambers=99", "ban", "uno"])
def test_no_tool_shows_a_banned_person_until_an_unban(chat, outputs, rules):
    zelda_plays(chat, rules, wins=True)
    chat.say("host: !rr open")
    chat.hear(Moderated(ZELDA.id, inf))
    assert [traces_in(text) for text in outputs("test-room-1")] == [set()] * 7
    chat.hear(Moderated(ZELDA.id, 0))
    assert all("Zelda" in text for text in outputs("test-room-1"))


def test_a_ban_hides_every_name_that_they_played_under(chat, outputs):
    chat.say("host: !rr open ban doomed=Zelda", "bob: !join")
    chat.hear(Said(ZELDA, "!join"), Renamed(Person(ZELDA.id, "sheik", "Sheik")))
    chat.say("host: !rr start", "host: !rr next", "bob: !leave")
    chat.hear(Moderated(ZELDA.id, inf))
    assert traces_in("".join(outputs("test-room-1"))) == set()


def test_a_log_given_by_a_roundabout_path_hides_them_too(chat, tool):
    zelda_plays(chat, "uno", wins=True)
    chat.hear(Moderated(ZELDA.id, inf))
    (chat.folder.path / "sub").mkdir()
    assert traces_in(tool(replay, str(chat.folder.path / "sub/../test-room-1.jsonl"))) == set()


def test_with_the_channels_log_damaged_no_name_is_shown_until_it_is_repaired(chat, tool, tmp_path):
    zelda_plays(chat, "uno", wins=True)
    chat.close()
    spoil(chat.folder.channel_log, 1)
    assert "sixshot repair test-room" in tool(games, data=tmp_path)
    for command in replay, stats, export:
        with pytest.raises(LogError, match="sixshot repair test-room"):
            tool(command, data=tmp_path)
    with pytest.raises(LogError, match="line 1 is damaged"):
        tool(verify_command, "test-room", data=tmp_path)
    assert "kept 0 records" in tool(repair_command, data=tmp_path)
    assert "checks" in tool(verify_command, "test-room", data=tmp_path)
    assert "won by Zelda" in tool(games, data=tmp_path)


def test_a_ban_mask_is_in_the_channels_log_and_nowhere_else(tmp_path, outputs):
    chat = banned_by_the_bot(tmp_path)
    assert MASK in chat.folder.channel_log.read_text("utf-8")
    elsewhere = "".join(
        [chat.folder.game(1).read_text("utf-8"), *outputs("irc-games-1"), *chat.room.said]
    )
    assert traces_in(elsewhere) <= {"zelda", ZELDA.id}


@pytest.mark.parametrize("name", ["Zelda", "hyrule", ZELDA.id])
def test_forgetting_takes_masks_and_accounts_from_the_log_and_its_leftovers(tmp_path, name):
    chat = banned_by_the_bot(tmp_path)
    chat.wait(60)
    chat.hear(Moderated(ZELDA.id, inf), Moderated("troll", inf))
    chat.close()
    log = chat.folder.channel_log
    for leftover in "channel.log.backup-1", "channel.log.torn-1", "channel.log.new":
        log.with_name(leftover).write_bytes(log.read_bytes())
    forget(tmp_path, name)
    assert traces_in(everything_in(tmp_path)) == set()
    assert list(read_state(chat.folder).bans) == ["troll"]


def test_a_running_ban_on_a_forgotten_person_is_lifted_and_then_its_mask_goes(tmp_path, tool):
    chat = banned_by_the_bot(tmp_path)
    chat.close()
    for _ in range(2):
        with pytest.raises(Failure, match=r"channel\.log"):
            tool(forget_command, "zelda", data=tmp_path)
    assert traces_in(everything_in(chat.folder.path)) == {"home.invalid"}
    chat.restart(after=60)
    assert chat.room.timeouts == [("time_out", MASK, 60), ("lift", MASK)]
    assert traces_in(everything_in(chat.folder.path)) == set()
    chat.close()
    tool(forget_command, "zelda", data=tmp_path)
    assert traces_in(everything_in(tmp_path)) == set()


def test_forgetting_reaches_the_rules_of_unattended_play(chat, tmp_path):
    chat.say('host: !rr auto ban doomed=zelda prize="tea with Zelda"')
    chat.hear(Said(ZELDA, "!join"))
    chat.close()
    forget(tmp_path, "zelda")
    assert traces_in(everything_in(tmp_path)) == set()
    assert read_state(chat.folder).auto.rules == 'doomed=forgotten prize="tea with forgotten"'


def test_forgetting_reaches_a_released_folders_timeouts(released):
    forget(released, "account:cy")
    assert on_irc(released).room.timeouts == [("lift", "Cy!Cy@*")]
    assert "cy" not in everything_in(released / "logs/irc-games").lower()


def test_forgetting_reaches_a_torn_last_line(chat, tmp_path):
    chat.start()
    chat.close()
    for log in chat.folder.game(1), chat.folder.channel_log:
        log.write_bytes(log.read_bytes() + b'{"player":"zelda","na')
    forget(tmp_path, "zelda")
    assert traces_in(everything_in(tmp_path)) == set()


def test_a_damaged_file_is_reported_only_if_it_names_them(tmp_path):
    chat = banned_by_the_bot(tmp_path)
    chat.close()
    spoil(chat.folder.channel_log, 1)
    chat.folder.legacy_timeouts.write_text(f'{{"ours":{{"{ZELDA.id}"')
    assert forget(tmp_path, "fan").left == {}
    named = [*forget(tmp_path, "zelda").left]
    assert named == [chat.folder.channel_log, chat.folder.legacy_timeouts]


def test_forgetting_is_refused_while_a_bot_runs_with_no_log_open(released):
    unlock = DISK.lock(released / "run")
    with pytest.raises(Locked):
        forget(released, "cy")
    unlock()
