"""A game's log, read as records of its own game and folded."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.engine.game import AnyGame
from bot.engine.match import NONSENSE, Incoherent, Match
from bot.engine.record import AnyRecord
from bot.games import GAMES
from eventstore import DISK, Contents, Damaged, Disk, LogError, read

_GAME = re.compile(rb'"game"\s*:\s*"(\w+)"')
_START = 16_384  # Bytes, in which the first record names its game.


class Empty(LogError):
    """A crash came between making the file and writing its first line."""


def game_in(path: Path, disk: Disk = DISK) -> AnyGame:
    """If the log names no listed game, then any: reading it as that one says what is wrong."""
    try:
        found = _GAME.search(disk.peek(path, _START))
    except OSError as error:  # A moment later it might be read as the wrong game, and seem damaged.
        raise LogError(path, f"it cannot be read: {error.strerror or error}") from error
    return GAMES.get(found[1].decode() if found else "") or next(iter(GAMES.values()))


def read_game(path: Path, disk: Disk = DISK) -> tuple[AnyGame, Contents[AnyRecord]]:
    """Records as they are stored, not yet upcast. Raises LogError."""
    game = game_in(path, disk)
    return game, read(path, game.record, disk=disk)


def load(path: Path, disk: Disk = DISK) -> Match:
    """A game as its log stands. Raises LogError."""
    return fold(path, *read_game(path, disk))


def is_passing(error: LogError) -> bool:
    """Whether the log is there and may be sound, but could not be read just now."""
    return isinstance(error.__cause__, OSError) and not is_gone(error)


def is_gone(error: LogError) -> bool:
    return isinstance(error.__cause__, FileNotFoundError | NotADirectoryError)


def fold(path: Path, game: AnyGame, contents: Contents[AnyRecord]) -> Match:
    if not contents.records:
        raise Empty(path, "it holds no game" + (": line 1 is unfinished" if contents.torn else ""))
    try:
        return Match.of(game, contents.records)
    except Incoherent as error:
        line = contents.lines[error.n - 1] if contents.lines else error.n
        raise Damaged(path, line, str(error)) from error


@contextmanager
def making_sense(path: Path) -> Iterator[None]:
    """For telling or counting a game. A forged log can fold, and still be no game at all."""
    try:
        yield
    except (*NONSENSE, RuntimeError, StopIteration) as error:
        why = "it holds a move that the rules would not make; `sixshot verify` names the line"
        raise LogError(path, why) from error
