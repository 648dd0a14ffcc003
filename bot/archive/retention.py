"""Deleting old games."""

from contextlib import suppress
from pathlib import Path

from bot.archive.shelf import shelves
from bot.match.record import Record
from eventstore import DISK, Locked, LogError, read


def prune(data: Path, *, before: float) -> int:
    """Delete the games last played before that time, but none that a bot holds open."""
    count = 0
    for shelf in shelves(data):
        for path in map(shelf.path, shelf.numbers()):
            if _last_played(path) >= before:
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
