"""Keeps a channel's stats current, without ever counting on the table's own time."""

from collections.abc import Callable

from bot.archive import stats
from bot.archive.series import Series
from bot.table.inputs import Counted


class Scorer:
    def __init__(self, series: Series) -> None:
        self._series = series
        self._counted: Counted | None = None
        self._counting = False

    def tallies(self, game: str = stats.ALL) -> stats.Tallies | None:
        """None while they are being counted."""
        if self._counted and self._counted.version == self._version:
            return self._counted.total.by_game.get(game, {})
        return None

    def errand(self) -> Callable[[], Counted] | None:
        """Slow work, to be done off the table's queue. Its result goes to `counted`."""
        version, before, shelf = self._version, self._counted, self._series.shelf
        if self._counting or (before and before.version == version):
            return None
        self._counting = True
        through, ended_at = version

        def count() -> Counted:
            past = before.past if before else None
            if past is None or past.through != through:
                past = stats.catch_up(shelf, through)
            return Counted(version, past, stats.with_latest(shelf, past) if ended_at else past)

        return count

    def counted(self, counted: Counted) -> None:
        self._counted, self._counting = counted, False

    @property
    def _version(self) -> tuple[int, int]:
        """The games that are closed for good, and the record at which the latest ended, or 0."""
        match = self._series.match
        return max(0, self._series.number - 1), len(match.records) if match and match.over else 0
