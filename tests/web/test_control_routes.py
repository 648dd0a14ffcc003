"""What the control room asks of the bot, without a browser."""

import json

import pytest

from bot.channel.inputs import THE_HOST
from bot.chat.renderer import Renderer
from bot.chat.theme import load_theme
from bot.engine.commands import Kick
from bot.engine.lines import Line
from bot.games import GAMES
from bot.platforms.console import read_line
from bot.web.control.actions import Reopen, perform
from tests.support.browser import served_bot
from tests.support.browser_watch import until
from tests.support.mods import shared_bot


@pytest.fixture
async def live(tmp_path):
    async with shared_bot(tmp_path) as live:
        yield live


async def read(live, path):
    status, body = await live.ask(f"/api/{path}")
    assert status == 200, body
    return body


async def act(live, do, **details):
    """Why it was refused, or nothing."""
    return (await live.ask("/api/actions", {"do": do, **details}))[1]["problem"]


async def control_state(live):
    async with live.http.ws_connect(f"{live.origin}/feed?key={live.key}") as feed:
        return (await until(feed, bool))[-1]["state"]


async def found(live, name):
    return [player["name"] for player in (await read(live, f"players?name={name}"))["players"]]


async def test_a_preview_leaves_a_kick_in_force_as_the_rewind_does(live):
    await live.begin("chambers=100")
    first = live.on_turn
    await live.move("!pass")
    await live.move("!pass")
    kicked = next(name for name in ("Ann", "Bob", "Cat") if name not in (first, live.on_turn))
    await live.say(f"host: !rr kick {kicked}")

    preview = await read(live, "rewind?to=7")
    assert [move.split()[0] for move in preview["void"]] == ["#7", "#8"]
    assert preview["outcome"] == [f"Still gone: {kicked}.", f"Then {first} is up."]
    assert len(live.match.records) == 9

    assert not await act(live, "rewind", to=7, mark=preview["mark"])
    assert (live.on_turn, live.match.is_in(kicked.lower())) == (first, False)


async def test_a_preview_leaves_a_stop_in_force_as_the_rewind_does(live):
    await live.begin("chambers=100")
    await live.move("!pass")
    await live.say("host: !rr stop")
    preview = await read(live, "rewind?to=7")
    assert (len(preview["void"]), preview["outcome"]) == (1, ["The game stays stopped."])
    assert not await act(live, "rewind", to=7, mark=preview["mark"])
    assert live.match.over


async def test_a_preview_is_refused_in_the_words_of_the_rewind(live):
    await live.begin("ban")
    status, preview = await live.ask("/api/rewind?to=2")
    refusal = await act(live, "rewind", to=2, mark=live.channel.view.mark)
    assert (status, preview["problem"]) == (409, refusal)


async def test_a_player_is_found_in_a_crowd_by_any_part_of_a_name_the_closest_first(live):
    await live.begin("seats=1000", [*(f"samantha{n}" for n in range(40)), "Sam", "ながいなまえ"])
    assert (await found(live, "@SAM"))[:2] == ["Sam", "samantha0"]
    assert await found(live, "ntha39") == ["samantha39"]
    assert await found(live, "なま") == ["ながいなまえ"]
    assert (await read(live, "players?name=s"))["more"] == 11
    await live.channel.request(Kick("samantha39", "banned"))
    assert await found(live, "ntha39") == []


async def test_the_timeline_sends_only_what_a_page_lacks(live):
    await live.say("host: !rr open")
    had = await read(live, "games/1/moves")

    async def news():
        nonlocal had
        had = await read(live, f"games/1/moves?edition={had['edition']}&after={had['record']}")
        return [(row["first"], row["n"]) for row in had["rows"]]

    await live.join(f"raider{n}" for n in range(300))
    assert await news() == [(2, 301)]
    assert await news() == []
    await live.say("Ann: !join", "host: !rr start")
    assert await news() == [(2, 302), (303, 303)]

    await live.say("host: !rr block raider0")
    assert (await news())[0] == (1, 1)
    assert "raider0" not in json.dumps(had)


