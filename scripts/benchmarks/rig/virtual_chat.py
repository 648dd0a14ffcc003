"""The real runtime on a virtual clock, so that minutes of chat take no waiting."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter
from typing import NamedTuple, TypeVar

from benchmarks.rig.games import HOST
from benchmarks.rig.trial import Failed
from bot.channel.settings import Settings
from bot.channel.view import ClockView
from bot.engine.commands import Command
from bot.engine.match import Match
from bot.platforms.console import Console, ConsoleRoom
from bot.platforms.protocol import Budget, Outcome, Person, Said, Traits
from bot.platforms.twitch.speech import LONGEST_MESSAGE
from bot.projections.stats.standings import Standings
from bot.runtime.environment import Environment
from bot.runtime.virtual_time import VirtualRuntime
from bot.storage.channel.channel_state import Night

T = TypeVar("T")

SEND_SECONDS = 0.3  # For the platform to take a message.
LONGEST_WAIT = 3600
STEP = 0.5
IRC_BYTES = 400  # What is left of a line after a long nick, host and channel.


def fits_twitch(text: str) -> bool:
    return len(text) <= LONGEST_MESSAGE


def fits_irc(text: str) -> bool:
    return len(text.encode()) <= IRC_BYTES


class Sent(NamedTuple):
    text: str
    at: float


class _Room(ConsoleRoom):
    def __init__(self, traits: Traits, fits: Callable[[str], bool]) -> None:
        super().__init__("games", lambda *_: None)
        self.traits = traits
        self.said: list[Sent] = []
        self._fits = fits

    def fits(self, text: str) -> bool:
        return self._fits(text)

    async def say(self, text: str) -> Outcome:
        await asyncio.sleep(SEND_SECONDS)
        self.said.append(Sent(text, asyncio.get_running_loop().time()))
        return await super().say(text)


class VirtualChat:
    """The clock skips the waits, and may be charged for the time that the bot really works."""

    def __init__(
        self,
        data: Path,
        traits: Traits,
        fits: Callable[[str], bool],
        budget: Budget,
        settings: Settings | None = None,
        *,
        charges_work: bool = True,
    ) -> None:
        room, platform = _Room(traits, fits), Console("games", print)
        platform.rooms, platform.budget = [room], budget  # type: ignore[assignment]
        self.said = room.said  # In public.
        self._bot = VirtualRuntime(Environment(data, new_seed=str), settings or Settings(), start=0)
        self._charges_work = charges_work
        (self._channel,) = self._bot.add(platform)
        self.now, self.close = self._bot.loop.time, self._bot.close

    @property
    def match(self) -> Match:
        if (match := self._channel.view.match) is None:
            raise Failed(f"no game was opened: {self.said}")
        return match

    @property
    def clock(self) -> ClockView:
        return self._channel.view.clock

    @property
    def nights(self) -> Sequence[Night]:
        return self._channel.view.lasting.nights

    def ask_index(self, query: Callable[[Standings], T]) -> T:
        return self._bot.loop.run_until_complete(self._channel.ask_index(query))

    def sleep(self, seconds: float) -> None:
        """Only the wall clock goes on."""
        self._bot.loop.start += seconds

    def type_at(self, at: float, text: str, person: Person) -> None:
        self._bot.loop.call_at(at, self.type, text, person)

    def type(self, text: str, person: Person = HOST) -> None:
        self._channel.submit(Said(person, text))

    def move(self, move: Command, person: Person) -> None:
        request = self._channel.request(move, person=person)
        if why_not := self._bot.loop.run_until_complete(request):
            raise Failed(f"a move was refused: {why_not}")

    def wait(self, seconds: float) -> None:
        began = perf_counter()
        self._bot.advance(seconds)
        if self._charges_work:
            self._bot.loop.skip(perf_counter() - began)

    def until(self, condition: Callable[[], object]) -> None:
        end = self.now() + LONGEST_WAIT
        while not condition():
            if self.now() > end:
                raise Failed(f"the game came to a halt after {self.said[-1].text!r}")
            self.wait(STEP)
