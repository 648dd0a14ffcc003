"""All that a runtime takes from the world, so that a script or a test can give its own."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bot.channel.inputs import Now
from eventstore import DISK, Disk


def _now() -> Now:
    return Now(time.monotonic(), time.time())


@dataclass(frozen=True)
class Environment:
    data: Path
    disk: Disk = DISK
    now: Callable[[], Now] = _now
    new_seed: Callable[[], str] = secrets.token_hex  # For a channel's dice secrets.
