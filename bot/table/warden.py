"""Real stakes: timing out those who lose, and lifting what the bot gave and nothing else.

A timeout outlives its game, so those outstanding are kept in a file of their own. Each is written
there before it is given: on IRC a ban that the bot forgot would be permanent.
"""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

import msgspec
from msgspec import Struct

from bot.archive.shelf import Shelf
from bot.games.seats import PlayerId
from bot.match.match import Match
from bot.table.room import Done, Outcome, Refused, Retry, Room

logger = logging.getLogger(__name__)

_FOREVER = 2.0**40  # JSON has no infinity.


class Penalty(Struct):
    target: str
    game: int
    seconds: int
    until: float
    reason: str
    pardoned: bool = False


class _Ledger(Struct):
    ours: dict[PlayerId, Penalty] = {}
    theirs: dict[PlayerId, float] = {}  # Until when a mod's own ban or timeout runs.


@dataclass(frozen=True, slots=True)
class Order:
    player: PlayerId
    penalty: Penalty
    lift: bool

    async def serve(self, room: Room) -> Outcome:
        penalty = self.penalty
        if self.lift:
            return await room.lift(penalty.target)
        return await room.time_out(penalty.target, penalty.seconds, penalty.reason)


class Warden:
    """Its times are Unix times. One order is out at a time: `next_order`, then `served`."""

    def __init__(self, room: Room, shelf: Shelf) -> None:
        self.unsaved = False
        self._room = room
        self._shelf = shelf
        self._ledger = _Ledger()
        self._to_give: dict[PlayerId, bool] = {}  # Whether it may have got through already.
        self._order: Order | None = None
        self._not_before = -inf

    def take_up(self) -> None:
        try:
            data = self._shelf.disk.read(self._shelf.timeouts)
            self._ledger = msgspec.json.decode(data, type=_Ledger)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, msgspec.DecodeError) as error:
            logger.error("%s: %s. Check the channel's ban list.", self._shelf.timeouts, error)

    def save(self) -> None:
        """Blocks on the disk."""
        self.unsaved = False
        try:
            if self._ledger.ours or self._ledger.theirs:
                self._shelf.disk.put(self._shelf.timeouts, msgspec.json.encode(self._ledger))
            else:
                self._shelf.disk.remove(self._shelf.timeouts)
        except OSError as error:
            logger.warning("No new timeouts, since they cannot be noted: %s", error.strerror)
            for player in [player for player, tried in self._to_give.items() if not tried]:
                del self._to_give[player], self._ledger.ours[player]

    def sentence(
        self, match: Match, game: int, out: Iterable[PlayerId], reason: str, now: float
    ) -> None:
        seconds = match.rules.timeout
        for player in out if seconds else ():
            gone, person = match.standing.out.get(player), match.people[player]
            if gone is None or gone.why in ("kicked", "banned") or person.mod:
                continue
            if player in match.silenced or self._ledger.theirs.get(player, 0) > now:
                continue
            earlier = self._ledger.ours.get(player)
            if (target := self._room.target(person)) and (not earlier or earlier.target == target):
                self._to_give[player] = bool(earlier)
                self._ledger.ours[player] = Penalty(target, game, seconds, now + seconds, reason)
                self.unsaved = True

    def review(self, match: Match, game: int) -> None:
        """Pardon those whom a rewind has brought back, and forget who is no longer of concern."""
        for player, penalty in self._ledger.ours.items():
            if penalty.game == game and player not in match.standing.out and not penalty.pardoned:
                penalty.pardoned = self.unsaved = True
        for player in [player for player in self._ledger.theirs if player not in match.joined]:
            del self._ledger.theirs[player]
            self.unsaved = True

    def overruled(self, match: Match | None, player: PlayerId, until: float) -> None:
        """A mod has dealt with this person, so the bot must not touch what now holds."""
        # An IRC ban stands beside the bot's, which must still be lifted. A Twitch one replaces it.
        if self._room.traits.timeouts_expire or self._to_give.get(player) is False:
            self._close(player)
        if match and match.rules.timeout and player in match.joined:
            self._ledger.theirs[player] = min(until, _FOREVER)
            self.unsaved = True

    @property
    def due(self) -> float:
        if self._order:
            return inf
        times = (
            -inf if penalty.pardoned or player in self._to_give else penalty.until
            for player, penalty in self._ledger.ours.items()
        )
        return max(self._not_before, min(times, default=inf))

    def next_order(self, now: float) -> Order | None:
        if self._order or self.unsaved or now < self._not_before:
            return None
        for player, penalty in list(self._ledger.ours.items()):
            expired = now >= penalty.until
            if not (expired or penalty.pardoned):
                if player in self._to_give:
                    self._to_give[player] = True
                    self._order = Order(player, penalty, lift=False)
            elif self._to_give.get(player) is False or (
                expired and self._room.traits.timeouts_expire
            ):
                self._close(player)
            else:
                self._order = Order(player, penalty, lift=True)
            if self._order:
                break
        return self._order

    def served(self, outcome: Outcome, now: float) -> Refused | None:
        """Returns the platform's refusal to give a timeout, if that is what this was."""
        order, self._order = self._order, None
        if order is None or self._ledger.ours.get(order.player) is not order.penalty:
            return None
        if isinstance(outcome, Retry):
            self._not_before = now + outcome.after
        elif isinstance(outcome, Done) and not order.lift:
            del self._to_give[order.player]
            order.penalty.until, self.unsaved = now + order.penalty.seconds, True
        else:
            self._close(order.player)
        if isinstance(outcome, Refused):
            what = "lift" if order.lift else "give"
            logger.warning("%s: could not %s a timeout: %s", self._room.name, what, outcome.why)
        return outcome if isinstance(outcome, Refused) and not order.lift else None

    def _close(self, player: PlayerId) -> None:
        self._to_give.pop(player, None)
        if self._ledger.ours.pop(player, None):
            self.unsaved = True
