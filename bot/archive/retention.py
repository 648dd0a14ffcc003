"""Deleting old games."""

import time
from contextlib import suppress
from pathlib import Path

from bot.archive.shelf import shelves
from bot.match.record import Record
from eventstore import DISK, Locked, LogError, read


def prune(data: Path, days: int) -> int:
    """Delete the games last played more than `days` ago, but none that a bot holds open."""
    cutoff, count = time.time() - days * 86_400, 0
    for shelf in shelves(data):
        for path in map(shelf.path, shelf.numbers()):
            if _last_played(path) >= cutoff:
                break
            with suppress(Locked):
                DISK.lock(path)()
                for file in (shelf.stats_cache, *path.parent.glob(f"{path.stem}.*")):
                    DISK.remove(file)
                count += 1
    return count


def _last_played(path: Path) -> float:
    try:
        return read(path, Record).records[-1].at.timestamp()
    except (LogError, IndexError):
        return path.stat().st_mtime
