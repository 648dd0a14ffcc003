"""Waiting for what a page is sent, and for what it shows only for a moment."""

import asyncio

from tests.support import PATIENCE

_RECORDER = """
new MutationObserver(() => window.saw(document.querySelector(".scene")?.textContent ?? ""))
  .observe(document, { childList: true, subtree: true });
"""


async def until(socket, wanted):
    """Every message up to the first whose `show` is as wanted, but for pulses."""
    messages = []
    async with asyncio.timeout(PATIENCE):
        while not (messages and "show" in messages[-1] and wanted(messages[-1]["show"])):
            if message := await socket.receive_json():
                messages.append(message)
    return messages


async def watch_scenes(page):
    """Gives a function that waits for the next scene that holds a text, and returns all of it."""
    scenes = asyncio.Queue()
    await page.expose_function("saw", scenes.put_nowait)
    await page.add_init_script(_RECORDER)

    async def sees(text):
        async with asyncio.timeout(PATIENCE):
            while text not in (scene := await scenes.get()):
                pass
        return scene

    return sees
