"""How many lotteries each person has lost since they last played."""

from collections import Counter
from collections.abc import Mapping

from bot.engine.people import PlayerId
from bot.storage.channel.channel_events import SeatsFilled


class Waits:
    """The latest game is kept apart, since `sixshot repair` can take its lottery back."""

    def __init__(self) -> None:
        self.latest = SeatsFilled(game=0)
        self._earlier: Counter[PlayerId] = Counter()

    def before(self, game: int) -> Mapping[PlayerId, int]:
        """As things stand for the lottery of the latest game, or of one to come."""
        waits = self._earlier.copy()
        if self.latest.game < game:
            _count(self.latest, waits)
        return waits

    def apply(self, event: SeatsFilled) -> None:
        if event.game != self.latest.game:
            _count(self.latest, self._earlier)
        self.latest = event


def _count(event: SeatsFilled, waits: Counter[PlayerId]) -> None:
    waits.update(event.unseated)
    for player in event.seated:
        del waits[player]
