"""`sixshot app` with no chat: practice, a second start, Quit, and an edit to the config."""

import os
import re
import socket
import sys

import pytest
from playwright.async_api import expect

from tests.support.browser_app import CONTROL, Streamer, start_app
from tests.support.process import Sixshot

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_practice_and_its_address_outlast_quitting(tmp_path, page):
    opener = tmp_path / "opener.py"
    opener.write_text("import sys; print('opened', sys.argv[1])")
    sixshot = Sixshot(tmp_path, os.environ | {"BROWSER": f'"{sys.executable}" "{opener}" %s'})
    streamer = Streamer(page)
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        (tmp_path / "sixshot.toml").write_text(f"web.port = {other_program.getsockname()[1]}")
        async with start_app(sixshot) as first:
            control_room = (await first.prints(f"opened ({CONTROL})"))[1]
            await page.goto(control_room)
            await streamer.sees(
                f"OBS needs this one: {control_room.partition('/control')[0]}/overlay"
            )
            await streamer.control("UNO Roulette").dblclick()
            await streamer.sees("At the table: @Player, @Beep")
            await expect(page.get_by_role("alert")).to_be_hidden()

            await streamer.control("Quit").dblclick()
            async with start_app(sixshot) as second:
                assert await second.ends() == 0
                await second.prints(re.escape(f"opened {control_room}"))
            await page.reload()
            await streamer.press("Quit")
            await streamer.press("Sure?")
            await streamer.sees("Sixshot has quit")
            assert await first.ends() == 0

        async with start_app(sixshot, "--no-browser") as again:
            assert (await again.prints(CONTROL))[0] == control_room
            await expect(page.locator(".past")).to_contain_text("1. UNO Roulette")
            assert "opened" not in again.output

            config = tmp_path / "sixshot.toml"
            config.write_text('theme = "confetti"')
            await expect(page.locator("html")).to_have_attribute("data-art", "confetti")
            config.write_text('theme = "confetti"\ntable.dealy = 5')
            await page.locator(".banner", has_text="table.dealy").get_by_role("link").click()
            await expect(page).to_have_title(re.compile("Settings"))
