"""The control room's timeline: a row for each move, kept up as the game's log grows."""

from bisect import bisect_right
from uuid import uuid4

from bot.chat.renderer import Renderer
from bot.chat.theme import Theme
from bot.engine.commands import Hosting, Kick, Next
from bot.engine.events import ScrewUp
from bot.engine.lines import Line
from bot.engine.match import Match
from bot.engine.record import AnyRecord
from bot.engine.rewinds import movers, void_moves
from bot.projections.frames import Data
from bot.projections.hidden_names import HiddenNames
from bot.projections.timeline import is_minor, seconds, step_text


class MoveList:
    """Each record is told once, unless the words or who may be shown have changed since."""

    def __init__(self, whole: Match) -> None:
        self.whole = whole
        self._told = whole.refolded(0)
        self._rows: list[Data] = []
        self._basis: object = None
        self._edition = ""

    def since(self, edition: str, after: int, theme: Theme, hidden: HiddenNames) -> Data:
        """What a page lacks that has this edition up to record `after`.

        A row replaces any that the page has with the same `first`.
        """
        whole = self.whole
        basis = theme, set(whole.private_hands), hidden.players(), set(hidden.names())
        if basis != self._basis:
            self._basis, self._edition = basis, uuid4().hex
            self._told, self._rows = whole.refolded(0), []
        self._catch_up(theme, hidden)
        known = after if edition == self._edition else 0
        return {
            "edition": self._edition,
            "record": len(whole.records),
            "rows": self._rows[bisect_right(self._rows, known, key=lambda row: row["n"]) :],
            "standing": whole.board.moves(),
            "void": sorted(void_moves(whole)),
        }

    def _catch_up(self, theme: Theme, hidden: HiddenNames) -> None:
        match, records, private = self._told, self.whole.records, self.whole.private_hands
        for record in records[len(match.records) :]:
            match.replay([record])
            n = record.n
            if is_minor(record) and n < len(records) and is_minor(records[n]):
                continue
            first = self._rows[-1]["n"] + 1 if self._rows else 1
            if is_minor(record) and self._rows and is_minor(records[first - 2]):
                first = self._rows.pop()["first"]
            renderer, cause = Renderer(theme, match, n, hidden), _cause(match, record)
            self._rows.append(
                {
                    "n": n,
                    "first": first,
                    "at": record.at,
                    "seconds": seconds(match, record),
                    "text": step_text(match, record, private, renderer),
                    "cause": cause and renderer.render(cause),
                    "rewind": record.rewinds,
                    "screw_up": any(isinstance(event, ScrewUp) for event in record.events),
                }
            )


def _cause(match: Match, record: AnyRecord) -> Line | None:
    """Who or what made the record."""
    command, by = record.command, record.by
    if is_minor(record):
        return None
    if by:
        key = "mod" if isinstance(command, Hosting) else "player"
        return Line(f"page.cause.{key}", player=by.id)
    if isinstance(command, Kick):
        return Line("page.cause.ban")
    players = movers(record) if isinstance(command, Next) else []
    if len(players) == 1 and match.misses.get(players[0], 0) > match.rules.misses:
        return Line("page.cause.autopilot")
    return Line("page.cause.clock" if players else "page.cause.bot")
