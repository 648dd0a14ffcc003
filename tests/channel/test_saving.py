"""A command for the channel counts only once it is on disk, and says who gave it."""

import asyncio
import errno
from math import inf

import pytest

from bot.channel.inputs import THE_HOST
from bot.channel.series.nights import ENDS_AFTER
from bot.chat.channel_commands import StartNight
from bot.chat.parser import ParsedCommand
from bot.engine.lines import Reason
from bot.platforms.console import read_line
from bot.platforms.protocol import Moderated
from bot.projections import history
from bot.runtime.driver import MOST_AT_A_STRETCH
from bot.runtime.invites import Invite
from bot.storage.channel import channel_events as ev
from bot.storage.channel import channel_log
from bot.storage.channel.channel_log import read_records, read_state
from eventstore import LogError
from tests.storage.folders import win
from tests.support.chat import Chat

MONA = Invite("Mona").person

# What comes before, the command, and the event that it writes.
COMMANDS = [
    ((), "night start", ev.NightStarted),
    (("night start",), "night end", ev.NightEnded),
    ((), "auto ban", ev.AutoStarted),
    (("auto ban",), "auto off", ev.AutoStopped),
    (("block troll",), "unblock troll", ev.Unblocked),
    ((), "seat cy", ev.SeatPromised),
    ((), "points bob +5 a fine hat", ev.PointsGiven),
    ((), "unrank bob", ev.Unranked),
    (("unrank bob",), "rank bob", ev.Ranked),
    ((), "replay", ev.Replayed),
]
each_command = pytest.mark.parametrize(("before", "command", "event"), COMMANDS)


def after(*commands):
    chat = Chat()
    win(chat)
    chat.say(*(f"host: !rr {command}" for command in commands))
    return chat


def how_things_stand(state):
    return (
        [*state.nights],
        state.auto,
        [*state.blocks],
        [*state.promises],
        [*state.by_hand],
        state.unranked,
    )


def authors(chat, kind):
    return [each.by for each in read_records(chat.folder) if kind in map(type, each.events)]


def as_from_a_page(chat, command, person=MONA):
    why_not = chat.request(chat.settings.theme.parser.parse(f"!rr {command}"), person=person)
    return why_not, chat.wait(0)


def fail(*calls):
    def fault(call):
        if call in calls:
            raise OSError(errno.EIO, "Input/output error")

    return fault


@each_command
@pytest.mark.parametrize("failing", [("write",), ("sync",), ("sync", "truncate")], ids="+".join)
def test_one_that_cannot_be_saved_is_refused_and_changes_nothing(before, command, event, failing):
    chat = after(*before)
    stood, written = how_things_stand(chat.core.context.state), authors(chat, event)
    chat.disk.fault = fail(*failing)
    assert chat.say(f"host: !rr {command}").has("refusal.unsaved", why="reason.disk_fault")
    refusal = chat.words("refusal.unsaved", why=Reason("disk_fault").line)
    assert as_from_a_page(chat, command)[0] == refusal
    assert how_things_stand(chat.core.context.state) == stood
    chat.disk.fault = fail()
    chat.close()
    assert (how_things_stand(read_state(chat.folder)), authors(chat, event)) == (stood, written)


@each_command
def test_it_is_logged_under_its_mod_and_chat_hears_who_used_a_page(before, command, event):
    chat = after(*before)
    why_not, said = as_from_a_page(chat, command)
    assert (why_not, authors(chat, event)[-1], "Mona" in said) == ("", MONA, True)
    deeds, _ = history.page(read_records(chat.folder), None, ())
    assert chat.core.context.renderer().render(deeds[0].lines[0].values["who"]) == "Mona"


def test_a_block_from_a_page_names_its_mod_and_not_its_victim():
    chat = Chat()
    _, said = as_from_a_page(chat, "block troll")
    assert ("Mona" in said, "troll" in said, authors(chat, ev.Blocked)) == (True, False, [MONA])


@pytest.mark.parametrize("command", ["pause", "kick ann", "next", "stop", "rewind"])
def test_chat_hears_once_who_used_a_link_on_the_game(command):
    chat = Chat()
    chat.start()
    chat.move("!pass")
    assert as_from_a_page(chat, command)[1].count("Mona") == 1


def test_what_a_games_record_leads_to_is_logged_under_its_mod():
    chat = Chat()
    chat.request(ParsedCommand("open", ""))
    chat.say("@mo: !rr auto ban", "@flo: !rr stop")
    assert authors(chat, ev.GameOpened) == [THE_HOST]
    assert [each.login for each in authors(chat, ev.AutoStopped)] == ["flo"]


def test_a_night_that_cannot_be_saved_as_idle_has_not_ended():
    chat = Chat()
    chat.say("host: !rr night start")
    win(chat)
    chat.disk.full = True
    assert chat.wait(ENDS_AFTER + 100) == ""
    chat.disk.full = False
    assert chat.wait(60).has("night.champion", quote="ann")


