"""What a streamer chooses for all their tables, and the clock that those run on."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from bot.chat.theme import Theme, load_theme


@dataclass(frozen=True, kw_only=True)
class TableSettings:
    theme: Theme = field(default_factory=load_theme)
    rules: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # Defaults, by game.
    delay: int = 0  # Seconds by which the stream lags, added to sign-ups and turns.
    dice: bool = True  # Plain `!roll 2d6` between games.
    dice_cooldown: int = 10


class Clock(Protocol):
    def now(self) -> float:
        """For timers. It never jumps."""

    def wall(self) -> float:
        """Unix time, for whatever must make sense after a restart."""


class SystemClock:
    now = staticmethod(time.monotonic)
    wall = staticmethod(time.time)


@dataclass
class VirtualClock:
    """Moves only when it is moved."""

    time: float

    def now(self) -> float:
        return self.time

    def wall(self) -> float:
        return self.time
