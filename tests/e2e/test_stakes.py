import re
import time
from contextlib import closing

from bot.engine.events import Rewound
from bot.storage.channel.channel_events import Entry, TimeoutGiven
from bot.storage.channel.channel_log import ChannelLog
from tests.e2e.deployment import on_irc, on_twitch, wording
from tests.e2e.services import MOD
from tests.support.twitch import until


async def timed_out(live, name):
    await until(lambda: name in live.service.timeouts and live.service.is_barred(name), "a timeout")


async def pardoned_by_rewind(live, name, move):
    await live.type(MOD, f"!rewind {move}")
    await until(lambda: not live.service.is_barred(name), "the timeout to be lifted")


async def walks_out(live, name):
    """Timeouts are given and lifted in order, so once this one shows, no other is on its way."""
    await live.type(name, "!leave")
    await timed_out(live, name)


async def survive_a_roll(live):
    """The dice are real, so a 1 is rewound until something else comes up."""
    name = live.turn
    while (record := await live.type(name, "!roll")) and live.out:
        await timed_out(live, name)
        await pardoned_by_rewind(live, name, record.n)
    return record.n


async def test_a_one_rolled_off_a_wrong_die_is_retraced_and_nobody_is_timed_out(live):
    await live.open("ban referee=table timeout=600", players=5)
    _, _, third, fourth, fifth = map(live.name, live.match.alive)
    survivals = [await survive_a_roll(live), await survive_a_roll(live)]
    earlier = live.service.timeouts

    wrong = await live.type(third, "!roll 1d1000000")
    played_off_it = await live.type(fourth, "!roll 1d1")

    retrace = live.match.records[played_off_it.n - 1 :]
    rewinds = [event for record in retrace for event in record.events if type(event) is Rewound]
    assert [(event.to, event.referee) for event in rewinds] == [(wrong.n, True)]
    assert (live.out, live.turn, live.match.board.moves()) == ({}, third, survivals)
    await live.hear(rf"#{wrong.n}\b.*{third}.*d4\b.*@{third}.*!roll")
    await walks_out(live, fifth)
    assert live.service.timeouts == [*earlier, fifth]


async def loser_from_before_a_crash(live, meanwhile=lambda _loser: None):
    await live.open("ban timeout=600", players=3)  # A steal can put two out with one move.
    loser, move = await live.play_until_someone_is_out()
    await timed_out(live, loser)
    await until(lambda: all(each.given for each in live.timeouts.values()), "it to be logged")
    await live.crash()
    meanwhile(loser)
    await live.start()
    return loser, move


@on_irc
async def test_a_rewind_after_a_crash_lifts_a_ban_that_the_list_shows_to_be_the_bots(live):
    loser, move = await loser_from_before_a_crash(live)
    await pardoned_by_rewind(live, loser, move)
    assert live.service.timeouts == live.service.pardons == [loser]


@on_twitch
async def test_a_rewind_after_a_crash_leaves_a_timeout_that_a_mod_gave_meanwhile(live):
    loser, move = await loser_from_before_a_crash(live, live.service.mod_times_out)
    await live.type(MOD, f"!rewind {move}")
    await live.hear(re.escape(wording("stakes.runs_out")))
    assert (live.service.is_barred(loser), live.service.pardons) == (True, [])


async def test_a_mods_own_timeout_removes_the_player_and_outlasts_a_rewind(live):
    await live.open("russian timeout=600", players=4)
    live.service.mod_times_out("bob")
    assert await until(lambda: live.out, "a removal") == {"bob": "banned"}
    await live.type(MOD, f"!rewind {live.match.records[-1].n}")
    await live.hear(re.escape(wording("rewind.kept_out")))
    assert live.out == {"bob": "banned"}
    await walks_out(live, "carol")
    assert (live.service.timeouts, live.service.pardons) == (["carol"], [])
    assert live.service.is_barred("bob")


async def test_a_bot_without_the_right_says_so_once_and_the_game_goes_on(unstarted):
    unstarted.service.withhold_the_right_to_time_out()
    await unstarted.start()
    await unstarted.open("russian chambers=2 timeout=600", players=3)
    await unstarted.play_to_the_end()
    await unstarted.bot.prints("(could not give a timeout.*){2}")
    await unstarted.bot.stop()
    await unstarted.service.bot_is_gone()
    assert " ".join(unstarted.service.public).count(wording("stakes.no_right")) == 1
    assert unstarted.service.timeouts == []


@on_irc
async def test_an_irc_ban_is_lifted_on_time_across_a_restart(live):
    await live.open("russian timeout=600", players=3)
    await walks_out(live, "bob")
    await until(lambda: all(each.given for each in live.timeouts.values()), "it to be logged")
    await live.crash()
    (bob,), ends = live.timeouts, time.time() + 2
    with closing(ChannelLog(live.folder)) as log:  # As if the bot had been down until then.
        log.restore()
        log.append([Entry((TimeoutGiven(bob, ends),), None)], time.time())
    await live.start()
    assert await until(lambda: live.service.pardons, "the ban to be lifted") == ["bob"]
    assert time.time() >= ends


@on_twitch
async def test_twitch_is_asked_for_the_configured_length_and_never_for_a_mod(unstarted):
    unstarted.configure(unstarted.service.config(), timeout=45)
    unstarted.service.twitch.give_badge("alice", "moderator")
    await unstarted.start()
    await unstarted.open("ban", players=4)
    await unstarted.type("alice", "!leave")
    await walks_out(unstarted, "bob")
    assert [(each.login, each.seconds) for each in unstarted.service.twitch.timeouts] == [
        ("bob", 45)
    ]
