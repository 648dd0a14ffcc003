"""Cutting a damaged log back, and putting right what depended on the part that went."""

from contextlib import suppress
from pathlib import Path

import eventstore
from bot.archive import secret
from bot.archive.shelf import STATS_CACHE, load
from bot.match.record import Record
from eventstore import DISK, LogError, Repair


def repair(path: Path) -> Repair | None:
    done = eventstore.repair(path, Record)
    if done:
        DISK.remove(path.with_name(STATS_CACHE))
        with suppress(LogError):  # Nothing at all may be left.
            _spend_secret(path, done.backup)
    return done


def _spend_secret(path: Path, backup: Path) -> None:
    """The draw counter has gone back, so the same secret would roll what has been seen."""
    seal = load(path).commitment
    kept = secret.fetch(DISK, path, seal)
    if found := kept.secret if kept else secret.find_in(backup.read_bytes(), seal):
        secret.keep(DISK, path, secret.Kept(found, spent=True))
