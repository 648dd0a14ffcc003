import json
import re
import time

import pytest

from bot.chat.theme import load_theme
from bot.engine.commands import Kick
from bot.engine.lines import Line, Reason
from bot.games import GAMES
from bot.platforms.protocol import HearingChanged, Person
from bot.web import assets, export
from bot.web.feed import Page
from bot.web.overlay.overlay_state import overlay_state
from bot.web.words import page_theme, streamers_page_theme
from tests.support.browser import served_bot
from tests.support.browser_watch import until
from tests.support.chat import Chat

CARD = re.compile(r"(?:red|yellow|green|blue) (?:\d|skip|reverse|draw2)")


def at(record):
    return lambda show: show["frame"] and show["frame"]["record"] >= record


async def up_to_date(socket, live):
    return await until(socket, at(len(live.match.records)))


async def told(http, live):
    """All that the control room can learn, which is more than an overlay can."""
    socket = await http.ws_connect(f"{live.origin}/feed?key={live.key}")
    numbers = range(1, len(live.match.records) + 1)
    routes = ["games/1/moves?", "players?", *(f"games/1/step?n={n}" for n in numbers)]
    routes += [f"rewind?to={n}" for n in live.match.board.moves()]
    readings = [await http.get(f"{live.origin}/api/{each}&key={live.key}") for each in routes]
    assert {reading.status for reading in readings} == {200}
    return (await up_to_date(socket, live))[1:], [await each.json() for each in readings]


async def test_no_page_is_sent_a_private_hand_or_the_dice_secret(tmp_path, http):
    async with served_bot(tmp_path) as live:
        overlay = await http.ws_connect(f"{live.origin}/feed")
        await live.begin("uno")
        sent = await up_to_date(overlay, live)
        await live.move("!draw")
        sent += await up_to_date(overlay, live)
        everything = json.dumps([sent, await told(http, live)])
        assert "CardDrawn" in everything
        assert set(CARD.findall(everything)) == {live.match.state.top}
        assert (await http.get(f"{live.origin}/api/games/1/export?key={live.key}")).status == 409
        await live.say("host: !rr stop")
        assert live.match.records[-1].events[-1].secret not in everything


@pytest.mark.parametrize("closing", ["!rr open", "!rr night end"])
async def test_a_stopped_game_shows_no_hand_and_no_secret_until_it_is_final(
    tmp_path, http, closing
):
    async def read(*routes):
        answers = [await http.get(f"{live.origin}/api/{each}&key={live.key}") for each in routes]
        assert {answer.status for answer in answers} == {200}
        return [await answer.text() for answer in answers]

    async with served_bot(tmp_path) as live:
        await live.say("host: !rr night start")
        await live.begin("uno")
        await live.move("!draw")
        await live.say("host: !rr stop")
        top, secret = live.match.state.top, live.match.records[-1].events[-1].secret
        routes = "games/1/export?", f"games/1/step?n={live.match.board.started}"
        everything = json.dumps(await told(http, live)) + "".join(await read(*routes))
        assert set(CARD.findall(everything)) == {top}
        assert secret not in everything
        await live.say(f"host: {closing}")
        assert all(len(set(CARD.findall(each))) > 10 for each in await read(*routes))


async def test_only_the_practice_player_s_control_room_gets_their_playable_cards(tmp_path, http):
    async with served_bot(tmp_path, player=Person("ann", "ann", "Ann")) as live:
        await live.begin("uno", ["Ann", "Bob"])
        await live.play_until(lambda match: match.turn == "ann" and not match.state.owed)
        messages, _ = await told(http, live)
        playable = list(live.match.state.playable("ann"))
        assert messages[-1]["state"]["you"]["view"]["playable"] == playable != []
        overlay = await http.ws_connect(f"{live.origin}/feed")
        public = (await up_to_date(overlay, live))[-1]
        assert "state" not in public
        view = public["show"]["frame"]["view"]
        assert (view["hands"], view["playable"]) == ({}, [])


@pytest.mark.parametrize("started", [False, True])
async def test_a_banned_player_s_name_is_withheld_from_the_first_line_on(tmp_path, http, started):
    async with served_bot(tmp_path) as live:
        await live.say("host: !rr open", "Ann: !join", "Bob: !join", "RUDE: !join", "V: !back rude")
        if started:
            await live.say("host: !rr start")
        assert "RUDE" in json.dumps(await told(http, live))
        await live.channel.request(Kick("rude", "banned"))
        assert "RUDE" not in json.dumps(await told(http, live))


async def test_a_raid_s_lobby_fits_in_a_few_small_messages(tmp_path, http):
    async with served_bot(tmp_path) as live:
        began = time.monotonic()
        overlay = await http.ws_connect(f"{live.origin}/feed")
        await live.say("host: !rr open russian seats=1000")
        await live.join(f"raider{number}" for number in range(10_000))
        sent = (await up_to_date(overlay, live))[1:]
        assert sent[-1]["show"]["frame"]["left"] == 10_000
        assert len(sent) <= 2 + (time.monotonic() - began) * 10  # Ten a second, at most.
        assert max(len(json.dumps(message)) for message in sent) < 5_000


async def test_a_page_that_is_not_reading_holds_only_the_newest_message():
    page = Page(trusted=False)
    for number in range(1000):
        page.post(str(number))
    assert await page.next() == "999"


