import socket
import stat
import sys

import aiohttp
import msgspec
import pytest

from bot.config.web import WebSettings
from bot.runtime.addresses import KEY_FILE, overlay_address
from bot.web.connections import MOST_OVERLAYS
from tests.support.browser import served_bot
from tests.support.browser_watch import until

OPEN = {"do": "open", "game": "russian"}
KEYED = [
    ("GET", "/control"),
    ("POST", "/api/actions"),
    ("GET", "/api/games"),
    ("GET", "/api/games/1/moves"),
    ("GET", "/api/games/1/export"),
    ("POST", "/api/games/1/replay"),
    ("DELETE", "/api/replay"),
]


@pytest.mark.parametrize("query", ["", "?key=", "?key=wrong", "?key=é"])
async def test_the_control_room_and_its_api_are_refused_without_the_key(tmp_path, http, query):
    async with served_bot(tmp_path) as live:
        for method, path in KEYED:
            response = await http.request(method, live.origin + path + query, json=OPEN)
            assert response.status == 403
            assert "link" in await response.text()
            assert live.key not in await response.text()
        assert live.match is None


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "elsewhere.example"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
    ],
)
async def test_another_origin_or_host_is_refused_even_with_the_key(tmp_path, http, headers):
    async with served_bot(tmp_path) as live:
        actions = f"{live.origin}/api/actions?key={live.key}"
        assert (await http.post(actions, json=OPEN, headers=headers)).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await http.ws_connect(f"{live.origin}/feed", headers=headers)
        assert live.match is None
        assert (await http.post(actions, json=OPEN, headers={"Origin": live.origin})).status == 200


@pytest.mark.parametrize(
    ("action", "status", "hint"),
    [
        ({"do": "dance"}, 400, "dance"),
        ({"do": "rewind", "to": 3}, 400, "mark"),
        ({"do": "open", "game": "chess"}, 409, "russian"),
        ({"do": "open", "game": "uno", "rules": {"hand": 99}}, 409, "hand=1-10"),
        ({"do": "play", "verb": "join"}, 409, ""),
    ],
)
async def test_a_bad_action_is_refused_with_its_cause(tmp_path, http, action, status, hint):
    async with served_bot(tmp_path) as live:
        response = await http.post(f"{live.origin}/api/actions?key={live.key}", json=action)
        assert response.status == status
        assert hint in (await response.json())["problem"]


async def test_pages_come_with_a_strict_policy_and_without_the_key(tmp_path, http):
    async with served_bot(tmp_path) as live:
        for address in (live.links.overlay, live.links.control, live.origin):
            response = await http.get(address)
            policy = response.headers["Content-Security-Policy"]
            assert response.status == 200
            assert "default-src 'none'" in policy
            assert "script-src 'self';" in policy
            assert ("unsafe" in policy) == (address == live.links.overlay)  # For its styles.
            assert live.key not in await response.text()
        assert (await http.get(f"{live.origin}/static/page.html")).status == 404


async def test_key_and_addresses_survive_a_restart(tmp_path):
    async with served_bot(tmp_path) as first:
        pass
    assert overlay_address(WebSettings(port=0), tmp_path) == first.links.overlay
    async with served_bot(tmp_path) as second:
        assert second.links == first.links
    assert first.origin.startswith("http://127.0.0.1:")
    if sys.platform != "win32":
        assert stat.S_IMODE((tmp_path / KEY_FILE).stat().st_mode) == 0o600


async def test_a_port_in_use_is_reported_and_the_games_go_on(tmp_path, caplog):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        async with served_bot(tmp_path, web=WebSettings(port=port)) as live:
            await live.begin("russian")
            assert live.links is None
            assert live.match.phase == "playing"
    assert f"port {port} is in use" in caplog.text
    assert "[web]" in caplog.text


def test_a_host_that_is_no_address_is_refused_with_a_remedy():
    with pytest.raises(msgspec.ValidationError, match=r"host must be .* Remove it"):
        msgspec.convert({"host": "my pc"}, WebSettings)


async def test_too_many_overlays_are_turned_away_but_the_control_room_is_not(tmp_path, http):
    async with served_bot(tmp_path) as live:
        feed = f"{live.origin}/feed"
        sockets = [await http.ws_connect(feed) for _ in range(MOST_OVERLAYS + 1)]
        assert "Too many" in (await sockets[-1].receive_json())["problem"]
        control = await http.ws_connect(f"{feed}?key={live.key}")
        assert (await until(control, bool))[-1]["state"]["overlays"] == MOST_OVERLAYS
