"""What a real bot sends to an overlay, recorded so that it can be shown again at any pace."""

import json
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest

from tests.support.browser import served_bot
from tests.support.browser_watch import until

HERE = Path(__file__).parent
# An overlay moves whatever the computer asks for, and a test must not catch it half way.
STILL = """addEventListener("DOMContentLoaded", () => {
  const rules = "*, ::before, ::after { animation: none !important; transition: none !important }";
  const style = Object.assign(document.createElement("style"), { textContent: rules });
  document.querySelector("[data-page=overlay] head")?.append(style);
});"""

# Twitch allows 25 letters.
WORST_NAMES = [
    "MrWoodworkingWizard_MMWOW",
    "Captain_Underpants_Fan_01",
    "Captain_Underpants_Fan_02",
    "W" * 25,
    "ものすごく長い名前のプレイヤーさん",
    "東京特許許可局長の今日急遽休暇許可拒否です本当です",
    *(f"player_number_{number:04}_of_all" for number in range(994)),
]


class Recording:
    def __init__(self, live, socket):
        self.live = live
        self.messages = []
        self._socket = socket

    @property
    def show(self):
        return self.messages[-1]["show"]

    async def until(self, wanted):
        """Keeps all that is sent, until the latest show is as wanted."""
        if not (self.messages and wanted(self.show)):
            self.messages += await until(self._socket, wanted)

    async def catch_up(self, *, cut=False):
        """A `cut` keeps only the table as it stands, with nothing to act out."""
        position = self.live.channel.view.number, len(self.live.match.records)
        before = len(self.messages)
        await self.until(
            lambda show: show["frame"] and (show["id"], show["frame"]["record"]) == position
        )
        if cut:
            self.messages[before:] = [{"show": self.show | {"moments": []}}]

    async def say(self, *lines):
        for line in lines:
            await self.live.say(line)
            await self.catch_up()

    async def move(self, text):
        await self.say(f"{self.live.on_turn}: {text}")

    async def begin(self, rules, names):
        if self.live.match and not self.live.match.over:
            await self.live.say("host: !rr stop")
        await self.live.begin(rules, names)
        await self.catch_up(cut=True)

    async def skip_until(self, done):
        if not done(self.live.match):
            await self.live.play_until(done)
            await self.catch_up(cut=True)


@asynccontextmanager
async def recording(data, **settings):
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr("bot.web.feed.GAP", 0)
        async with (
            served_bot(data, **settings) as live,
            aiohttp.ClientSession() as http,
            http.ws_connect(f"{live.origin}/feed") as socket,
        ):
            record = Recording(live, socket)
            await record.until(lambda show: True)
            yield record


async def script(page):
    """Gives its pages the functions of overlay_script.js and layout_faults.js."""
    await page.add_init_script(path=HERE / "overlay_script.js")
    await page.add_init_script(path=HERE / "layout_faults.js")


async def watch(page, record, look, *, gap, query="", size=(1920, 1080)):
    """Shows a scripted page the recording, and gives `look` of each screen that differs."""
    await page.set_viewport_size({"width": size[0], "height": size[1]})
    await page.goto(record.live.links.overlay + query)
    messages = json.dumps(record.messages)
    return await page.evaluate(f"text => screens(JSON.parse(text), {gap}, {look})", messages)
