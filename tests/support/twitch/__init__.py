"""A stand-in for Twitch on loopback, written from Twitch's documentation.

async with StandIn(account="sixbot", channels={"streamer": "moderator"}) as twitch:
    twitch.save_login(data)            # or leave it out: the device code is approved at once
    ...start the bot, with env=twitch.environment() or after twitch.redirect(monkeypatch)...
    await twitch.listening()
    twitch.chat("streamer", "!rr open")
    await twitch.next_line("!join")
assert twitch.violations == []
"""

from tests.support.twitch.standin import StandIn, until
from tests.support.twitch.world import CLIENT_ID

__all__ = ["CLIENT_ID", "StandIn", "until"]
