"""Answering CTCP VERSION, by which networks tell a named bot from a drone."""

import time
from importlib import metadata

from bot.platforms.irc.connection import wire
from bot.platforms.irc.connection.budget import IrcBudget
from bot.platforms.irc.connection.transport import Transport

VERSION_REQUESTS = ("\x01VERSION\x01", "\x01VERSION")  # The closing mark is optional.


class VersionReplies:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        # Anyone can ask, and must not be able to use up the games' share of the flood limit.
        self._allowance = IrcBudget(lines_per_second=1 / 30, burst=3)

    def asked_by(self, nick: str) -> None:
        now = time.monotonic()
        if not self._allowance.wait("", now, private=True, urgent=True):
            self._allowance.spend("", now, private=True)
            self._transport.write_encoded(wire.encode_ctcp_reply(nick, f"VERSION {_version()}"))
            self._transport.spend()


def _version() -> str:
    try:
        return f"Sixshot {metadata.version('sixshot')}, a game bot"
    except metadata.PackageNotFoundError:
        return "Sixshot, a game bot"
