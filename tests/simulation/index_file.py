"""A channel's index, and what befalls it. SQLite needs a real file, unlike the logs beside it."""

import os
import sqlite3
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import SimpleNamespace

EDITED = b"a\tn"


def stat(disk, path):
    """For the index, which tells by this that a log has changed. Those in memory have no times."""
    if not str(path).endswith(".jsonl"):
        return Path(path).stat()
    data = disk.contents(Path(path))
    return SimpleNamespace(st_size=len(data), st_mtime_ns=zlib.crc32(data))


class IndexFile:
    def __init__(self, folder, world):
        self._path, self._world = folder.index, world
        self._older = b""
        self._lock = None
        self._times = count(1)  # The real clock has hardly moved since the bot wrote to it.
        if world.random.random() < 0.75:  # Else the file cannot be made at all.
            folder.path.mkdir(parents=True)

    def meddle(self):
        """Returns whether there was anything to meddle with."""
        if self._lock or not self._path.exists():
            return False
        world, data = self._world, self._path.read_bytes()
        harm = world.random.choice(("deleted", "cut short", "edited", "stale", "stale", "locked"))
        world.tally[f"indexes {harm}"] += 1
        if harm == "deleted":
            self._path.unlink()
        elif harm == "locked":
            self._lock = sqlite3.connect(self._path, isolation_level=None)
            with suppress(sqlite3.DatabaseError):  # It may have been cut short just before.
                self._lock.execute("BEGIN EXCLUSIVE")
            world.later(world.random.uniform(5, 120), self.unlock)
        else:
            edited = data.replace(b"ann", EDITED)
            spoilt = {"cut short": data[: len(data) // 2], "edited": edited, "stale": self._older}
            self._path.write_bytes(spoilt[harm])
            os.utime(self._path, (0, next(self._times)))
        self._older = data
        return True

    def bot_ended(self):
        """A known gap: an edit that the bot never saw passes for its own, if it left no seal."""
        if self._path.exists() and EDITED in self._path.read_bytes():
            self._path.unlink()

    def unlock(self):
        if self._lock:
            self._lock.close()
        self._lock = None
