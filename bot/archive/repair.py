"""Cutting a damaged log back, and putting right what depended on the part that went."""

from contextlib import suppress
from pathlib import Path

import eventstore
from bot.archive import secret
from bot.archive.shelf import STATS_CACHE, load
from bot.match.record import Record
from eventstore import DISK, Damaged, LogError, Repair


def repair(path: Path) -> Repair | None:
    if path.suffix != ".jsonl" and b'"hash":' not in path.read_bytes():
        raise LogError(path, "it is not a game's log, so it was left alone")
    done = eventstore.repair(path, Record, from_line=_first_bad_line(path))
    if done:
        DISK.remove(path.with_name(STATS_CACHE))
        with suppress(LogError):  # Nothing at all may be left.
            _spend_secret(path, done.backup)
    return done


def _first_bad_line(path: Path) -> int:
    try:
        load(path)
    except LogError as error:  # The other kinds are for the log's own repair to report.
        return error.line if isinstance(error, Damaged) else 0
    return 0


def _spend_secret(path: Path, backup: Path) -> None:
    """The draw counter has gone back, so the same secret would roll what has been seen."""
    seal = load(path).commitment
    kept = secret.fetch(DISK, path, seal)
    if found := kept.secret if kept else secret.find_in(backup.read_bytes(), seal):
        secret.keep(DISK, path, secret.Kept(found, spent=True))
