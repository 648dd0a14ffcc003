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

from bot.channel.effects import Publish, Replay
from bot.channel.inputs import Overlay
from bot.channel.view import ChannelView
from bot.engine.people import Person, PlayerId
from bot.projections.pages.frames import has_cue
from bot.projections.pages.page_schema import Step
from bot.runtime.driver import Driver
from bot.tasks import Wakeup, within
from bot.web.control.control_state import ControlState, control_state
from bot.web.log_reader import LogReader
from bot.web.overlay.overlay_state import OverlayState, overlay_state
from eventstore import LogError

logger = logging.getLogger(__name__)

GAP = 0.1  # Seconds between two updates, at least.
PULSE = 2.0  # Seconds of silence after which a control room is told that the bot still runs,
OVERLAY_PULSE = 10.0  # and an overlay.
LOOK_AGAIN = 60.0  # Seconds. Timers stand still while the computer sleeps, and the date does not.
MOST_CUES = 20  # In one update. A page drops what it has no time to act out.


class Update(msgspec.Struct, omit_defaults=True):
    show: OverlayState
    state: ControlState | None = None  # Only for a control room.


class Page:
    def __init__(self, *, trusted: bool, on_stream: bool = True) -> None:
        self.trusted = trusted  # It has shown the key.
        self.is_seen = on_stream and not trusted
        self._pulse = PULSE if trusted else OVERLAY_PULSE
        self._newest: asyncio.Queue[str] = asyncio.Queue(1)

    async def next(self) -> str:
        return await within(self._pulse, self._newest.get()) or "{}"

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
        self._news: deque[Publish] = deque(maxlen=MOST_CUES)
        self._replay: list[Step] = []  # The steps still to come, from the one on show.
        self._replay_names: frozenset[PlayerId] = frozenset()
        self._replay_due = inf
        self._asked: Replay | None = None  # By `!rr replay`, and not yet read from its log.
        self._reported = Overlay()
        channel.subscribers.add(self._follow)
        channel.replayer = self._ask_for
        self._task = asyncio.create_task(self._run())

    @property
    def overlays(self) -> int:
        return sum(page.is_seen for page in self.pages)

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
        self._task.cancel()

    def _pages_changed(self) -> None:
        if gate := self._channel.gate:
            gate.set_overlay(is_open=self.overlays > 0)
        self._send_afresh()

    def _follow(self, committed: Sequence[Publish]) -> None:
        news = [each for each in committed if has_cue(each.record)]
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
            timeline = await self._reader.timeline(self._channel, replay)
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
        looked = now()
        while True:
            if now() >= looked + LOOK_AGAIN:
                looked = now()
                self._channel.submit(self._reported)  # It wakes whatever goes by the date.
            asked, self._asked = self._asked, None
            if asked and self.overlays:
                await self._begin(asked)
            view = self._channel.view
            in_play = view.match and not (view.match.over or view.match.paused)
            if self._replay and (in_play or not self._replay_names.isdisjoint(view.lasting.banned)):
                self.stop_replay()
            elif now() >= self._replay_due:
                self._replay_from(self._replay[1:])
            try:
                self._update(view)
            except Exception:
                logger.exception("%s: the pages missed an update.", self._channel.name)
            await asyncio.sleep(GAP)
            timeout_ends = view.lasting.until - self._channel.now().wall
            await self._wakeup.wait(min(self._replay_due - now(), timeout_ends, LOOK_AGAIN))

    def _update(self, view: ChannelView) -> None:
        if view == self._sent and not self._news:
            return
        news = [each.record for each in self._news if each.number == view.number]
        self._news.clear()
        show = overlay_state(view, news, self._channel.now())
        on_stream = self._replayed(show) if self._replay else show
        self._sent = view
        private = ""
        if any(page.trusted for page in self.pages):
            english = view.for_streamer
            state = control_state(english, self._player, bool(self._replay), self.overlays)
            own = show if english is view else overlay_state(english, news, self._channel.now())
            private = _encoded(Update(own, state))
        on_stream.colors = self._channel.colors.of(on_stream.names())
        public = _encoded(Update(on_stream))
        for page in self.pages:
            page.post(private if page.trusted else public)

    def _replayed(self, show: OverlayState) -> OverlayState:
        step = self._replay[0]
        self._replay[0] = replace(step, moment=None)  # Acted out once, however often it is sent.
        cues = [step.moment] if step.moment else []
        return OverlayState("replay", step.frame, cues, show.settings, True, replies=show.replies)


def _encoded(update: Update) -> str:
    return msgspec.json.encode(update).decode()
