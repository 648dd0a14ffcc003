"""A channel's run of games, of which the latest is open for writing."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.engine.game import AnyGame
from bot.engine.match import Match
from bot.engine.record import AnyRecord
from bot.storage.folders import ChannelFolder
from bot.storage.game.game_log import GameLog
from bot.storage.game.reading import Empty
from bot.storage.game.secret import Secret
from eventstore import Locked, LogError

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoredGame:
    """The latest game, as the disk has it."""

    number: int = 0  # Even if its log is unreadable or gone.
    match: Match | None = None
    head: str = ""
    secret: Secret | None = None
    confirmed: bool = True  # See `GameLog.confirmed`.
    missing: bool = False  # Its log has been taken from under the bot.
    unreadable: bool = False


class GameStore:
    """Every method blocks on the disk."""

    def __init__(self, folder: ChannelFolder) -> None:
        self._folder = folder
        self._number = 0
        self._log: GameLog | None = None

    def restore(self, at_least: int = 0) -> StoredGame:
        """Lock the latest log. No number up to `at_least` is free. Raises only `Locked`."""
        self._number = at_least
        for number in reversed([n for n in self._folder.numbers() if n >= at_least]):
            path, self._number = self._folder.game(number), number
            try:
                self._log = GameLog.open(path, self._folder.disk)
                stored = self._read()
            except Locked:
                raise
            except Empty:
                self.close()
                self._number = max(at_least, number - 1)
                continue
            except LogError as error:
                self.close()
                logger.error("%s. If it is damaged, `sixshot repair` can mend it.", error)
                return StoredGame(number, unreadable=True)
            if stored.match and stored.match.commitment and not stored.secret:
                logger.warning("%s: its dice secret is lost, so play goes on with a new one.", path)
            return stored
        return StoredGame(self._number)

    def append(
        self, number: int, game: AnyGame, records: Sequence[AnyRecord], secret: bytes
    ) -> str:
        """Returns the last record's hash. After a LogError, ask `latest` what the disk holds."""
        if self._log and number == self._number:
            self._log.append(records, secret)
            return self._log.head
        if self._log:
            self._log.confirm()  # Its last chance.
        log = GameLog(self._folder.game(number), game, self._folder.disk)
        try:
            log.append(records, secret)
        finally:  # The game before is closed for good unless this one has left nothing on disk.
            if log.records:
                self._switch_to(number, log)
            elif not self._remove_if_empty(log):
                self._switch_to(number - 1, None)
        return log.head

    def latest(self) -> StoredGame:
        try:
            return self._read()
        except LogError:
            self.close()
            return StoredGame(self._number, unreadable=True)

    def close(self) -> None:
        if self._log:
            self._log.close()
        self._log = None

    def _read(self) -> StoredGame:
        if (log := self._log) is None:
            return StoredGame(self._number)
        match = log.fold()
        return StoredGame(
            self._number,
            match,
            log.head,
            log.find_secret(),
            confirmed=log.confirmed,
            missing=log.is_missing,
        )

    def _switch_to(self, number: int, log: GameLog | None) -> None:
        if before := self._log:
            before.close()
            with suppress(OSError):  # The bot never writes that log again.
                self._folder.disk.remove(before.path.with_name(f"{before.path.name}.lock"))
        self._number, self._log = number, log

    def _remove_if_empty(self, log: GameLog) -> bool:
        log.close()
        try:
            if self._folder.disk.stat(log.path)[1]:
                return False
        except OSError as error:
            return isinstance(error, FileNotFoundError | NotADirectoryError)
        with suppress(OSError):
            self._folder.disk.remove(log.path)
        return True
