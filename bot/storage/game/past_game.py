"""The game before the latest, which a dispute may still be about."""

from contextlib import suppress
from typing import NamedTuple

from bot.engine.match import Match
from bot.storage.folders import ChannelFolder
from bot.storage.game.reading import load
from eventstore import LogError

_LOOK_BACK = 20  # Games. Unattended play can leave a run of them that nobody came to.


class PastGame(NamedTuple):
    number: int
    match: Match


def last_started(folder: ChannelFolder, *, before: int) -> PastGame | None:
    """Blocks on the disk."""
    for number in range(before - 1, max(0, before - 1 - _LOOK_BACK), -1):
        with suppress(LogError):
            if (match := load(folder.game(number), folder.disk)).state:
                return PastGame(number, match)
    return None
