"""A whole show from the control room, with axe-core run on each screen along the way."""

import pytest
from playwright.async_api import expect

from tests.support.browser_watch import until
from tests.support.control_room import DESKTOP, PHONE, button, check_screen, confirm, row_of
from tests.support.mods import shared_bot

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

LONG = "MrWoodworkingWizard_MMWOW"
NAMES = [LONG, "ながいなまえのプレイヤーさんです", "Ann", "Troll"]


async def test_a_mod_on_a_phone_runs_a_night_and_sees_nothing_of_the_streamer_s(tmp_path, page):
    async def turn_to(tab):
        await button(page.locator(".tabs"), tab).click()

    await page.set_viewport_size(PHONE)
    async with shared_bot(tmp_path) as live:
        await page.goto(f"{live.public}/control?key={live.invites.make('Mona')}")
        await turn_to("Night")
        await button(page, "Start a night").click()
        auto = page.locator(".auto")
        await auto.get_by_label("Russian Roulette").uncheck()
        await auto.get_by_label("UNO Roulette").check()
        await auto.get_by_text("House rules").click()
        await auto.get_by_label("Prize").fill('a "big" hug')
        await check_screen(page)
        await button(page, "Start auto play").click()
        await button(page, "Start now").wait_for()
        assert (live.match.game.name, live.match.rules.prize) == ("uno", "a 'big' hug")

        await live.join(NAMES)
        await button(page, "Stop auto play").click()
        await turn_to("Players")
        await confirm(row_of(page, "Troll"), "Block")
        await page.get_by_role("searchbox").fill("@Guest")
        await confirm(row_of(page, "Guest"), "Seat")
        await expect(page.locator(".promised")).to_contain_text("Guest")
        assert "Troll" not in await page.content()
        await page.get_by_text("Blocked: 1").click()
        await check_screen(page)
        await confirm(page.locator(".blocked"), "Unblock")
        await expect(page.locator(".blocked")).to_have_count(0)

        await button(page, "Start now").click()
        await button(page, "Move for them").click()
        await turn_to("Game")
        await page.locator(".move", has_text="moves things on").click()
        overlay = await live.http.ws_connect(f"{live.origin}/feed")
        await expect(page.locator(".health")).to_contain_text("Overlays: 1")
        await button(page, "Replay from here").click()
        await until(overlay, lambda show: show.get("replay"))
        await button(page, "Rewind to here").click()
        await expect(page.locator(".preview li")).to_have_count(1)
        await check_screen(page)
        await button(page, "Resume").click()
        await live.play_until()
        assert live.match.people["sixshot:invite:mona"].name == "Mona"

        await turn_to("Night")
        winner = live.match.people[live.match.board.winner].name
        await expect(page.locator(".points tbody tr").first).to_have_text(f"1{winner}110")
        await confirm(page.locator(".night"), "End the night")
        await expect(page.locator(".champion")).to_have_text(f"Champion: {winner}")
        await turn_to("More")
        await expect(page.locator(".room h2:visible")).to_have_text(["Past games"])
        await expect(page.locator(".room a, .menu button, input[readonly]")).to_have_count(0)
        await check_screen(page)


async def test_the_streamer_s_screens_pass_axe_core(tmp_path, page):
    await page.set_viewport_size(DESKTOP)
    async with shared_bot(tmp_path) as live:
        await page.goto(f"{live.links.control}&channel=practice")
        await expect(button(page, "UNO Roulette")).to_be_visible()
        await check_screen(page)
        await button(page, "UNO Roulette").click()
        await expect(page.locator(".your-hand")).to_be_visible()
        await check_screen(page)

        await live.begin("ban referee=table", NAMES)
        await live.move("!roll 1d100")
        await live.say("host: !rewind")
        await page.goto(live.links.control)
        await button(page, "Stop").click()
        await expect(button(page, "Undo")).to_be_visible()
        await check_screen(page)


async def test_sign_ups_that_outgrow_the_table_become_a_party(tmp_path, page):
    crowd = [f"Viewer{n}" for n in range(30)]
    await page.set_viewport_size(PHONE)
    async with shared_bot(tmp_path) as live:
        await page.goto(live.links.control)
        await live.say('Host: !rr open uno timeout=5 prize="a hug"')
        await live.join(crowd[:8])
        await expect(page.locator(".status")).to_contain_text("8 signed up")
        await expect(page.locator(".more-seats")).to_have_count(0)
        await live.join(crowd[8:])
        await button(page, "Make it a party").wait_for()
        await check_screen(page)
        await button(page, "Make it a party").dblclick()
        await expect(page.locator(".status")).to_contain_text("Russian Roulette · 30 signed up")
        rules = live.match.rules
        assert (rules.crowd, rules.seats, rules.timeout, rules.prize) == (
            "party",
            1000,
            5,
            "a hug",
        )

        await button(page, "Start now").click()
        await button(page, "Close the volley").wait_for()
        await live.say("Viewer0: !pass 1", "Viewer1: !pull 1", "Viewer2: !pull 1")
        await expect(page.locator(".status")).to_contain_text(
            "Volley 1: pull 2 · double 0 · pass 1"
        )
        await check_screen(page)
        await button(page, "Close the volley").click()
        await expect(page.locator(".status")).not_to_contain_text("Volley 1")

        await confirm(page, "Stop")
        await page.locator(".opening").get_by_label("Party", exact=True).check()
        await button(page, "Open sign-ups").click()
        await button(page, "Start now").wait_for()
        assert (live.match.rules.crowd, live.match.rules.prize) == ("party", "")
