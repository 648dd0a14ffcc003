"""In a browser: Settings' Data section, a config with a mistake, and set-up's credentials."""

import ssl

import pytest
import trustme
from playwright.async_api import expect

from bot.config.loading import load_config
from tests.support.browser_app import CONTROL, Streamer
from tests.support.control_room import DESKTOP, PHONE, button, check_screen, confirm
from tests.support.irc import LOOPBACK
from tests.support.irc_script import scripted
from tests.support.mods import shared_bot
from tests.support.process import Sixshot
from tests.support.twitch import StandIn, until

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def check_both_sizes(page):
    for size in (DESKTOP, PHONE):
        await page.set_viewport_size(size)
        await check_screen(page)


async def test_stats_a_repair_forgetting_and_a_new_key(tmp_path, page):
    streamer = Streamer(page)
    async with shared_bot(tmp_path) as live:
        for _ in range(2):
            await live.begin("russian", ("Zebedee_the_very_long_name", "ねこ", "Bob"))
            await live.play_until()
        log = live.channel.folder.game(1)
        log.write_bytes(log.read_bytes()[:-9])
        await page.goto(f"{live.origin}/control/settings?key={live.key}")

        async with page.expect_download() as saving:
            await streamer.press("Download")
        assert "ねこ" in (await (await saving.value).path()).read_text("utf-16")

        await streamer.press("Check")
        await streamer.sees("Checked 2 games. 1 record has a fault")
        await streamer.fill("Their name in chat", "zebedee_the_very_long_name")
        await streamer.press("Find")
        await streamer.press("Forget Zebedee_the_very_long_name")
        await streamer.sees("Forget Zebedee_the_very_long_name for good?")
        await check_both_sizes(page)
        await page.keyboard.press("Escape")
        await confirm(page, "Repair")
        await streamer.sees("The whole file as it was is in")
        await confirm(page, "Forget Zebedee_the_very_long_name")
        await streamer.sees("Zebedee_the_very_long_name is forgotten")
        assert b"Zebedee" not in log.read_bytes()

        await confirm(page, "New key")
        address = await page.get_by_label("The control room's new address").input_value()
        assert live.key not in address + page.url
        await streamer.press("Back to the control room")
        await expect(page).to_have_url(address)
        await expect(page.locator(".past")).to_contain_text("2. Russian Roulette")


async def test_app_opens_on_a_config_with_a_mistake_and_offers_a_way_forward(tmp_path, page):
    streamer, config = Streamer(page), tmp_path / "sixshot.toml"
    async with StandIn() as twitch:
        written = f'data = "games"\nweb.port = 0\n{twitch.config(login=False)}'
        written += '[table]\ndealy = 5\nquiet = "hush\ndice = false\n'
        config.write_text(written)
        async with Sixshot(tmp_path, twitch.environment()).start("app", "--no-browser") as app:
            await page.goto((await app.prints(CONTROL))[0])
            assert (tmp_path / "games" / "web.key").exists()
            await expect(page.locator(".banner")).to_contain_text("not in your chat")
            await expect(page.get_by_role("link", name="Go live")).to_have_count(0)
            await page.locator(".banner", has_text="line 8").get_by_role("link").click()
            await streamer.sees("Sixshot stays out of chat")
            await expect(page.locator(".rescue li")).to_have_text(["quiet (line 8)", "table.dealy"])
            await check_both_sizes(page)
            assert "hush" not in await page.content()
            assert (config.read_text(), twitch.anonymous.readers("streamer")) == (written, [])

            await confirm(page, "Go on without them")
            await expect(page.get_by_label("Plain dice between games")).not_to_be_checked()
            await twitch.listening_anonymously()
            await expect(page.locator(".banner, .rescue")).to_have_count(0)
            assert config.with_name("sixshot.toml.backup-1").read_text() == written


async def test_a_certificate_a_password_and_a_login_are_changed_in_set_up(
    tmp_path, page, monkeypatch
):
    streamer = Streamer(page)
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(LOOPBACK).configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "server.crt")
    async with StandIn() as twitch, scripted(tls=tls) as server:
        twitch.redirect(monkeypatch)
        twitch.save_login(tmp_path / "data")
        irc = f'[irc]\nhost = "{LOOPBACK}"\nport = {server.port}\nchannels = ["games"]\n'
        irc += 'lines_per_second = 0\nserver_password = "hush"\n'
        async with shared_bot(tmp_path, twitch.config() + irc) as live:
            await page.goto(f"{live.origin}/control/setup?key={live.key}")
            await streamer.press("Log out")
            await streamer.sees("Games go on with no login")
            await check_both_sizes(page)
            await streamer.press("Sure?")
            await until(lambda: twitch.oauth.revoked)

            await button(page.locator(".chat", has_text="#games"), "Change").click()
            await page.get_by_text("A certificate to trust", exact=True).click()
            await page.locator("[type=file]").set_input_files(tmp_path / "server.crt")
            await streamer.sees("A certificate is chosen")
            await page.get_by_text("Passwords, if").click()
            await streamer.tick("Remove the saved password")
            await check_both_sizes(page)
            await streamer.press("Go live")
            await streamer.sees("Sixshot is live in streamer, #games")
            saved = load_config(live.config.path).platforms["irc"]
            assert (saved.server_password, saved.ca_file.endswith(".pem")) == ("", True)