async def test_no_replay_begins_or_pauses_a_game_while_no_overlay_is_open(live):
    await live.say("host: !rr open", "host: !rr stop")
    await live.begin("ban")
    await live.move("!roll")
    async with live.http.ws_connect(f"{live.origin}/feed?key={live.key}") as control_room:
        await until(control_room, bool)
        status, answer = await live.ask("/api/games/1/replay", {})
        assert (status, answer["problem"]) == (409, "No overlay is open to show it on.")
        assert await act(live, "host", verb="replay") == answer["problem"]
    assert not live.match.paused


async def test_a_blocked_name_is_never_sent_and_can_still_be_unblocked(live):
    assert not await act(live, "host", verb="block", rest="RudeName")
    told = await control_state(live)
    assert "rudename" not in json.dumps(told).lower()
    (blocked,) = told["blocked"]
    assert blocked["masked"] == "r•••••••"
    assert not await act(live, "unblock", id=blocked["id"])
    assert (await control_state(live))["blocked"] == []
    assert await act(live, "unblock", id=blocked["id"]) == "nobody of that name is blocked."


async def test_more_seats_take_along_somebody_who_joins_just_as_they_are_asked_for(live):
    await live.say("host: !rr open", "Ann: !join")
    live.channel.submit(read_line("Bob: !join"))
    assert not await perform(Reopen("party", live.channel.view.mark), live.channel, None, THE_HOST)
    assert (live.channel.view.number, live.match.entrants) == (2, ["ann", "bob"])


async def make_it_a_party(live):
    assert not await perform(Reopen("party", live.channel.view.mark), live.channel, None, THE_HOST)


async def test_more_seats_keep_kicks_picks_plans_and_a_pause(live):
    await live.say("host: !rr open misses=3 timeout=5", "Ann: !join", "Bob: !join", "Cy: !join")
    await live.say("host: !rr kick bob", "Fan: !back ann", "Cy: !plan 3", "host: !rr pause")
    await make_it_a_party(live)
    match = live.match
    assert [*match.board.barred] == ["bob"]
    assert (live.channel.view.number, match.entrants) == (2, ["ann", "cy"])
    assert {fan: pick.player for fan, pick in match.backs.items()} == {"fan": "ann"}
    assert (bool(match.paused), match.lobby_choices["cy"].chamber) == (True, 3)
    assert (match.rules.timeout, match.rules.misses, match.rules.seats) == (5, 1, 1000)


async def test_more_seats_keep_auto_play_and_its_place_in_the_list(live):
    await live.say("host: !rr auto russian ban uno", "Ann: !join")
    await make_it_a_party(live)
    view = live.channel.view
    assert (view.number, view.match.entrants) == (2, ["ann"])
    assert view.lasting.auto.games[view.number - view.lasting.auto.after] == "ban"


async def test_past_games_call_a_party_a_party(tmp_path, http):
    async with shared_bot(tmp_path) as live:
        for rules in ("party volley=30", "russian seats=1000", "russian crowd=together", "party"):
            await live.say(f"host: !rr open {rules}", "host: !rr stop")
        listed = await (await http.get(f"{live.origin}/api/games?key={live.key}")).json()
    titles = [game["title"] for game in listed["games"]]
    assert titles == ["Party", "Party", "Russian Roulette", "Party"]


async def test_the_streamer_is_refused_in_english_whatever_the_viewers_language(tmp_path, http):
    spanish = load_theme(GAMES, "plain", language="es")
    async with served_bot(tmp_path, theme=spanish) as live:
        action = {"do": "unblock", "id": "nobody"}
        answer = await http.post(f"{live.origin}/api/actions?key={live.key}", json=action)
        english = Renderer(spanish.for_streamer).render(Line("refusal.not_blocked"))
        assert await answer.json() == {"problem": english}
