"""Keeps one channel's pages up to date. It exists only while a page is watching.

It subscribes to the channel's committed records and keeps only the last few, and a page holds only
the newest message. So neither a busy channel nor a page that has stopped reading can make anything
pile up.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Sequence
from math import inf

import msgspec
from msgspec.structs import replace

from bot.channel.core import Channel
from bot.channel.effects import Publish, Replay
from bot.channel.inputs import Overlay
from bot.engine.lines import Line
from bot.engine.match import Match
from bot.engine.people import Person, PlayerId
from bot.projections.frames import Data, FrameBuilder, has_moment
from bot.projections.page_schema import Step
from bot.projections.retelling import Retelling
from bot.runtime.captioner import NO_OVERLAY
from bot.runtime.driver import Driver
from bot.runtime.wakeup import Wakeup
from bot.web.control_state import ControlState, control_state
from bot.web.log_reader import LogReader
from bot.web.standings_view import leaderboards
from eventstore import LogError

logger = logging.getLogger(__name__)

GAP = 0.1  # Seconds between two updates, at least.
PULSE = 2.0  # Seconds of silence after which a control room is told that the bot still runs.
MOST_MOMENTS = 20  # In one update. A page drops what it has no time to act out.


class Page:
    def __init__(self, *, trusted: bool) -> None:
        self.trusted = trusted  # It has shown the key.
        self._newest: asyncio.Queue[str] = asyncio.Queue(1)

    async def next(self) -> str:
        try:
            async with asyncio.timeout(PULSE if self.trusted else None):
                return await self._newest.get()
        except TimeoutError:
            return "{}"

    def post(self, message: str) -> None:
        if self._newest.full():
            self._newest.get_nowait()
        self._newest.put_nowait(message)


class Feed:
    def __init__(self, channel: Driver, reader: LogReader, player: Person | None) -> None:
        self.pages: set[Page] = set()
        self._channel = channel
        self._reader = reader
        self._player = player  # Whoever plays a practice game from the control room.
        self._wakeup = Wakeup()
        self._sent: object = None
        self._news: deque[Publish] = deque(maxlen=MOST_MOMENTS)
        self._replay: list[Step] = []  # The steps still to come, from the one on show.
        self._replay_names: frozenset[PlayerId] = frozenset()
        self._replay_due = inf
        self._asked: Replay | None = None  # By `!rr replay`, and not yet read from its log.
        self._reported = Overlay()
        self._captioner = channel.captioner
        if self._captioner:
            self._captioner.watchers.add(self._wakeup.set)
        channel.subscribers.add(self._follow)
        channel.replayer = self._ask_for
        self._task = asyncio.create_task(self._run())

    @property
    def overlays(self) -> int:
        return sum(not page.trusted for page in self.pages)

    def add(self, page: Page) -> None:
        self.pages.add(page)
        self._pages_changed()

    def remove(self, page: Page) -> None:
        self.pages.discard(page)
        self._pages_changed()

    def stop_replay(self) -> None:
        self._replay_from([])

    def close(self) -> None:
        self._channel.subscribers.discard(self._follow)
        self._channel.replayer = None
        self._channel.submit(Overlay())
        if self._captioner:
            self._captioner.watchers.discard(self._wakeup.set)
        self._task.cancel()

    def _pages_changed(self) -> None:
        if self._captioner:
            self._captioner.set_overlay(is_open=self.overlays > 0)
        self._send_afresh()

    def _follow(self, committed: Sequence[Publish]) -> None:
        news = [each for each in committed if has_moment(each.record)]
        if news and self._replay:
            self.stop_replay()
        self._news.extend(news)
        self._wakeup.set()

    def _ask_for(self, replay: Replay) -> None:
        self._asked = replay
        self._wakeup.set()

    async def _begin(self, replay: Replay) -> None:
        """It runs until its game ends, or real play goes on."""
        try:
            timeline = await self._reader.timeline(self._channel, replay.number, replay.start)
        except (LogError, OSError) as error:
            logger.warning("%s: that game cannot be replayed: %s", self._channel.name, error)
        else:
            self._replay_names = timeline.named
            self._replay_from(timeline.steps)

    def _replay_from(self, steps: list[Step]) -> None:
        self._replay = list(steps)
        self._replay_due = asyncio.get_running_loop().time() + steps[0].seconds if steps else inf
        self._send_afresh()

    def _send_afresh(self) -> None:
        overlay = Overlay(is_open=self.overlays > 0, replaying=bool(self._replay))
        if overlay != self._reported:
            self._reported = overlay
            self._channel.submit(overlay)
        self._sent = None
        self._wakeup.set()

    async def _run(self) -> None:
        now = asyncio.get_running_loop().time
        while True:
            asked, self._asked = self._asked, None
            if asked and self.overlays:
                await self._begin(asked)
            context, wall = self._channel.core.context, self._channel.now().wall
            ever = dict(context.state.bans)  # A copy, since the core may be on a thread.
            bans = {player: ban for player, ban in ever.items() if ban and ban.holds(wall)}
            in_play = context.match and not (context.match.over or context.match.paused)
            if self._replay and (in_play or not self._replay_names.isdisjoint(bans)):
                self.stop_replay()
            elif now() >= self._replay_due:
                self._replay_from(self._replay[1:])
            try:
                self._update(self._channel.core, hash(frozenset(bans)) & 0xFFFFFFFF)
            except Exception:
                logger.exception("%s: the pages missed an update.", self._channel.name)
            await asyncio.sleep(GAP)
            ends = (ban.until - wall for ban in bans.values() if ban.until)
            due = min(self._replay_due, self._captioner.captions.due if self._captioner else inf)
            await self._wakeup.wait(min(due - now(), min(ends, default=inf)))

    def _update(self, core: Channel, bans: int) -> None:
        """`bans` changes whenever a name must be hidden or may be shown again."""
        context, match, clock = core.context, core.context.match, core.clock
        position = context.number, len(match.records) if match else 0
        leaders = leaderboards(core, self._channel.now().wall)
        captions, controls = self._captions(), self._control_state(core, bans)
        signs = (
            captions,
            position,
            bans,
            clock.turn,
            clock.due,
            context.offline,
            controls,
            leaders,
            context.settings,
            core.auto.next,
            context.state.auto,
        )
        if signs == self._sent:
            return
        show = self._live(core, match) | leaders | {"captions": captions}
        show["auto"] = _auto(core, self._channel.now().steady)
        self._sent = signs
        self._news.clear()
        on_stream = self._replayed() | {"captions": captions} if self._replay else show
        colors = self._channel.colors.of(_names_in(on_stream))
        public = _encoded({"show": on_stream | {"colors": colors}})
        private = _encoded({"show": show, "state": controls}) if controls else ""
        for page in self.pages:
            page.post(private if page.trusted else public)

    def _live(self, core: Channel, match: Match | None) -> Data:
        if match is None:
            return {"id": 0, "frame": None, "moments": []}
        context, now = core.context, self._channel.now()
        frames = FrameBuilder(Retelling(match, context.audience(now.wall)))
        news = (each.record for each in self._news if each.number == context.number)
        frame = frames.frame()
        if context.traits.listens_only:  # The game may have been opened with a login.
            stakes = context.renderer().render(Line("signups.stakes", seconds=match.rules.timeout))
            frame.conditions = [each for each in frame.conditions if each != stakes]
        return {
            "id": context.number,
            "frame": frame,
            "moments": [*filter(None, map(frames.moment, news))],
            "clock": _countdown(core, match, now.steady),
            "offline": context.offline not in (None, NO_OVERLAY),
            "age": now.wall - match.last_played,
        }

    def _captions(self) -> list[Data] | None:
        if self._captioner is None:
            return None
        current = self._captioner.captions.current(asyncio.get_running_loop().time())
        return [{"id": each.id, "kind": each.kind, "text": each.text} for each in current]

    def _replayed(self) -> Data:
        step = self._replay[0]
        self._replay[0] = replace(step, moment=None)  # Acted out once, however often it is sent.
        moments = [step.moment] if step.moment else []
        return {"id": "replay", "frame": step.frame, "moments": moments, "replay": True}

    def _control_state(self, core: Channel, bans: int) -> ControlState | None:
        if not any(page.trusted for page in self.pages):
            return None
        now, replaying = self._channel.now().wall, bool(self._replay)
        return control_state(core, self._player, now, bans, replaying, self.overlays)


def _names_in(show: Data) -> list[str]:
    """Those who are drawn as a player's piece: at the table, and in the standings."""
    frame, standings = show["frame"], show.get("standings")
    names = [seat.name for seat in frame.seats] if frame and not frame.wall else []
    if standings:
        night = standings.night.rows if standings.night else []
        names += [row.name for row in (*night, *standings.month, *show["leaders"])]
    return names


def _countdown(core: Channel, match: Match, now: float) -> Data | None:
    """Viewers see the stream late, so it reaches zero for them just as the real clock does."""
    waiting = match.waiting
    if not (waiting.asks and waiting.seconds):
        return None
    return {
        "left": max(0, core.clock.left(now) - core.context.settings.delay),
        "of": waiting.seconds,
        "running": core.clock.running,
    }


def _auto(core: Channel, now: float) -> Data | None:
    """`next` and `left` are None but in the pause between two games."""
    context, coming = core.context, core.auto.next
    if (auto := context.state.auto) is None:
        return None
    return {
        "games": auto.games,
        "next": coming and context.renderer().render(coming.title),
        "left": coming and max(0, coming.opens - now - context.settings.delay),
    }


def _encoded(message: Data) -> str:
    return msgspec.json.encode(message).decode()
