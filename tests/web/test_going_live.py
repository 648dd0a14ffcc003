"""From no config to a finished game, in a browser, by each connection method."""

import re

import aiohttp
import pytest
from playwright.async_api import expect

from bot.config.loading import load_config
from bot.setup.checks import TEST_LINE
from tests.e2e import services
from tests.support.browser_app import Streamer, first_start
from tests.support.irc import LOOPBACK, ngircd
from tests.support.twitch import CLIENT_ID, until

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_twitch_with_no_login_takes_one_field_and_five_clicks(tmp_path, page):
    streamer = Streamer(page)
    async with first_start(services.twitch, tmp_path) as (show, control_room):
        await streamer.go_to_set_up(control_room)
        await expect(page.get_by_label("Your channel's name")).to_be_focused()
        await streamer.fill("Your channel's name", "https://www.twitch.tv/Streamer")
        await streamer.press("Go live")
        await streamer.sees("Sixshot is live in streamer")
        await streamer.sees("Waiting for OBS")
        await streamer.press("Copy")
        address = await page.get_by_label("Overlay for OBS").input_value()
        async with aiohttp.ClientSession() as obs:
            assert (await obs.get(address)).status == 200
            feed = await obs.ws_connect(address.replace("/overlay", "/feed"))
            await streamer.sees("OBS is connected")
            await streamer.host_a_game(show)
            await feed.close()

        # The last click, Start now, only cuts sign-ups short.
        assert (streamer.fields, streamer.clicks - 1) == (1, 5)
        config = load_config(show.config)
        assert (config.platforms["twitch"].login, config.data) == (False, tmp_path / "data")
        assert not show.service.twitch.requests
        await streamer.sees("Open the overlay in OBS")

        await streamer.press("Set-up")
        await page.get_by_label("Layout").select_option("top-right")
        await until(lambda: load_config(show.config).settings.overlay.corner == "top-right")


async def test_twitch_with_a_login_which_lapses_and_is_renewed_from_the_page(tmp_path, page):
    streamer = Streamer(page)
    async with first_start(services.twitch, tmp_path) as (show, control_room):
        twitch = show.service.twitch
        twitch.oauth.approves = False
        await streamer.go_to_set_up(control_room)
        await streamer.fill("Your channel's name", "my channel")
        await streamer.tick("Twitch, with a login")
        await streamer.fill("Client ID", CLIENT_ID)
        await streamer.tick("Confetti")
        await streamer.fill("Stream delay, in seconds", 7)
        await streamer.fill("Stakes: seconds of timeout for a loser", 60)
        await streamer.tick("StreamElements")
        await streamer.tick("say a test line")
        await streamer.press("Go live")
        await streamer.sees("A Twitch name has only letters")
        await streamer.fill("Your channel's name", "streamer")
        await streamer.control("Go live").dblclick()
        await streamer.sees("CODE0000")
        await page.reload()
        await streamer.sees("CODE0000")
        twitch.oauth.approves = True
        await streamer.sees("The bot speaks as sixbot")
        await streamer.sees("Sixshot is live in streamer")
        await streamer.host_a_game(show, join="!imin")
        settings = load_config(show.config).settings
        assert (settings.theme.base, settings.delay, show.match.rules.timeout) == (
            "confetti",
            7,
            60,
        )
        assert (twitch.oauth.codes, twitch.lines()[0]) == (["CODE0000"], TEST_LINE)

        twitch.oauth.approves = False
        twitch.oauth.revoke_tokens()
        twitch.eventsub.cut()
        await streamer.press("Mend it")
        await streamer.press("Log in again")
        await expect(page.locator(".code")).to_contain_text("CODE")
        twitch.oauth.approves = re.search(r"CODE\d+", await page.locator(".code").inner_text())[0]
        await streamer.sees("Sixshot is live in streamer")
        await show.type(services.MOD, "!rr open")


async def test_irc_after_a_server_that_turns_the_bot_away(tmp_path, page):
    streamer = Streamer(page)
    async with first_start(services.irc, tmp_path) as (show, control_room):
        await streamer.go_to_set_up(control_room)
        await streamer.tick("A channel on any network")
        await streamer.fill("Server", LOOPBACK)
        await streamer.fill("Channel", "Games")
        await streamer.fill("The bot's nick", services.BOT)
        await streamer.tick("Encrypt the connection", False)
        with ngircd(password="hunter2") as locked:
            await streamer.fill("Port", locked)
            await streamer.press("Go live")
            await expect(page.locator(".findings .failed")).to_contain_text("password")
            assert not show.config.exists()
            await streamer.press("Go live anyway")
            await show.bot.prints("Carrying on without that platform")
        await expect(page.locator(".chat .ill")).to_contain_text("password")

        await streamer.press("Change")
        await streamer.fill("Port", show.service.port)
        await streamer.press("Go live")
        await streamer.sees("Sixshot is live in #games")
        await expect(page.locator(".findings .warning").last).to_contain_text("no operator")
        await streamer.host_a_game(show)
        await until(lambda: show.service.public, "the bot to speak")