async def test_the_countdown_leaves_out_the_stream_s_delay(tmp_path, http):
    async with served_bot(tmp_path, delay=600) as live:
        await live.begin("russian turn=100")
        overlay = await http.ws_connect(f"{live.origin}/feed")
        clock = (await up_to_date(overlay, live))[-1]["show"]["clock"]
        assert 0 < clock["left"] <= clock["of"] == 100


async def test_only_a_channel_with_a_page_is_watched_and_it_is_chosen_by_name(tmp_path, http):
    async with served_bot(tmp_path, rooms=("first", "second", "third")) as live:
        socket = await http.ws_connect(f"{live.origin}/feed?channel=Second")
        await until(socket, bool)
        assert [len(each.subscribers) for each in live.runtime.channels.values()] == [0, 1, 0]
        assert (await http.get(f"{live.links.overlay}?channel=fourth")).status == 404


async def test_a_past_game_plays_on_the_overlay_until_a_real_one_goes_on(tmp_path, http):
    async with served_bot(tmp_path) as live:
        await live.begin("ban")
        await live.play_until()
        overlay = await http.ws_connect(f"{live.origin}/feed")
        await up_to_date(overlay, live)
        replay = f"{live.origin}/api/games/1/replay?key={live.key}"
        assert (await http.post(replay)).status == 200
        await until(overlay, lambda show: show.get("replay") and show["frame"]["left"] == 4)
        await live.say("host: !rr open uno")
        await until(overlay, lambda show: show["frame"]["game"] == "uno")
        assert (await http.post(replay)).status == 200
        await until(overlay, lambda show: show.get("replay") and show["frame"]["game"] == "ban")
        assert live.match.paused
        await live.say("host: !rr resume")
        await until(overlay, lambda show: show["frame"]["game"] == "uno")


async def test_a_damaged_log_is_listed_as_such_beside_the_sound_ones(tmp_path, http):
    async with served_bot(tmp_path) as live:
        await live.say("host: !rr open", "host: !rr stop", "host: !rr open ban")
        live.channel.folder.game(1).write_text("nonsense\n" * 2)
        games = (await (await http.get(f"{live.origin}/api/games?key={live.key}")).json())["games"]
        assert [(game["number"], game["unreadable"]) for game in games] == [(2, False), (1, True)]
        assert (await http.get(f"{live.origin}/api/games/1/moves?key={live.key}")).status == 409


def test_every_word_that_a_page_asks_for_is_in_the_theme():
    scripts = "".join(assets.text(name) for name in assets.names())
    asked = set(re.findall(r'word\("([\w.]+)"', scripts))
    assert len(asked) > 80
    assert asked - streamers_page_theme(load_theme(GAMES, "plain")).words.keys() == set()


def test_an_overlay_or_a_replay_gets_the_words_that_it_asks_for_and_none_of_the_streamers():
    scripts = export._script("overlay/overlay.js") + export._script("replay/replay.js")
    asked = set(re.findall(r'word\("([\w.]+)"', scripts))
    words = page_theme(load_theme(GAMES)).words
    assert asked - words.keys() == {"control.aim"}  # On a button for practice.
    assert "settings.title" not in words


@pytest.mark.parametrize("theme", ["confetti", "plain"])
def test_the_gentle_themes_have_no_gun_in_their_words(theme):
    words = " ".join(streamers_page_theme(load_theme(GAMES, theme)).words.values())
    assert not re.findall(
        r"gun|revolver|bullet|trigger|chamber|bang|fire(?!bot)|\bshot", words, re.I
    )


async def test_a_mod_replays_a_live_game_from_chat_until_it_is_resumed(tmp_path, http):
    async with served_bot(tmp_path) as live:
        overlay = await http.ws_connect(f"{live.origin}/feed")
        await live.begin("chambers=100")
        await live.say(*["host: !rr next"] * 3)
        await up_to_date(overlay, live)
        await live.say("host: !rr replay 8")
        await until(overlay, lambda show: show.get("replay") and show["frame"]["record"] == 8)
        assert live.match.paused
        await live.say("host: !rr resume")
        await until(overlay, lambda show: not show.get("replay") and not show["frame"]["paused"])


async def test_unattended_play_shows_no_clock_on_an_empty_lobby_and_then_what_is_next(
    tmp_path, http
):
    async with served_bot(tmp_path) as live:
        overlay = await http.ws_connect(f"{live.origin}/feed")
        await live.say("host: !rr auto russian ban")
        await until(overlay, lambda show: show["frame"] and show["auto"] and not show["clock"])
        await live.say("ann: !join", "bob: !join", "host: !rr start", "ann: !leave")
        await until(overlay, lambda show: show["auto"]["next"] == "Ban Roulette")


def test_the_overlay_says_whom_the_clock_waits_for_in_the_viewers_language():
    chat = Chat(theme=load_theme(GAMES, "plain", language="es"))
    chat.start("chambers=100")
    chat.room.unheard = {chat.turn: (why := Reason("slow_mode"))}
    chat.hear(HearingChanged())
    view = chat.driver.view
    line = Line("hearing.players", players=[chat.turn], why=why.line)
    assert overlay_state(view, [], chat.driver.now()).held == view.renderer().render(line)
