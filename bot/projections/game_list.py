"""A line for each of a channel's games. A log is read again only once it has changed."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from bot.engine.people import PlayerId
from bot.storage.folders import GAMES_CACHE, ChannelFolder
from bot.storage.reading import load, making_sense
from eventstore import LogError


class Summary(Struct, frozen=True, array_like=True):
    opened: float
    game: str
    players: int
    moves: int
    phase: Literal["lobby", "playing", "over", "stopped"]
    winner: PlayerId | None
    winner_name: str


_Cache = dict[int, tuple[tuple[int, int], Summary]]


def summaries(folder: ChannelFolder, numbers: Iterable[int]) -> dict[int, Summary | LogError]:
    """Blocks on the disk."""
    cached, found = _cached(folder), dict[int, Summary | LogError]()
    fresh: _Cache = {}
    stem = f"{folder.path / folder.key}"  # A Path for each log would take longer than the rest.
    for number in numbers:
        version = _version(f"{stem}-{number}.jsonl")
        try:
            known = cached.get(number)
            summary = known[1] if known and known[0] == version else _read(folder.game(number))
            found[number], fresh[number] = summary, (version, summary)
        except LogError as error:
            found[number] = error
    if fresh != cached:
        with suppress(OSError):  # Without the cache the next listing is slower, no more.
            folder.disk.put(folder.path / GAMES_CACHE, msgspec.json.encode(fresh))
    return found


def _read(path: Path) -> Summary:
    with making_sense(path):
        match = load(path)
        board, winner = match.board, match.board.winner
        return Summary(
            opened=match.records[0].at.timestamp(),
            game=match.game.name,
            players=len(board.seated or match.entrants),
            moves=len(board.moves()),
            phase="stopped" if board.stopped else board.phase,
            winner=winner,
            winner_name=match.people[winner].name if winner else "",
        )


def _version(path: str) -> tuple[int, int]:
    with suppress(OSError):  # Reading it names the cause.
        status = os.stat(path)  # noqa: PTH116
        return status.st_size, status.st_mtime_ns
    return 0, 0


def _cached(folder: ChannelFolder) -> _Cache:
    try:
        return msgspec.json.decode(folder.disk.read(folder.path / GAMES_CACHE), type=_Cache)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return {}
