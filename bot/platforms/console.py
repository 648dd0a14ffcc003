"""A room in the terminal: no limits, no lag, and nobody to time out."""

import asyncio
import re
from collections.abc import Callable

from bot.chat.clean import printable
from bot.platforms.protocol import (
    Connected,
    Done,
    Listener,
    Outcome,
    Person,
    Refused,
    Room,
    Said,
    Traits,
)

MAX_MESSAGE = 500  # As on Twitch, so that what is read here is what viewers would read.
BROADCASTER = "host"

ShowLine = Callable[[str, Person | None], None]  # With the one person it is for, if it is private.

_LINE = re.compile(r"\s*(@?)([^\s:/#!@\ufffd][^:\ufffd]{0,31}?)\s*:(.*)", re.S)


def read_line(line: str) -> Said | None:
    """`NAME: TEXT`, where `host` and any `@NAME` are mods."""
    found = _LINE.fullmatch(line)
    if not found:
        return None
    name = printable(found[2]).strip()
    return Said(_person(name, mod=bool(found[1])), found[3].strip()) if name else None


def _person(name: str, *, mod: bool = False) -> Person:
    return Person(name.lower(), name.lower(), name, mod or name.lower() == BROADCASTER)


class Console:
    name = "console"

    def __init__(self, room: str, show: ShowLine) -> None:
        self.rooms = [ConsoleRoom(room, show)]
        self.budget = NoLimit()
        self._typed: asyncio.Queue[Said] = asyncio.Queue()

    def type(self, said: Said) -> None:
        self._typed.put_nowait(said)

    async def run(self, listener: Listener) -> None:
        room = self.rooms[0].name
        listener.hear(room, Connected())
        while True:
            listener.hear(room, await self._typed.get())


class ConsoleRoom(Room):
    traits = Traits(broadcaster=BROADCASTER)

    def __init__(self, name: str, show: ShowLine) -> None:
        self.name = name
        self._show = show

    def fits(self, text: str) -> bool:
        return len(text) <= MAX_MESSAGE

    async def say(self, text: str) -> Outcome:
        self._show(text, None)
        return Done()

    async def tell(self, person: Person, text: str) -> Outcome:
        self._show(text, person)
        return Done()

    async def find(self, name: str) -> Person:
        return _person(name)

    async def follows(self, person_id: str) -> bool:
        return False

    async def probe(self) -> Outcome:
        return Done()

    async def time_out(self, target: str, seconds: int, reason: str) -> Outcome:
        return Refused("a terminal has no timeouts")

    async def lift(self, target: str) -> Outcome:
        return Done()


class NoLimit:
    def wait(self, room: str, now: float, *, private: bool, urgent: bool) -> float:
        return 0

    def spend(self, room: str, now: float, *, private: bool) -> None:
        """There is no limit to count against."""
