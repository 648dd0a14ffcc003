import re

import pytest
from playwright.async_api import expect

from bot.chat.theme import load_theme
from bot.games import GAMES
from tests.support.browser import served_bot
from tests.support.browser_watch import watch_scenes

pytestmark = pytest.mark.asyncio(loop_scope="session")

COUNT_SOUNDS = """
window.sounds = 0;
const start = AudioScheduledSourceNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.sounds++; start.call(this, at); };
window.obsstudio = {};
"""


async def test_sign_ups_show_the_length_the_names_as_text_and_the_tally(tmp_path, page):
    async with served_bot(tmp_path) as live:
        await page.goto(live.links.overlay)
        await live.say('host: !rr open russian prize="<b>cake</b>"', "Ann: !join", "<i>x: !join")
        await live.say("Viv: !back ann", "Val: !back ann")
        await expect(page.locator(".favourite")).to_have_text("Ann2")
        await expect(page.locator(".seat")).to_have_text(["Ann", "<i>x"])
        await expect(page.locator(".conditions")).to_contain_text("<b>cake</b>")
        await expect(page.locator(".scene")).to_have_text(re.compile(r"\d+ min.*!join"))
        await expect(page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


async def test_russian_roulette_shows_the_turn_then_suspense_then_the_result(tmp_path, page):
    await page.add_init_script(COUNT_SOUNDS)
    sees = await watch_scenes(page)
    async with served_bot(tmp_path) as live:
        await live.begin("russian")
        await page.goto(live.links.overlay)
        player = live.on_turn
        await expect(page.locator(".headline bdi")).to_have_text(player)
        await expect(page.locator(".gauge strong")).to_have_text("1 in 6")
        await expect(page.locator(".options kbd")).to_have_text(["!pull", "!pass"])
        await expect(page.locator(".seat .pass")).to_have_count(4)
        await expect(page.get_by_role("timer")).to_be_visible()

        await live.move("!pull")
        assert " is " not in await sees(f"{player}pulls")
        await sees(f"{player} is {'out' if live.match.board.out else 'safe'}")
        await live.say("host: !rewind 7 lag")
        assert "lag" in await sees("Rewind to #7")
        assert await page.evaluate("sounds") > 0


async def test_a_steal_is_shown_as_a_battle_of_the_real_rolls(tmp_path, page):
    sees = await watch_scenes(page)
    async with served_bot(tmp_path) as live:
        await live.begin("russian thieves")
        await page.goto(live.links.overlay)
        await sees("is up")
        await live.move("!steal")
        match = live.match
        rolls = [event for event in match.records[-1].events if hasattr(event, "value")][-2:]
        await sees(" vs ".join(f"{roll.player.title()} {roll.value}" for roll in rolls))


async def test_ban_roulette_shows_the_order_and_the_shrinking_die(tmp_path, page):
    async with served_bot(tmp_path) as live:
        await live.begin("ban")
        await page.goto(live.links.overlay)
        order = zip(live.match.alive, (5, 4, 3, 2), strict=True)
        await expect(page.locator(".seat")).to_have_text([f"{p.title()}d{n}" for p, n in order])
        await live.move("!roll")
        await expect(page.locator(".prop")).to_have_text(f"d{live.match.state.die}")


async def test_uno_names_each_colour_and_shows_only_open_hands(tmp_path, page):
    async with served_bot(tmp_path) as live:
        await live.begin("uno")
        await page.goto(live.links.overlay)
        state = live.match.state
        await expect(page.locator(".prop")).to_contain_text(state.color.upper())
        await expect(page.locator(".seat b")).to_have_text(["7"] * 4)
        await expect(page.locator(".held")).to_have_count(0)
        await live.move("!hand open")
        cards = page.locator(".rail .held")
        await expect(cards).to_have_count(7)
        names = await cards.evaluate_all("all => all.map(card => card.ariaLabel)")
        assert names == list(state.hands[state.turn])
        await live.move("!skip turn")
        await expect(page.locator(".headline")).to_have_text(f"{live.on_turn} is up")


async def test_a_crowd_is_a_wall_that_keeps_those_in_from_those_out(tmp_path, page):
    async with served_bot(tmp_path) as live:
        await live.begin("russian seats=1000", [f"fan{number}" for number in range(100)])
        await live.say("host: !rr pause")
        await page.goto(live.links.overlay)
        await expect(page.locator(".counts")).to_have_text("100still in")
        await live.say("host: !rr resume", "host: !rr next", "host: !rr pause")
        out = live.match.board.out
        await expect(page.locator(".gone h2")).to_have_text(f"{len(out)} just out")
        await expect(page.locator(".field .out")).to_have_count(0)
        assert set(await page.locator(".fallen li").all_text_contents()) <= set(out)
        assert set(await page.locator(".field li").all_text_contents()) <= set(live.match.alive)


async def test_the_winner_gives_way_to_the_leaderboard(tmp_path, page):
    sees = await watch_scenes(page)
    async with served_bot(tmp_path) as live:
        await live.begin("ban")
        await page.goto(live.links.overlay)
        await live.play_until()
        winner = live.match.board.winner.title()
        assert f"{winner} wins!" in await sees("Winner")
        await expect(page.locator(".leaders.wins li")).to_have_text([f"1{winner}1 of 1"])


async def test_it_comes_back_after_a_restart_and_a_reload_without_old_sounds(tmp_path, page):
    await page.add_init_script(COUNT_SOUNDS)
    async with served_bot(tmp_path) as live:
        await page.goto(live.links.overlay)
        await live.say("host: !rr open", "Ann: !join")
        await expect(page.locator(".seat")).to_have_count(1)
    async with served_bot(tmp_path) as live:
        await live.say("Bob: !join", "host: !rr start", "host: !rr next")
        await expect(page.locator(".seat.up")).to_have_count(1)
        await page.reload()
        await expect(page.locator(".seat.up")).to_have_count(1)
        assert await page.evaluate("sounds") == 0


@pytest.mark.parametrize(("query", "audible"), [("?volume=80", True), ("?mute", False)])
async def test_a_sign_up_makes_a_sound_unless_muted(tmp_path, page, query, audible):
    await page.add_init_script(COUNT_SOUNDS)
    async with served_bot(tmp_path) as live:
        await live.say("host: !rr open")
        await page.goto(live.links.overlay + query)
        await expect(page.locator(".panel")).to_be_visible()
        await live.say("Ann: !join")
        await expect(page.locator(".seat")).to_have_count(1)
        assert bool(await page.evaluate("sounds")) == audible


@pytest.mark.parametrize(("theme", "picture"), [("confetti", "poppers"), ("plain", "wheel")])
async def test_the_theme_gives_the_picture_and_the_commands_names(tmp_path, page, theme, picture):
    async with served_bot(tmp_path, theme=load_theme(GAMES, theme, {"pull": "tug"})) as live:
        await live.begin("russian")
        await page.goto(f"{live.links.overlay}?corner=top-right")
        await expect(page.locator(".prop svg")).to_have_class(f"art {picture}")
        await expect(page.locator(".options kbd").first).to_have_text("!tug")
        panel = await page.locator(".panel").bounding_box()
        assert 480 < panel["x"] < panel["x"] + panel["width"] <= 960
