"""The pages, as the commands that serve them announce them."""

import asyncio
import os
import re
import socket
import sys
from contextlib import asynccontextmanager

from tests.support.browser import PATIENCE
from tests.support.browser_watch import until


@asynccontextmanager
async def sixshot(folder, **environment):
    """Gives the process, and the addresses that it printed by the name of their page."""
    homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot"),
        cwd=folder,
        env=os.environ | homes | environment,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        links = {}
        async with asyncio.timeout(PATIENCE):
            while len(links) < 2:
                line = (await process.stdout.readuntil()).decode()
                if found := re.search(r"http://127\.0\.0\.1:\d+/(overlay|control)\S*", line):
                    links[found[1]] = found[0]
        yield process, links
    finally:
        process.terminate()
        await process.communicate()


async def test_run_prints_links_that_work_and_show_the_health_of_chat(tmp_path, http):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        (tmp_path / "sixshot.toml").write_text(
            'data = "data"\nweb.port = 0\n[irc]\nhost = "127.0.0.1"\ntls = false\n'
            f'port = {silent.getsockname()[1]}\nnick = "bot"\nchannels = ["#games"]'
        )
        async with sixshot(tmp_path) as (_, links):
            assert [(await http.get(link)).status for link in links.values()] == [200, 200]
            assert "key" not in links["overlay"]
            feed = await http.ws_connect(links["control"].replace("/control", "/feed"))
            assert (await until(feed, bool))[-1]["desk"]["offline"]


async def test_the_practice_game_serves_its_pages_and_opens_them_on_request(tmp_path, http):
    opener = tmp_path / "opener.py"
    opener.write_text("import sys; print('opened', sys.argv[1])")
    browser = f'"{sys.executable}" "{opener}" %s'
    async with sixshot(tmp_path, BROWSER=browser) as (process, links):
        feed = await http.ws_connect(links["control"].replace("/control", "/feed"))
        messages = await until(feed, lambda show: show["frame"] and show["frame"]["turn"])
        assert messages[-1]["desk"]["you"]["id"] == "player"
        process.stdin.write(b"/web\n")
        async with asyncio.timeout(PATIENCE):
            await process.stdout.readuntil(f"opened {links['control']}".encode())
