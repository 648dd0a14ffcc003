"""No page, route or export holds a banned person's name or id."""

import json
from math import inf

import pytest

from bot.chat.parser import ParsedCommand
from bot.platforms.protocol import Moderated, Person
from tests.support.browser import served_bot
from tests.support.browser_watch import until

RUDE = Person("8675309", "rude_login", "RudeName")


async def everything_served(http, live):
    await live.say("host: !rr")  # Whatever was queued before it has been dealt with.
    socket = await http.ws_connect(f"{live.origin}/feed?key={live.key}")
    pages = [json.dumps(await until(socket, lambda show: show.get("leaders") is not None))]
    for route in ("games", "games/1/moves", "games/1/export", "games/2/moves", "games/2/step?n=9"):
        response = await http.get(f"{live.origin}/api/{route}", params={"key": live.key})
        assert response.status == 200
        pages.append(await response.text())
    await socket.close()
    return "".join(pages).lower()


@pytest.mark.parametrize("game", ["russian", "ban doomed=rude_login", "uno"])
@pytest.mark.parametrize("wins", [True, False])
async def test_a_ban_after_the_game_hides_them_until_an_unban(tmp_path, http, game, wins):
    async def rude(verb, rest=""):
        assert await live.channel.request(ParsedCommand(verb, rest), person=RUDE) == ""

    async with served_bot(tmp_path) as live:
        for _ in range(2):
            await live.say(f'host: !rr open {game} prize="tea with RudeName"', "Ann: !join")
            await rude("join")
            await live.say("fan: !back rude", "host: !rr start")
            await (live.say("Ann: !leave") if wins else rude("leave"))
        live.channel.submit(Moderated(RUDE.id, inf))
        served = await everything_served(http, live)
        assert [name for name in (RUDE.id, "rude_login", "rudename") if name in served] == []
        live.channel.submit(Moderated(RUDE.id, 0))
        assert "rudename" in await everything_served(http, live)
