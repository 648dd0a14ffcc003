"""Deleting old games, and what the channel's log says of those days."""

import re
import sys
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from bot.storage.channel.channel_events import Entry, GameOpened
from bot.storage.channel.channel_log import ChannelLog
from bot.storage.channel.channel_state import ChannelState, Waits
from bot.storage.folders import CACHES, CHANNEL_LOG
from bot.storage.game.reading import read_game
from eventstore import DISK, LogError

_OPENED = re.compile(rb'"at"\s*:\s*"([^"]+)"')
_CHANNEL_LEFTOVERS = f"{CHANNEL_LOG}.backup-", f"{CHANNEL_LOG}.torn-"


def prune(
    log: ChannelLog, *, before: float, now: float, latest_only: bool = False, is_idle: bool = False
) -> int:
    """Delete the games last played before that time, but none that a bot holds open.

    A night keeps its games until its result is stored, unless the channel `is_idle`: no bot plays
    there, to end the night or to bring the index up to date.
    """
    folder, count = log.folder, 0
    files: dict[str, list[str]] = defaultdict(list)  # A game's log, secret, lock and backups.
    for name in DISK.names(folder.path):
        files[name.partition(".")[0]].append(name)
    numbers, unscored = folder.numbers(), _unscored(log, is_idle=is_idle)
    caches = CACHES if is_idle or latest_only else ()
    for number in numbers[-1:] if latest_only else numbers:
        path = folder.game(number)
        with suppress(LogError, FileNotFoundError):
            if not _is_older(path, before, now) or any(number in games for games in unscored):
                continue
            DISK.lock(path)()
            if number == numbers[-1] and log.restore().game < number:
                # Or its number would be used again.
                log.append([Entry((GameOpened(number),))], now)
            for name in (*caches, *files[path.stem], f"{path.name}.lock"):
                DISK.remove(folder.path / name)
            count += 1
    if not latest_only:
        with suppress(LogError):
            _prune_channel_log(log, before, now)
    return count


def _unscored(log: ChannelLog, *, is_idle: bool) -> list[range]:
    with suppress(LogError):
        log.restore()
    return [
        range(night.start.after + 1, night.end.through + 1 if night.end else sys.maxsize)
        for night in ChannelState.of(log.records).nights
        if night.result is None and (night.end or not is_idle)
    ]


def _prune_channel_log(log: ChannelLog, before: float, now: float) -> None:
    """What still holds stays, however old it is."""
    state = log.restore()
    if state.game not in log.folder.numbers():
        state.settled.clear()
        state.aliases.clear()
        state.waits = Waits()
    # By place, not date: if a wrong clock kept an order and not its end, it would hold again.
    last_old = max((each.n for each in log.records if each.at.timestamp() < before), default=0)
    log.edit(lambda event, n: event if n > last_old or state.needs(event, now) else None)
    for name in DISK.names(log.folder.path):
        path = log.folder.path / name
        if name.startswith(_CHANNEL_LEFTOVERS) and path.stat().st_mtime < before:
            DISK.remove(path)


def _is_older(path: Path, before: float, now: float) -> bool:
    """A game that a wrong clock dated in the future goes by its file's date."""
    with suppress(OSError, ValueError):  # The first line spares reading most of those that stay.
        opened = _OPENED.search(DISK.peek(path, 256))
        if opened and before <= datetime.fromisoformat(opened[1].decode()).timestamp() <= now:
            return False
    with suppress(LogError, IndexError):
        if (last := read_game(path)[1].records[-1].at.timestamp()) <= now:
            return last < before
    return path.stat().st_mtime < before
