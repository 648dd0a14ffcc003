"""Whole games, decided by the real rules and written by the real log."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from random import Random
from uuid import UUID

from bot.engine.commands import Command, Join, Next, Open, Start
from bot.engine.decide import execute
from bot.engine.house_rules import HouseRules
from bot.engine.match import Match
from bot.engine.people import Person
from bot.engine.record import AnyRecord
from bot.games import game_of
from eventstore import Disk, Log

HOST = Person("1", "host", "Host", mod=True)

_LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


class _UnsyncedDisk(Disk):
    """For setting up, which is not timed."""

    def sync(self, file: int) -> None:
        pass

    def sync_folder(self, folder: Path) -> None:
        pass


_UNSYNCED_DISK = _UnsyncedDisk()


def person(number: int) -> Person:
    """As on Twitch, where an id is nine digits."""
    return Person(str(100_000_000 + number), f"viewer{number}", f"Viewer{number}")


def secret(seed: object) -> bytes:
    return sha256(str(seed).encode()).digest()


def next_move(match: Match, player: str) -> Command:
    """What the bot would do for a player who left no plan."""
    game, state = match.game, match.state
    move: Command = (
        game.crowd_move(state, player, None)
        if game.crowd_move
        else game.default_move(state, player)
    )
    return move


def play(
    rules: HouseRules, people: Sequence[Person], seed: int, opened: datetime = _LONG_AGO
) -> list[AnyRecord]:
    match, random = Match(game_of(rules), rules), Random(seed)

    def act(command: Command, by: Person | None) -> None:
        at = opened + timedelta(seconds=12.345 * len(match.records))
        message = str(UUID(int=random.getrandbits(128))) if by else ""
        execute(match, command, by=by, at=at, secret=secret(seed), message=message)

    act(Open(rules), HOST)
    for each in people:
        act(Join(), each)
    act(Start(), HOST)
    while not match.over:
        if match.turn:
            act(next_move(match, match.turn), match.people[match.turn])
        else:
            act(Next(), None)
    return match.records


def write(path: Path, records: Sequence[AnyRecord]) -> None:
    opening = records[0].command
    assert isinstance(opening, Open)
    game = game_of(opening.rules)
    with Log(path, game.record, disk=_UNSYNCED_DISK) as log:
        log.append(*records)
    path.with_name(f"{path.name}.lock").unlink(missing_ok=True)
