"""The first release kept outstanding timeouts in `timeouts.state`. They go into the channel log."""

import logging
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from bot.storage import channel_events as ev
from bot.storage.folders import ChannelFolder

logger = logging.getLogger(__name__)

_MOST_BYTES = 16 * 2**20
_FOREVER = 2.0**40  # That file's mark for a ban with no end.


class _Timeout(Struct):
    target: str
    game: int
    seconds: int
    until: float
    reason: str
    pardoned: bool = False


class _File(Struct):
    ours: dict[str, _Timeout] = {}
    theirs: dict[str, float] = {}  # Until when a mod's own ban or timeout runs.


def legacy_timeouts(
    folder: ChannelFolder, logged: Iterable[ev.ChannelRecord]
) -> list[ev.ChannelEvent] | None:
    """What that file says and the log does not yet. None if there is no such file to be read."""
    if (found := _read(folder)) is None:
        return None
    # A crash can come between writing them and deleting the file.
    known = {event for record in logged for event in record.events}
    events: list[ev.ChannelEvent] = []
    for player, each in found.ours.items():
        order = ev.TimeoutOrdered(
            player, each.game, each.target, each.seconds, each.until, each.reason
        )
        if order not in known:
            events += [order, ev.TimeoutGiven(player, each.until)]
            events += [ev.TimeoutCancelled(player)] if each.pardoned else []
    for player, until in found.theirs.items():
        ban = ev.Banned(player, at=0, until=until if until < _FOREVER else None)
        events += [] if ban in known else [ban]
    return events


def _read(folder: ChannelFolder) -> _File | None:
    """One that cannot be read is reported and left alone."""
    path = folder.legacy_timeouts
    try:
        if folder.disk.stat(path)[1] > _MOST_BYTES:
            raise ValueError("it is too large")
        return msgspec.json.decode(folder.disk.read(path), type=_File)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        logger.error("%s: %s. Check the channel's ban list, then delete that file.", path, error)
        return None
