"""The pages, as the installed command serves and announces them."""

import os
import re
import socket
import sys

from tests.support.browser_watch import until
from tests.support.process import Sixshot

OVERLAY = r"http://127\.0\.0\.1:\d+/overlay"
CONTROL = r"http://127\.0\.0\.1:\d+/control\?key=(\S+)"


async def test_run_prints_links_that_work_and_show_the_health_of_chat(tmp_path, http):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        (tmp_path / "sixshot.toml").write_text(
            'data = "data"\nweb.port = 0\n[irc]\nhost = "127.0.0.1"\ntls = false\n'
            f'port = {silent.getsockname()[1]}\nnick = "bot"\nchannels = ["#games"]'
        )
        async with Sixshot(tmp_path).start("run") as bot:
            overlay, control = await bot.prints(OVERLAY), await bot.prints(CONTROL)
            for link in (overlay[0], control[0]):
                script = re.search(r'src="(.+?)"', await (await http.get(link)).text())[1]
                response = await http.get(overlay[0].replace("/overlay", script))
                assert (response.status, response.content_type) == (200, "text/javascript")
            feed = await http.ws_connect(control[0].replace("/control", "/feed"))
            assert (await until(feed, bool))[-1]["state"]["offline"]
            assert bot.output.count(control[1]) == 1


async def test_the_practice_game_serves_its_pages_and_opens_them_on_request(tmp_path, http):
    opener = tmp_path / "opener.py"
    opener.write_text("import sys; print('opened', sys.argv[1])")
    sixshot = Sixshot(tmp_path, os.environ | {"BROWSER": f'"{sys.executable}" "{opener}" %s'})
    keyboard, keys = os.pipe()
    async with sixshot.start(stdin=keyboard) as game:
        control = (await game.prints(CONTROL))[0]
        feed = await http.ws_connect(control.replace("/control", "/feed"))
        messages = await until(feed, lambda show: show["frame"] and show["frame"]["turn"])
        assert messages[-1]["state"]["you"]["id"] == "player"
        os.write(keys, b"/web\n")
        await game.prints(re.escape(f"opened {control}"))
    os.close(keyboard)
    os.close(keys)
