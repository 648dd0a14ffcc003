"""What the overlay shows, and in what order, when chat is faster than its acting."""

import asyncio

import pytest

from tests.support.overlay import recording, script, watch

pytestmark = pytest.mark.asyncio(loop_scope="session")

PANEL = '() => document.querySelector(".scene").textContent'
ALL_SHOWN = '() => document.querySelector(".board").innerText'
TABLE = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const names = (seats) => all(`.ring ${seats} bdi`).map((name) => name.textContent);
  const place = ({ style }) => ["--x", "--y"].map((axis) => style.getPropertyValue(axis)).join();
  const lit = all(".ring .seat").find((seat) => place(seat) === place(all(".spotlight")[0]));
  return {
    lit: lit?.querySelector("bdi").textContent,
    art: place(all(".traveller")[0]),
    places: all(".ring .seat").map(place),
    centre: names(".central"),
    out: names(".out"),
  };
}"""
NAMES = [f"player{seat}" for seat in range(8)]


def first_with(screens, text):
    return next(at for at, screen in enumerate(screens) if text in screen)


async def test_a_rewind_is_shown_however_soon_play_goes_on(tmp_path, page):
    await script(page)
    async with recording(tmp_path) as record:
        await record.begin("russian chambers=100", NAMES)
        await record.move("!pull")
        void = len(record.live.match.records)
        await record.say(f"host: !rewind {void}")
        for _ in range(2):
            await record.move("!pull")
        screens = await watch(page, record, PANEL, gap=0.5)
    rewind = first_with(screens, f"Rewind to #{void}")
    assert not any(f"move #{void}" in screen and " is " in screen for screen in screens)
    assert all(first_with(screens, f"move #{void + later}") > rewind for later in (2, 3))


async def test_every_elimination_and_the_win_are_shown_of_a_game_played_at_once(tmp_path, page):
    await script(page)
    async with recording(tmp_path) as record:
        await record.begin("russian", NAMES)
        match = record.live.match
        while not match.over:
            await record.say("host: !rr next")
        await record.say("host: !rr open")
        screens = await watch(page, record, PANEL, gap=0.1)
    told = [*(f"{name} is out" for name in match.board.out), f"{match.board.winner} wins!"]
    places = [first_with(screens, text) for text in (*told, "Sign-ups are open")]
    assert places == sorted(places)


@pytest.mark.parametrize("layout", ["full", "stage", "compact"])
async def test_who_is_up_is_always_shown_with_a_move_every_two_seconds(tmp_path, page, layout):
    await script(page)
    async with recording(tmp_path) as record:
        await record.begin("russian", NAMES)
        turns = [record.live.on_turn]
        for _ in range(5):
            await record.say("host: !rr next")
            turns.append(record.live.on_turn)
        screens = await watch(page, record, ALL_SHOWN, gap=2, query=f"?layout={layout}")
    in_play = screens[first_with(screens, "is up") :]
    assert all("is up" in screen and "!pull" in screen for screen in in_play)
    assert all(any(f"{name} is up" in screen for screen in in_play) for name in turns)


async def test_a_rewind_outlasts_the_moves_that_reach_the_bot_with_it(tmp_path, page):
    await script(page)
    async with recording(tmp_path) as record:
        await record.begin("russian chambers=100", NAMES)
        await record.move("!pull")
        lines = ["host: !rewind", *["host: !rr next"] * 5]
        await asyncio.gather(*map(record.live.say, lines))
        await record.catch_up()
        screens = await watch(page, record, PANEL, gap=0)
    assert any("Rewind to" in screen for screen in screens)


async def test_the_art_goes_to_whoever_is_up_and_a_steal_to_the_middle(tmp_path, page):
    await script(page)
    async with recording(tmp_path) as record:
        await record.begin("russian thieves", NAMES)
        thief = record.live.on_turn
        await record.move("!steal")
        screens = await watch(page, record, TABLE, gap=60, query="?layout=stage")
        (loser,), successor = record.live.match.board.out, record.live.on_turn
    _, before, duel, result, after = screens
    assert (before["lit"], after["lit"]) == (thief, successor)
    assert before["art"] != after["art"]
    assert {thief, loser} <= set(duel["centre"]) == set(result["centre"])
    assert (duel["out"], result["out"], after["centre"]) == ([], [loser], [])
    assert before["places"] == after["places"]
