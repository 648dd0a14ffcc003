"""One game's log and dice secret, open for writing.

Invariants:
- A secret is on disk before any record that commits to it, and leaves once it is revealed.
- No log or secret is ever replaced by one that holds less.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from bot.engine.events import Committed, Revealed
from bot.engine.game import AnyGame
from bot.engine.match import Match
from bot.engine.record import AnyRecord
from bot.storage.game import secret as secret_file
from bot.storage.game.reading import fold, game_in
from bot.storage.game.secret import Secret
from bot.storage.reopening import Missing, reopen
from eventstore import DISK, Contents, Disk, Displaced, Log, LogError, WriteFailed, read

logger = logging.getLogger(__name__)


class GameLog:
    """Every method blocks on the disk."""

    def __init__(self, path: Path, game: AnyGame, disk: Disk = DISK) -> None:
        self.path = path
        self.game = game
        self.records: list[AnyRecord] = []  # As they are stored.
        self.head = ""  # The hash of the last.
        self.is_missing = False  # As of the last attempt to open it.
        self._disk = disk
        self._log: Log[AnyRecord] | None = None
        self._stored_secret: bytes | None = None

    @classmethod
    def open(cls, path: Path, disk: Disk = DISK) -> Self:
        """Lock an existing log. Raises LogError."""
        self = cls(path, game_in(path, disk), disk)
        try:
            self._open()
        except WriteFailed as error:  # A full disk is no reason to abandon a game.
            contents = read(path, self.game.record, disk=disk)
            self.records, self.head = contents.records, "".join(contents.hashes[-1:])
            logger.warning("%s. It will be tried again.", error)
        return self

    @property
    def confirmed(self) -> bool:
        """False if the log could only be read: a writer that was killed may not have synced it."""
        return self._log is not None

    def confirm(self) -> None:
        """Try again to sync a log that could only be read, and to set its torn line aside."""
        if not (self.confirmed or self.is_missing):
            with suppress(LogError):
                self._open()

    def fold(self) -> Match:
        return fold(self.path, self.game, Contents(self.records))

    def find_secret(self) -> Secret | None:
        """The one that the log is committed to, if it is in its file."""
        if (seal := self._seal()) is None:
            secret_file.discard(self._disk, self.path, self._has_revealed)
            return None
        return secret_file.fetch(self._disk, self.path, seal)

    def append(self, records: Sequence[AnyRecord], secret: bytes) -> None:
        """With one sync. After a LogError, `records` is the disk's word, if that could be had."""
        try:
            try:
                self._append(records, secret)
            except Displaced:  # Opening it again puts back what it has lost.
                self.close()
                self._append(records, secret)
        except (LogError, OSError, ValueError) as error:
            self.close()
            with suppress(LogError):
                self._open()
            if isinstance(error, LogError):
                raise
            raise WriteFailed(self.path, getattr(error, "strerror", None) or str(error)) from error

    def close(self) -> None:
        if self._log:
            self._log.close()
        self._log = self._stored_secret = None

    def _append(self, records: Sequence[AnyRecord], secret: bytes) -> None:
        log = self._log or self._open()
        if records[0].n != len(log.records) + 1:
            raise WriteFailed(self.path, "the log on disk is not the one the bot left")
        if secret != self._stored_secret or not self._has_secret_file():
            log.check()  # A secret must not be left beside some other log.
            self._store(secret)
        log.append(*records)
        self.head = log.head
        if Revealed in map(type, records[-1].events[-1:]):
            secret_file.discard(self._disk, self.path, self._has_revealed)
            self._stored_secret = None

    def _open(self) -> Log[AnyRecord]:
        try:
            log = reopen(self.path, self.game.record, self.records, self._disk)
        except LogError as error:
            self.is_missing = not isinstance(error, WriteFailed)
            raise
        self.is_missing = log.records[: len(self.records)] != self.records
        if self.is_missing:
            log.close()
            raise Missing(self.path, "another log has taken its place")
        self._log, self.records, self.head = log, log.records, log.head
        return log

    def _store(self, secret: bytes) -> None:
        sealed = secret_file.fetch(self._disk, self.path, self._seal())
        if sealed and sealed.value != secret and not sealed.spent:
            raise WriteFailed(self.path, "its lost dice secret has just been found again")
        if sealed != Secret(secret):  # A spent one is kept until the log has revealed it.
            secrets = filter(None, (Secret(secret), sealed))
            secret_file.keep(self._disk, self.path, *secrets, is_revealed=self._has_revealed)
        self._stored_secret = secret

    def _has_secret_file(self) -> bool:
        try:
            return self._disk.stat(secret_file.secret_path(self.path))[1] > 0
        except OSError:
            return False

    def _has_revealed(self, secret: str) -> bool:
        return any(Revealed(secret) in record.of(Revealed) for record in reversed(self.records))

    def _seal(self) -> str | None:
        for event in (event for record in reversed(self.records) for event in record.events[::-1]):
            if isinstance(event, Committed | Revealed):
                return event.commitment if isinstance(event, Committed) else None
        return None
