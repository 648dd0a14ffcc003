import time

from bot.games.events import Rewound
from tests.e2e.show import on_irc, on_twitch, wording
from tests.e2e.venues import MOD
from tests.support.twitch import until


async def timed_out(show, name):
    await until(lambda: name in show.venue.timeouts and show.venue.is_barred(name), "a timeout")


async def pardoned_by_rewind(show, name, move):
    await show.type(MOD, f"!rewind {move}")
    await until(lambda: not show.venue.is_barred(name), "the timeout to be lifted")


async def walks_out(show, name):
    """Timeouts are given and lifted in order, so once this one shows, no other is on its way."""
    await show.type(name, "!leave")
    await timed_out(show, name)


async def survive_a_roll(show):
    """The dice are real, so a 1 is rewound until something else comes up."""
    name = show.turn
    while (record := await show.type(name, "!roll")) and show.out:
        await timed_out(show, name)
        await pardoned_by_rewind(show, name, record.n)
    return record.n


async def test_a_one_rolled_off_a_wrong_die_is_retraced_and_nobody_is_timed_out(show):
    await show.open("ban referee=table timeout=600", players=5)
    _, _, third, fourth, fifth = map(show.name, show.match.alive)
    survivals = [await survive_a_roll(show), await survive_a_roll(show)]
    earlier = show.venue.timeouts

    wrong = await show.type(third, "!roll 1d1000000")
    played_off_it = await show.type(fourth, "!roll 1d1")

    retrace = show.match.records[played_off_it.n - 1 :]
    rewinds = [event for record in retrace for event in record.events if type(event) is Rewound]
    assert [(event.to, event.referee) for event in rewinds] == [(wrong.n, True)]
    assert (show.out, show.turn, show.match.standing.moves()) == ({}, third, survivals)
    await show.hear(rf"#{wrong.n}\b.*{third}.*d4\b.*@{third}.*!roll")
    await walks_out(show, fifth)
    assert show.venue.timeouts == [*earlier, fifth]


async def test_the_loser_is_timed_out_and_a_rewind_lifts_it_even_after_a_crash(show):
    await show.open("ban timeout=600", players=3)  # A steal can put two out with one move.
    loser, move = await show.play_until_someone_is_out()
    await timed_out(show, loser)
    await show.crash()
    await show.start()
    await pardoned_by_rewind(show, loser, move)
    assert show.venue.timeouts == show.venue.pardons == [loser]


async def test_a_mods_own_timeout_removes_the_player_and_outlasts_a_rewind(show):
    await show.open("russian timeout=600", players=4)
    show.venue.mod_times_out("bob")
    assert await until(lambda: show.out, "a removal") == {"bob": "banned"}
    await show.type(MOD, f"!rewind {show.match.records[-1].n}")
    assert show.out == {}
    await walks_out(show, "carol")
    assert (show.venue.timeouts, show.venue.pardons) == (["carol"], [])
    assert show.venue.is_barred("bob")


async def test_a_bot_without_the_right_says_so_once_and_the_game_goes_on(stage):
    stage.venue.withhold_the_right_to_time_out()
    await stage.start()
    await stage.open("russian chambers=2 timeout=600", players=3)
    await stage.play_to_the_end()
    await stage.bot.prints("(could not give a timeout.*){2}")
    await stage.bot.stop()
    await stage.venue.bot_is_gone()
    assert " ".join(stage.venue.public).count(wording("stakes.no_right")) == 1
    assert stage.venue.timeouts == []


@on_irc
async def test_an_irc_ban_is_lifted_on_time_across_a_restart(show):
    await show.open("russian timeout=2", players=3)
    began = time.time()
    await show.type("bob", "!leave")
    await until(lambda: show.venue.timeouts, "a ban")
    await show.crash()
    await show.start()
    assert await until(lambda: show.venue.pardons, "the ban to be lifted") == ["bob"]
    assert time.time() - began >= 2


@on_twitch
async def test_twitch_is_asked_for_the_configured_length_and_never_for_a_mod(stage):
    stage.configure(stage.venue.config(), timeout=45)
    stage.venue.twitch.give_badge("alice", "moderator")
    await stage.start()
    await stage.open("ban", players=4)
    await stage.type("alice", "!leave")
    await walks_out(stage, "bob")
    assert [(each.login, each.seconds) for each in stage.venue.twitch.timeouts] == [("bob", 45)]
