import asyncio
import itertools

import pytest

from bot.platforms.protocol import Done, Refused, Retry
from tests.support.twitch import until
from tests.twitch.accounts import as_streamer, as_viewer
from tests.twitch.conftest import BRISK

SAY = "POST chat/messages"
MUCH_LATER = itertools.count(step=1000)


def gap_after_a_line(bot):
    """How long the budget would hold a second line, long after all else is forgotten."""
    budget, now = bot.platform.budget, next(MUCH_LATER)
    budget.spend("streamer", now, private=False)
    return round(budget.wait("streamer", now, private=False, urgent=True))


async def test_500_characters_fit_and_spaces_count(twitch, bot):
    assert await bot.room.say("é" * 500) == Done()
    padded = "a" + " " * 500 + "b"
    assert not bot.room.fits(padded)
    assert isinstance(await bot.room.say(padded), Refused)
    assert twitch.lines() == ["é" * 500]


@pytest.mark.parametrize("how", [429, 500, 502, 503, "cut"])
async def test_a_passing_fault_is_one_request_and_a_retry(twitch, bot, how):
    twitch.fail(SAY, how)
    assert isinstance(await bot.room.say("Hello"), Retry)
    assert twitch.requests[SAY] == 1
    assert await bot.room.say("Hello") == Done()


@pytest.mark.parametrize("how", ["empty", "misspelt", "nonsense", "text"])
async def test_any_2xx_is_done(twitch, bot, how):
    routes = [SAY, "POST whispers", "POST moderation/bans", "DELETE moderation/bans"]
    for route in routes:
        twitch.fail(route, how)
    alice = bot.person("alice")
    assert await bot.room.say("Hello") == Done()
    assert await bot.room.tell(alice, "red 5") == Done()
    assert await bot.room.time_out(alice.id, 30, "Out") == Done()
    assert await bot.room.lift(alice.id) == Done()
    assert [twitch.requests[route] for route in routes] == [1] * 4


async def test_an_answer_that_never_comes_is_a_retry_and_the_websocket_stays(twitch, bot, skip):
    connections = twitch.eventsub.connections
    twitch.fail(SAY, "stall")
    saying = asyncio.create_task(bot.room.say("Hello"))
    await until(lambda: twitch.requests[SAY])
    skip(BRISK.request + 2)
    assert await saying == Retry("Twitch did not answer in time")
    await bot.catch_up()
    assert twitch.eventsub.connections == connections


async def test_a_line_seen_in_chat_is_done_though_its_answer_is_lost(twitch, bot):
    trouble = twitch.fail(SAY, "stall", after=True)
    saying = asyncio.create_task(bot.room.say("Hello"))
    await twitch.next_line("Hello")
    await bot.catch_up()
    trouble.end(500)
    assert await saying == Done()


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("msg_ratelimit", Retry),
        ("msg_slowmode", Retry),
        ("msg_duplicate", Retry),
        ("msg_rejected", Refused),
        ("automod_held", Refused),
        ("never_seen_before", Refused),
        (None, Refused),
    ],
)
async def test_a_dropped_line_is_retried_only_if_time_will_help(twitch, bot, code, outcome):
    twitch.helix.drops.append(code)
    result = await bot.room.say("Hello")
    assert type(result) is outcome
    assert (code or "no reason") in result.why


async def test_a_banned_bot_is_refused_in_twitchs_words(twitch, bot):
    twitch.ban("sixbot")
    outcome = await bot.room.say("Hello")
    assert isinstance(outcome, Refused)
    assert "not permitted" in outcome.why


@as_streamer
async def test_the_streamer_has_the_higher_limit_from_the_start(bot):
    assert gap_after_a_line(bot) == 0


async def test_no_role_is_assumed_until_twitch_confirms_one(start):
    bot = start()
    assert gap_after_a_line(bot) == 1
    await bot.ready()
    assert gap_after_a_line(bot) == 0


@as_viewer
async def test_the_limit_follows_the_badges_on_the_bots_own_lines(twitch, bot):
    twitch.limits = False
    for badge, gap in [("moderator", 0), (None, 1), ("vip", 0)]:
        twitch.give_badge("sixbot", badge)
        await bot.room.say("Hello")
        await bot.catch_up()
        assert gap_after_a_line(bot) == gap


async def test_losing_the_sword_lowers_the_limit_before_the_next_line(twitch, bot):
    twitch.give_badge("sixbot", None)
    await bot.catch_up()
    assert gap_after_a_line(bot) == 1


@as_viewer
async def test_slow_mode_is_learned_at_the_start_and_followed(twitch, start):
    twitch.slow_mode(30)
    bot = start()
    await bot.ready()
    assert gap_after_a_line(bot) == 30
    twitch.slow_mode(0)
    await bot.catch_up()
    assert gap_after_a_line(bot) == 1


@as_viewer
async def test_the_stand_in_catches_a_bot_that_ignores_the_budget(twitch, bot):
    twitch.channels["streamer"].slow = 120
    assert await bot.room.say("One") == Done()
    assert isinstance(await bot.room.say("Two"), Retry)
    assert twitch.violations.pop().endswith(": Two")


async def test_a_whisper_reaches_one_player_and_no_log(twitch, bot, caplog):
    assert await bot.room.tell(bot.person("alice"), "red 5") == Done()
    assert [whisper[:2] for whisper in twitch.whispers] == [("alice", "red 5")]
    assert "red 5" not in caplog.text


async def test_a_whisper_that_cannot_go_is_refused_with_the_cause(twitch, bot):
    twitch.closed_inboxes.add("alice")
    twitch.fail("POST whispers", 401, message="The sender does not have a verified phone number")
    for login, cause in [("bob", "verified phone"), ("alice", "settings"), ("sixbot", "itself")]:
        outcome = await bot.room.tell(bot.person(login), "red 5")
        assert isinstance(outcome, Refused)
        assert cause in outcome.why


async def test_the_41st_recipient_is_refused_but_the_first_40_are_still_reached(twitch, bot):
    twitch.limits = False
    outcomes = [await bot.room.tell(bot.person(f"p{n}"), "hand") for n in [*range(41), 0]]
    assert outcomes[:40] + outcomes[41:] == [Done()] * 41
    assert outcomes[40] == Refused("Twitch lets an account whisper to only 40 people a day")


async def test_a_quota_spent_by_an_earlier_run_is_not_retried_for_ever(twitch, bot):
    twitch.helix.whispered_today.update(range(40))
    outcomes = [type(await bot.room.tell(bot.person("alice"), "hand")) for _ in range(2)]
    assert outcomes == [Retry, Refused]


async def test_chat_works_with_fewer_scopes_than_were_asked_for(twitch, start, tmp_path):
    twitch.oauth.withheld = {"user:manage:whispers", "user:read:moderated_channels"}
    twitch.save_login(tmp_path)
    bot = start()
    await until(bot.health)
    assert "permission to send whispers" in (await bot.room.tell(bot.person("al"), "hand")).why
    assert await bot.room.say("Hello") == Done()
