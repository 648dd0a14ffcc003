"""Every screen of the overlay, with the worst names and hands, can be read in every layout."""

import pytest
from PIL import Image

from bot.chat.theme import load_theme
from bot.games import GAMES
from tests.support import worst_screens
from tests.support.overlay import WORST_NAMES, recording, script, watch

pytestmark = pytest.mark.asyncio(loop_scope="session")

SCREEN, PHONE = (1920, 1080), (390, 720)
LAYOUTS = {"?layout=full": SCREEN, "?layout=stage": SCREEN, "?corner=top-right": SCREEN, "": PHONE}
LOOK = """() => ({
  text: document.querySelector(".board").textContent,
  faults: layoutFaults(),
})"""
REPLIES = {
    "refusals": [f"@{WORST_NAMES[1]} hang on, it is {WORST_NAMES[0]}'s turn."],
    "answers": [f"@{WORST_NAMES[2]} still in, and !pull is noted"],
}
# So that a game which no longer reaches one of these screens is noticed.
REACHED = ["!join", " vs ", "Rewind to", "taken back", "Paused", "The final two", "wins!", "!catch"]
REACHED += [
    "will be retraced",
    "is back!",
    "Best runs",
    "Tonight",
    "Next game",
    "Champion",
    "Replay",
]


async def faults_in(page, record, query):
    screens = await watch(page, record, LOOK, gap=60, query=query, size=LAYOUTS[query])
    faults = {fault: screen["text"] for screen in screens for fault in screen["faults"]}
    return faults, "".join(screen["text"] for screen in screens)


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["classic", "confetti", "plain"])
@pytest.mark.parametrize("font", ["Liberation Sans", "DejaVu Sans"])  # As Arial, and far wider.
async def test_no_text_is_cut_covered_off_the_page_or_too_small(tmp_path, page, theme, font):
    await script(page)
    await page.add_init_script(f"onload = () => document.body.style.fontFamily = '{font}'")
    if theme == "confetti":
        (tmp_path / "look").mkdir()
        Image.new("RGB", (900, 100), "teal").save(tmp_path / "look" / "logo", "PNG")
    async with recording(tmp_path, theme=load_theme(GAMES, theme)) as record:
        await worst_screens.every_screen(record)
        if theme == "plain":
            for message in record.messages[1:]:
                message["show"]["replies"] = REPLIES
        for query in LAYOUTS:
            faults, shown = await faults_in(page, record, query)
            assert (query, faults) == (query, {})
            assert [text for text in REACHED if text not in shown] == []


async def test_a_large_hand_and_a_missed_uno_fit_a_corner_and_a_fault_is_noticed(tmp_path, page):
    await script(page)
    async with recording(tmp_path) as record:
        await worst_screens.uno(record)
        faults, shown = await faults_in(page, record, "?corner=top-right")
    assert faults == {}
    assert f"{WORST_NAMES[3]} did not say UNO" in shown
    assert await page.locator(".rail .held").count() == 22
    for style, fault in [
        ({"whiteSpace": "nowrap", "fontSize": "120px"}, "is off the page"),
        ({"maxHeight": "10px", "overflow": "hidden"}, "does not fit"),
        ({"position": "relative", "top": "-40px"}, "overlaps"),
    ]:
        spoil = "(it, style) => { it.style = ''; Object.assign(it.style, style) }"
        await page.locator(".headline").evaluate(spoil, style)
        assert any(fault in each for each in await page.evaluate("layoutFaults()"))
