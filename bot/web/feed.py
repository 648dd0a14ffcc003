"""Keeps one channel's pages up to date. It exists only while a page is watching.

The table only ever rings a bell here, and a page holds only the newest message. So neither a busy
channel nor a page that has stopped reading can make anything pile up.
"""

import asyncio
import logging
from math import inf

import msgspec

from bot.archive import stats
from bot.match.match import Match
from bot.match.view import view
from bot.table.bell import Bell
from bot.table.channel import Channel
from bot.table.room import Person
from bot.table.table import Table
from bot.web.frames import Camera, Data, banned_from

logger = logging.getLogger(__name__)

GAP = 0.1  # Seconds between two updates, at least.
MOST_MOMENTS = 3
LEADERS = 5


class Page:
    def __init__(self, *, trusted: bool) -> None:
        self.trusted = trusted  # It has shown the key.
        self._newest: asyncio.Queue[str] = asyncio.Queue(1)
        self.next = self._newest.get

    def post(self, message: str) -> None:
        if self._newest.full():
            self._newest.get_nowait()
        self._newest.put_nowait(message)


class Feed:
    def __init__(self, channel: Channel, player: Person | None) -> None:
        self.pages: set[Page] = set()
        self._channel = channel
        self._player = player  # Whoever plays a practice game from the control room.
        self._bell = Bell()
        self._sent: object = None
        self._leaders: list[Data] | None = None
        self._told = (0, 0)  # The game and the record that pages have last heard of.
        self._replay: list[Data] = []  # The shots still to come, from the one on show.
        self._replay_due = inf
        channel.watchers.add(self._bell.ring)
        self._task = asyncio.create_task(self._run())

    def add(self, page: Page) -> None:
        self.pages.add(page)
        self._send_afresh()

    def remove(self, page: Page) -> None:
        self.pages.discard(page)
        self._send_afresh()

    def replay(self, shots: list[Data]) -> None:
        """Show a past game until it ends or a real one begins. No shots stops it."""
        self._replay = list(shots)
        self._replay_due = asyncio.get_running_loop().time() + shots[0]["seconds"] if shots else inf
        self._send_afresh()

    def close(self) -> None:
        self._channel.watchers.discard(self._bell.ring)
        self._task.cancel()

    def _send_afresh(self) -> None:
        self._sent = None
        self._bell.ring()

    async def _run(self) -> None:
        now = asyncio.get_running_loop().time
        while True:
            async with self._channel.settled() as table:
                if self._replay and table.match and not table.match.over:
                    self.replay([])
                elif now() >= self._replay_due:
                    self.replay(self._replay[1:])
                try:
                    self._update(table)
                except Exception:
                    logger.exception("%s: the pages missed an update.", self._channel.name)
            await asyncio.sleep(GAP)
            await self._bell.wait(self._replay_due - now())

    def _update(self, table: Table) -> None:
        match, clock = table.match, table.pace.turn_clock
        position = table.series.number, len(match.records) if match else 0
        if match and not match.over:
            self._leaders = None
        elif self._leaders is None or position != self._told:
            self._leaders = _leaders(table)
        signs = position, clock.turn, clock.due, table.offline, table.trouble, self._leaders
        if signs == self._sent:
            return
        show = self._live(table, match) | {"leaders": self._leaders or []}
        self._sent, self._told = signs, position
        public = _encoded({"show": self._replayed() if self._replay else show})
        trusted = any(page.trusted for page in self.pages)
        private = _encoded({"show": show, "desk": self._desk(table)}) if trusted else ""
        for page in self.pages:
            page.post(private if page.trusted else public)

    def _live(self, table: Table, match: Match | None) -> Data:
        if match is None:
            return {"id": 0, "frame": None, "moments": []}
        camera = Camera(match, table.settings.theme, match.hidden, banned_from(match))
        game, heard = self._told
        news = match.records[heard:] if game == table.series.number else []
        return {
            "id": table.series.number,
            "frame": camera.frame(),
            "moments": [*filter(None, map(camera.moment, news))][-MOST_MOMENTS:],
            "clock": _countdown(table, match),
            "offline": table.offline is not None,
            "age": table.clock.wall() - match.records[-1].at.timestamp(),
        }

    def _replayed(self) -> Data:
        shot = self._replay[0]
        self._replay[0] = shot | {"moment": None}  # Acted out once, however often it is sent.
        moments = [shot["moment"]] if shot["moment"] else []
        return {"id": "replay", "frame": shot["frame"], "moments": moments, "replay": True}

    def _desk(self, table: Table) -> Data:
        match, player = table.match, self._player
        desk: Data = {
            "mark": table.mark,
            "offline": table.offline,
            "trouble": table.trouble,
            "replaying": bool(self._replay),
            "overlays": sum(not page.trusted for page in self.pages),
        }
        if match and player:
            own = view(match, set(match.hidden) - {player.id}) if match.turn == player.id else {}
            desk["you"] = {
                "id": player.id,
                "in": match.is_in(player.id),
                "moves": own.get("moves", []),
                "playable": own.get("playable", []),
            }
        return desk


def _countdown(table: Table, match: Match) -> Data | None:
    """Viewers see the stream late, so it reaches zero for them just as the real clock does."""
    if match.over or match.crowded:
        return None
    clock = table.pace.turn_clock
    return {
        "left": max(0, clock.left(table.clock.now()) - table.settings.delay),
        "of": match.rules.signup if match.phase == "lobby" else match.rules.turn,
        "running": clock.running,
    }


def _leaders(table: Table) -> list[Data] | None:
    """None until the past games have been counted."""
    if (tallies := table.desk.scorer.tallies()) is None:
        return None
    if table.match and (banned := banned_from(table.match)):
        tallies = {player: tally for player, tally in tallies.items() if player not in banned}
    best = stats.leaders(tallies, LEADERS)
    return [{"name": tally.name, "wins": tally.wins, "games": tally.games} for tally in best]


def _encoded(message: Data) -> str:
    return msgspec.json.encode(message).decode()
