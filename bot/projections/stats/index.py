"""A channel's SQLite index, kept in line with its logs. Every method blocks on the disk.

Invariants:
- A query runs in the transaction that brought the index up to date.
- The file is open only for that long, so it can be deleted at any moment.
- A file that anything else has touched is checked against every log before it is believed. One with
  no seal is believed only at first sight, when a crash or a running bot may have left it so.
- A log that cannot be read just now is never noted as read.
"""

import logging
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from os import stat
from pathlib import Path
from typing import NamedTuple, TypeVar

from bot.engine.rules.points import was_played_out
from bot.projections.stats import channel_rows, index_rows, tallying
from bot.projections.stats.channel_rows import ChannelFacts
from bot.projections.stats.index_rows import Summary
from bot.projections.stats.odds import Odds
from bot.projections.stats.periods import UNBOUNDED, Period
from bot.projections.stats.tables import Tables
from bot.storage.folders import CACHES, OLD_CACHES, ChannelFolder
from bot.storage.game.reading import fold, is_gone, is_passing, making_sense, read_game
from eventstore import LogError

logger = logging.getLogger(__name__)

T = TypeVar("T")

_WAIT_FOR_A_LOCK = 0.5  # Seconds.
_MANY = 200  # Games, from which on it is quicker to add them all up at the end.
_HEADER = 100  # Bytes at the start of a SQLite file, which hold its seal.
_SEAL = slice(68, 72)  # SQLite's `application_id`.
_NO_FAULT_OF_THE_FILE = "SQLITE_BUSY", "SQLITE_FULL"


class Scope(NamedTuple):
    """What there is to count. By default, whatever is on disk."""

    through: int = UNBOUNDED  # The last game.
    records: int | None = None  # How many of that game's are committed, if it may have more.
    periods: tuple[Period, ...] = ()  # Those to keep totals for. With none, they stay as they are.
    checks: int = 0  # Goes up whenever every log must be looked at again.
    channel: ChannelFacts | None = None  # With none, those stay as they are.


class Closed(Exception):
    pass


