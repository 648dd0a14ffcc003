import asyncio
import math
import os

import pytest

from bot.platforms.description import CheckOptions
from bot.platforms.protocol import Connected, Done
from bot.platforms.twitch.setup.checkup import checkup
from tests.twitch.accounts import as_streamer, as_viewer, in_two_channels


@pytest.fixture
def problems(twitch, tmp_path):
    async def problems(data=tmp_path, running=False, test_line="", **settings):
        options = CheckOptions(data=data, running=running, test_line=test_line)
        findings = await checkup(twitch.settings(**settings), options)
        found = [finding for finding in findings if finding.level != "ok"]
        assert findings
        assert all(finding.remedy for finding in found)
        assert twitch.oauth.codes == []
        return [f"{finding.level}: {finding.what}. {finding.remedy}" for finding in found]

    return problems


async def test_a_bot_that_is_a_mod_is_in_good_health(problems):
    assert await problems() == []


@as_streamer
async def test_so_is_the_streamers_own_account(problems):
    assert await problems() == []


async def test_no_login_or_a_lapsed_one_sends_the_streamer_to_setup(twitch, problems, tmp_path):
    twitch.oauth.revoke_tokens()
    for data in (tmp_path, tmp_path / "empty"):
        [problem] = await problems(data)
        assert problem.startswith("failed: Not logged in")
        assert "sixshot setup" in problem


async def test_an_outage_is_not_blamed_on_the_login(twitch, problems):
    twitch.fail("GET oauth2/validate", 500)
    [problem] = await problems()
    assert "internet connection" in problem


async def test_a_missing_scope_matters_only_if_it_is_wanted(twitch, problems, tmp_path):
    twitch.oauth.withheld = {"user:manage:whispers", "user:write:chat"}
    twitch.save_login(tmp_path)
    chat, whispers = await problems()
    assert chat.startswith("failed: The bot has no permission to read and write chat")
    assert whispers.startswith("warning: The bot has no permission to send whispers")
    assert await problems(whispers=False) == [chat]


@as_viewer
async def test_each_channel_is_checked_for_spelling_role_and_modes(twitch, problems):
    twitch.slow_mode(30)
    twitch.channels["streamer"].modes["emote_mode"] = True
    found = await problems(channels=["stremer", "streamer"])
    remedies = ["spelling", "/mod sixbot", "/emoteonlyoff", "/slowoff"]
    assert all(remedy in problem for remedy, problem in zip(remedies, found, strict=True))


async def test_what_twitch_will_not_say_is_only_a_warning(twitch, problems):
    for route in ("GET moderation/channels", "GET chat/settings"):
        twitch.fail(route, 404, times=math.inf)
    assert [problem.partition(":")[0] for problem in await problems()] == ["warning", "warning"]


async def test_the_doctor_and_a_running_bot_never_use_one_refresh_token_twice(
    twitch, bot, problems
):
    twitch.oauth.expire_tokens()
    assert await asyncio.gather(problems(running=True), bot.room.say("Hello")) == [[], Done()]
    for _ in range(2):
        assert await problems(running=True) == []
        twitch.oauth.expire_tokens()
        assert await bot.room.say("Hello again") == Done()
    assert (bot.health(), twitch.violations) == ([Connected], [])


async def test_a_confidential_application_fails_every_time_and_keeps_its_token(twitch, problems):
    twitch.oauth.confidential = True
    for _ in range(2):
        [problem] = await problems()
        assert problem.startswith("failed: This Twitch application is Confidential")
        assert "must be Public" in problem


async def test_a_refresh_whose_answer_was_lost_is_not_repeated_by_a_later_run(twitch, problems):
    twitch.fail("POST oauth2/token", "cut", after=True)
    for _ in range(2):
        [problem] = await problems()
        assert problem.startswith("warning: The login works for now, but could not be renewed")
    twitch.oauth.expire_tokens()
    [problem] = await problems(running=True)
    assert "sixshot setup" in problem
    assert twitch.requests["POST oauth2/token"] == 1


@in_two_channels
async def test_a_test_line_is_said_in_each_channel_only_if_asked_for(twitch, problems):
    twitch.give_badge("sixbot", "moderator", "friend")
    assert (await problems(), twitch.said) == ([], [])
    assert await problems(test_line="Testing") == []
    assert [line[:2] for line in twitch.said] == [("streamer", "Testing"), ("friend", "Testing")]


@pytest.mark.parametrize(
    ("code", "level", "remedy"),
    [
        ("msg_requires_verified_phone_number", "failed", "Verify a phone number"),
        ("followers_only_mode", "failed", "/mod sixbot, or turn that chat mode off"),
        ("msg_subsonly", "failed", "/mod sixbot, or turn that chat mode off"),
        ("user_timed_out", "failed", "/unban sixbot"),
        ("user_warned", "failed", "acknowledge the warning"),
        ("never_seen_before", "failed", "Verify a phone number"),
        (None, "failed", "Verify a phone number"),
        ("msg_duplicate", "warning", "Try again"),
    ],
)
async def test_a_dropped_test_line_gets_its_reason_and_a_remedy(
    twitch, problems, code, level, remedy
):
    twitch.helix.drops.append(code)
    [problem] = await problems(test_line="Testing")
    assert problem.startswith(f"{level}: The bot could not say the test line in streamer")
    assert (code or "no reason") in problem
    assert remedy in problem


async def test_a_test_line_shows_that_the_bot_is_banned(twitch, problems):
    twitch.ban("sixbot")
    [problem] = await problems(test_line="Testing")
    assert problem.endswith("have a mod type /unban sixbot")


async def test_a_refresh_that_could_not_be_saved_is_not_made(twitch, problems, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    twitch.oauth.expire_tokens()
    [problem] = await problems()
    assert "No space left" in problem
    assert twitch.requests["POST oauth2/token"] == 0