@pytest.mark.parametrize("hiding", [Moderated("ann", inf), read_line("host: !rr block ann")])
def test_a_name_is_hidden_at_once_and_saved_on_the_way_out(hiding):
    chat = after()
    chat.disk.full = True
    assert not chat.hear(hiding).has("blocking.blocked")
    assert "ann" not in chat.say("zed: !rr top")
    chat.disk.full = False
    chat.restart()
    assert "ann" not in chat.say("zed: !rr top")


def test_a_page_is_not_told_that_a_block_which_holds_was_refused():
    chat = after()
    chat.disk.full = True
    why_not, said = as_from_a_page(chat, "block ann")
    assert (why_not, said.has("pause.unsaved")) == ("", True)


def test_one_that_waits_behind_a_move_is_not_lost_with_it():
    chat = Chat()
    chat.start()
    chat.disk.full = True
    chat.hear(read_line(f"{chat.turn}: !pass"), read_line("host: !rr block troll"))
    assert [*chat.core.context.state.blocks] == ["troll"]
    commands = ParsedCommand("resume", ""), StartNight()
    answers = [chat.virtual.loop.create_task(chat.driver.request(each)) for each in commands]
    chat.wait(0)
    assert all(chat.words("reason.disk_full") in answer.result() for answer in answers)


def test_a_seat_that_is_saved_is_not_called_refused_when_its_sign_up_is_not():
    chat = Chat()
    chat.say("host: !rr open")
    chat.disk.fault = lambda call: authors(chat, ev.SeatPromised) and fail("write")(call)
    why_not, said = as_from_a_page(chat, "seat cy")
    assert (why_not, said.has("pause.disk"), authors(chat, ev.SeatPromised)) == ("", True, [MONA])


def test_blocks_that_are_saved_together_are_all_in_the_history():
    chat = after()
    chat.disk.full = True
    chat.say("host: !rr block troll", "host: !rr block ann")
    chat.disk.full = False
    chat.wait(10)
    (deed,), _ = history.page(read_records(chat.folder), None, ())
    assert [line.values["name"] for line in deed.lines] == ["t••••", "a••"]


def test_what_a_killed_bot_left_unsynced_is_synced_before_it_is_told():
    chat = after("night start", "night end")
    chat.disk.folders[chat.folder.path]["channel.log"].durable = b""
    chat.restart(killed=True)
    assert b"NightEnded" in chat.disk.durable(chat.folder.channel_log)


def test_a_log_that_cannot_be_read_just_as_the_bot_starts_is_waited_for(monkeypatch):
    chat = after("night start", "night end", "block ann")
    stood, read, failures = how_things_stand(chat.core.context.state), chat.disk.read, [1, 2]

    def held(path):
        if path == chat.folder.channel_log and failures and failures.pop():
            raise PermissionError(errno.EACCES, "Permission denied")
        return read(path)

    monkeypatch.setattr(chat.disk, "read", held)
    chat.restart()
    assert (how_things_stand(chat.core.context.state), failures) == (stood, [])
    failures += [1] * 10
    with pytest.raises(LogError, match="Permission denied"):
        chat.restart()


def test_a_ban_that_is_still_in_the_queue_as_the_bot_stops_is_saved():
    chat = after()
    chat.driver.submit(Moderated("ann", inf))
    chat.driver.stop()
    chat.close()
    assert [*read_state(chat.folder).bans] == ["ann"]


def test_a_request_that_comes_as_the_bot_stops_does_not_cost_the_batch_in_hand():
    async def stop_in_mid_batch():
        for number in range(5 * MOST_AT_A_STRETCH):
            chat.driver.submit(Moderated(f"troll{number}", inf))
        await asyncio.sleep(0)
        chat.driver.stop()
        await chat.driver.request(ParsedCommand("pause"))

    chat = after()
    with pytest.raises(asyncio.CancelledError):
        chat.virtual.loop.run_until_complete(stop_in_mid_batch())
    chat.close()
    assert len(read_state(chat.folder).bans) == 5 * MOST_AT_A_STRETCH


def test_idle_auto_play_writes_nothing_to_the_log_and_outlasts_a_restart():
    chat = Chat()
    chat.say("host: !rr auto ban")
    written = read_records(chat.folder)
    chat.wait(86_400)
    chat.restart(after=60, killed=True)
    assert (read_records(chat.folder), bool(chat.core.context.state.auto)) == (written, True)


def test_the_log_stays_short_and_keeps_what_matters(monkeypatch):
    monkeypatch.setattr(channel_log, "MOST_SPENT", 40)
    chat = after("block troll", "night start", "night end")
    stood = how_things_stand(chat.core.context.state)
    for _ in range(60):
        chat.start("timeout=1", "ann bob")
        chat.say("bob: !leave")
        chat.wait(2)
    assert len(read_records(chat.folder)) < 100
    chat.restart()
    assert how_things_stand(chat.core.context.state) == stood
    assert chat.core.context.number == 61
    assert len(history.page(read_records(chat.folder), None, ())[0]) == 3