class Index:
    def __init__(
        self, folder: ChannelFolder, progress: Callable[[Sequence[int]], Iterable[int]] = iter
    ) -> None:
        self._folder = folder
        self._progress = progress
        self._memory: sqlite3.Connection | None = None
        self._is_in_memory = False  # While the file cannot be had.
        self._counted: Scope | None = None  # None until every log has been looked at.
        self._stamp = ""  # Of the file, as this left it.
        self._unread: dict[int, LogError] = {}
        self._missing = 0  # The latest game that had no log when all were looked at.
        self._is_closing = False
        self._mutex = threading.Lock()

    def read(self, scope: Scope, query: Callable[[Tables], T]) -> T:
        """Takes a second for every few hundred games that the index lacks. Raises `Closed`."""
        with self._mutex:
            if self._is_closing:
                raise Closed
            is_put_back = self._missing and _stamp(self._folder.game(self._missing))
            if self._counted and (is_put_back or self._counted.checks != scope.checks):
                self._counted = None
            if not (self._is_in_memory and self._counted):
                try:
                    return self._read_file(scope, query)
                except (sqlite3.Error, OSError) as error:
                    logger.debug("%s: %s. It is kept in memory.", self._folder.index, error)
                    self._counted = None
            self._memory, self._is_in_memory = self._memory or _connect(":memory:"), True
            try:
                return self._read(self._memory, scope, query)
            finally:
                if not scope.through:  # Hundreds of channels may have no game yet.
                    self._memory.close()
                    self._memory = self._counted = None

    def close(self) -> None:
        """Seals the file with its checksum, by which damage at rest is found."""
        self._is_closing, path = True, self._folder.index
        with self._mutex, suppress(sqlite3.Error, OSError):
            if self._memory:
                self._memory.close()
            if self._stamp and self._stamp == _stamp(path):
                seal, checksum = _seal_and_checksum(path)
                if seal != checksum:
                    with closing(_connect(path)) as db:
                        db.execute(f"PRAGMA application_id = {checksum}")

    def _read_file(self, scope: Scope, query: Callable[[Tables], T]) -> T:
        if not self._folder.index.exists() and self._folder.is_away():
            raise FileNotFoundError("its folder is not there")  # A file would hinder its return.
        try:
            answer = self._open_and_read(scope, query)
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorname", "").startswith(_NO_FAULT_OF_THE_FILE):
                raise
            logger.info("%s is built again: %s", self._folder.index, error)
            self._remove(CACHES)
            answer = self._open_and_read(scope, query)
        if self._memory:
            self._memory.close()
        self._memory = None
        return answer

    def _open_and_read(self, scope: Scope, query: Callable[[Tables], T]) -> T:
        path = self._folder.index
        if not path.exists():
            self._remove(OLD_CACHES)
            path.touch(0o600)
            self._stamp = ""
        is_own = self._stamp and self._stamp == _stamp(path)
        if self._is_in_memory or not is_own:
            self._counted, self._is_in_memory = None, False
        seal, checksum = (0, 0) if is_own else _seal_and_checksum(path)
        with closing(_connect(path)) as db:
            if not (is_own or (seal == checksum if seal else _looks_sound(db) and not self._stamp)):
                raise sqlite3.DatabaseError("it is damaged")
            try:
                return self._read(db, scope, query)
            finally:
                db.close()  # Only then is Windows sure to have dated it.
                self._stamp = _stamp(path)

    def _read(self, db: sqlite3.Connection, scope: Scope, query: Callable[[Tables], T]) -> T:
        """A query's LogError, like `Closed`, keeps what has been read so far."""
        counted, self._counted, changes = self._counted, None, db.total_changes
        with db:
            db.execute("BEGIN IMMEDIATE")
            _prepare(db)
            is_there = self._catch_up(db, scope, counted)
            try:
                if self._is_closing:
                    raise Closed
                answer = query(Tables(db, self._unread))
            except (Closed, LogError):
                _unseal(db, changes)
                db.commit()
                self._counted = scope if is_there else None
                raise
            _unseal(db, changes)
        self._counted = scope if is_there else None
        return answer

    def _catch_up(self, db: sqlite3.Connection, scope: Scope, counted: Scope | None) -> bool:
        """False if the folder is away. It may yet be put back."""
        if scope == counted and not self._unread:
            return True
        if scope.channel:
            channel_rows.catch_up(db, scope.channel, counted.channel if counted else None)
        if counted:  # Only the latest games can have changed.
            first = max(1, min(counted.through, scope.through, *self._unread))
            numbers: Sequence[int] = range(first, scope.through + 1)
        else:
            first, numbers = 1, [n for n in self._folder.numbers() if n <= scope.through]
            self._missing = max({number - 1 for number in numbers}.difference(numbers), default=0)
        stem = f"{self._folder.path / self._folder.key}"  # A Path for each log would be slow.
        stamps = {number: _stamp(f"{stem}-{number}.jsonl") for number in numbers}
        noted = dict(db.execute("SELECT number, stamp FROM games WHERE number >= ?", [first]))
        stale = {number for number, was in noted.items() if not was or stamps.get(number) != was}
        index_rows.remove(db, stale)
        lacking = [number for number in numbers if number in stale or number not in noted]
        if len(lacking) > _MANY:
            index_rows.keep_totals(db, ())
        self._unread, last = {}, scope.through
        for number in self._progress(lacking):
            if self._is_closing:
                break
            self._add(db, number, stamps[number], scope.records if number == last else None)
        if scope.periods and not self._is_closing:
            index_rows.keep_totals(db, scope.periods)
        if is_away := 0 < last < UNBOUNDED and not stamps.get(last) and self._folder.is_away():
            self._unread[last] = LogError(self._folder.path, "their folder has been moved")
        return not is_away

    def _add(self, db: sqlite3.Connection, number: int, stamp: str, records: int | None) -> None:
        path = self._folder.game(number)
        try:
            game, contents = read_game(path, self._folder.disk)
            if records is not None and len(contents.records) != records:
                stamp = ""  # It is read again.
                del contents.records[records:]
            with making_sense(path):
                summary = index_rows.summary_of(match := fold(path, game, contents), number)
                results = tallying.results(match, number) if was_played_out(match) else None
                index_rows.add_odds(db, number, Odds.of(match))
                onlookers = tallying.onlookers(match, results) if results else []
        except LogError as error:
            if is_passing(error):
                self._unread[number] = error
            if is_passing(error) or is_gone(error):
                return
            logger.warning("Left out of the stats: %s", error)
            summary, results, onlookers = Summary(number, damage=error.why), None, []
        index_rows.add(db, summary, results, onlookers, stamp)

    def _remove(self, names: Iterable[str]) -> None:
        for name in names:
            (self._folder.path / name).unlink(missing_ok=True)


def _connect(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path, _WAIT_FOR_A_LOCK, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA secure_delete = ON")  # What is deleted may be somebody's name.
    db.execute("PRAGMA page_size = 1024")  # A game changes a row or two in each of many pages.
    return db


def _prepare(db: sqlite3.Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version == 0:
        for statement in index_rows.SCHEMA.split(";"):
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {index_rows.VERSION}")
    elif version != index_rows.VERSION:
        raise sqlite3.DatabaseError("another release made it")


def _unseal(db: sqlite3.Connection, changes: int) -> None:
    """If there have been more than those. A query may make some too, as it keeps a snapshot."""
    if db.total_changes != changes:
        db.execute("PRAGMA application_id = 0")


def _looks_sound(db: sqlite3.Connection) -> bool:
    """For a file that a crash has left with no seal."""
    return bool(db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))


def _seal_and_checksum(path: Path) -> tuple[int, int]:
    with path.open("rb") as file:
        seal, checksum = int.from_bytes(file.read(_HEADER)[_SEAL]), 0
        while block := file.read(2**18):
            checksum = zlib.crc32(block, checksum)
    return seal, checksum >> 1 or 1  # A positive number of 32 bits, and never the 0 for no seal.


def _stamp(path: Path | str) -> str:
    """Changes with the file. Empty if that cannot be told."""
    with suppress(OSError):
        status = stat(path)  # noqa: PTH116
        return f"{status.st_size}:{status.st_mtime_ns}"
    return ""
