"""Each player's record, from the logs alone.

Games that can no longer be rewound are summed once, into a cache that may be deleted at any time.
The latest game is added at each asking, so a rewind corrects the figures at once.
"""

import heapq
import logging
from contextlib import suppress
from typing import TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.archive.shelf import Shelf, load
from bot.games.seats import PlayerId, folded
from bot.match.match import Match
from eventstore import LogError

logger = logging.getLogger(__name__)

ALL = "all"  # In place of a game's name: every game together.


class Tally(Struct, frozen=True, array_like=True, gc=False):
    login: str
    name: str
    games: int = 0
    wins: int = 0
    pulls_survived: int = 0
    steals: int = 0
    streak: int = 0  # Wins in a row, up to now.
    best_streak: int = 0
    luck: float = 0.0  # How often the odds said they would go out, less how often they did.
    right_guesses: int = 0


Tallies: TypeAlias = dict[PlayerId, Tally]


class Past(Struct, frozen=True):
    """A channel's games up to and including number `through`."""

    through: int = 0
    count: int = 0  # Of logs, so that a deleted one is noticed. Whatever edits one drops the cache.
    by_game: dict[str, Tallies] = {}

    def tallies(self, game: str, latest: Match | None) -> Tallies:
        before = self.by_game.get(game, {})
        if latest and game in (ALL, latest.game.name):
            return before | _after(latest, before)
        return before


def leaders(tallies: Tallies, most: int) -> list[Tally]:
    return heapq.nlargest(most, (tally for tally in tallies.values() if tally.wins), key=merit)


def merit(tally: Tally) -> tuple[int, int]:
    return tally.wins, -tally.games


def named(tallies: Tallies, name: str) -> Tally | None:
    found = (t for t in tallies.values() if name in (t.login.casefold(), folded(t.name)))
    return max(found, key=lambda tally: tally.games, default=None)


def catch_up(shelf: Shelf, through: int) -> Past:
    """Blocks on the disk, and for seconds if the cache is gone."""
    try:
        return _catch_up(shelf, through)
    except (OSError, LookupError) as error:
        logger.warning("The stats of %s cannot be counted: %r", shelf.channel, error)
        return Past(through)


def _catch_up(shelf: Shelf, through: int) -> Past:
    numbers = [number for number in shelf.numbers() if number <= through]
    past = _cached(shelf)
    summed = [number for number in numbers if number <= past.through]
    if past.through > through or past.count != len(summed):
        past, summed = Past(by_game={}), []
    if numbers == summed:
        return replace(past, through=through)
    for number in numbers[len(summed) :]:
        try:
            match = load(shelf.path(number), shelf.disk)
        except LogError as error:
            logger.warning("Left out of the stats: %s", error)
            continue
        for game in (ALL, match.game.name):
            tallies = past.by_game.setdefault(game, {})
            tallies.update(_after(match, tallies))
    past = Past(through, len(numbers), past.by_game)
    with suppress(OSError):  # Without the cache the next start is slower, no more.
        shelf.disk.put(shelf.stats_cache, msgspec.json.encode(past))
    return past


def _cached(shelf: Shelf) -> Past:
    try:
        return msgspec.json.decode(shelf.disk.read(shelf.stats_cache), type=Past)
    except (OSError, ValueError, msgspec.DecodeError):
        return Past()


def _after(match: Match, before: Tallies) -> Tallies:
    """The new tallies of those whom a game touched. Only a game played to its end counts."""
    standing = match.standing
    if not match.over or standing.stopped:
        return {}
    after: Tallies = {}
    fans = [fan for fan, player in match.backs.items() if player == standing.winner]
    for player in (*standing.seated, *fans):
        person = match.people[player]
        blank = Tally(person.login, person.name)
        after[player] = replace(before.get(player, blank), login=person.login, name=person.name)
    for fan in fans:
        after[fan] = replace(after[fan], right_guesses=after[fan].right_guesses + 1)
    for player in standing.seated:
        after[player] = _played(after[player], won=player == standing.winner)
    for player, kind, risk, lost in match.game.gambles(event for _, event in standing.events):
        tally = after[player]
        after[player] = replace(
            tally,
            pulls_survived=tally.pulls_survived + (kind == "pull" and not lost),
            steals=tally.steals + (kind == "steal" and not lost),
            luck=tally.luck + risk - lost,
        )
    return after


def _played(tally: Tally, *, won: bool) -> Tally:
    streak = tally.streak + 1 if won else 0
    best = max(streak, tally.best_streak)
    return replace(
        tally, games=tally.games + 1, wins=tally.wins + won, streak=streak, best_streak=best
    )
