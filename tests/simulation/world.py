"""The clock, the disk, the account that the channels share, and the accidents that befall them."""

import asyncio
import errno
import heapq
import itertools
import logging
from collections import Counter
from functools import partial
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.channel.inputs import Tick
from bot.channel.settings import Settings
from bot.chat.languages.built_in import languages
from bot.engine.match import NONSENSE
from bot.outbox.send_queue import Message, SendQueue
from bot.projections.stats import index
from bot.runtime.driver import Driver
from bot.runtime.environment import Environment
from bot.runtime.hooks import sending
from bot.runtime.virtual_time import VirtualRuntime
from eventstore import LogError
from tests.simulation import index_file, services, speech
from tests.simulation.channel import Channel
from tests.simulation.hooks import Receivers
from tests.simulation.promises import Broken, promise
from tests.support.chat import START, PretendPlatform, kill
from tests.support.disk import MemoryDisk, PowerCut

GAMES = 10  # In each world.
HOOKS_EVERY = 4  # Seeds.
SHOWS_EVERY = 5  # Those worlds have 150 viewers, and longer games.
HOOKS_CATCH_UP = 1800  # Seconds, once nothing more goes wrong.
HOURS = 7 * 3600  # A jump of the clock that is longer than a night may be idle.


class _Disk(MemoryDisk):
    """A virus scanner is at work on it."""

    contents = MemoryDisk.read

    def __init__(self, is_held):
        super().__init__()
        self._is_held = is_held

    def read(self, path):
        if self._is_held(path):
            raise PermissionError(errno.EACCES, "Permission denied")
        return self.contents(path)

    def peek(self, path, size):
        return self.read(path)[:size]


class _NoCrashes(logging.Handler):
    """A channel survives its own bugs, so they must be caught where it reports them."""

    def emit(self, record):
        if record.exc_info and isinstance(record.exc_info[1], Broken):
            raise record.exc_info[1]
        if record.exc_info:
            raise Broken("the core crashed") from record.exc_info[1]
        promise("secret is lost" not in record.getMessage(), "a dice secret was lost")
        for error in (each for each in record.args if isinstance(each, LogError)):
            if isinstance(error.__cause__, NONSENSE):  # Nobody here forges one.
                raise Broken("a bug was blamed on a log") from error


def _send_under_audit(message, send=Message.send):
    message.queue.room.sending = message
    return send(message)


def _post_under_audit(queue, template, renderer, lines, post=SendQueue.post, **how):
    queue.room.posted(lines)
    post(queue, template, renderer, lines, **how)


class _InOrder(dict):
    """A set of subscribers goes by their addresses in memory, which no seed decides."""

    add = dict.setdefault

    def discard(self, subscriber):
        self.pop(subscriber, None)


def _with_subscribers_in_order(driver, *given, make=Driver.__init__):
    make(driver, *given)
    driver.subscribers = _InOrder()


async def _never_begun(*_):
    """A process that is killed saves nothing on its way out."""
    raise asyncio.CancelledError


def is_a_show(seed):
    return seed % SHOWS_EVERY == SHOWS_EVERY - 1


def simulate(seed):
    """Play one world to its end. Returns a count of what happened in it, or raises `Broken`."""
    loggers, handler = [logging.getLogger(name) for name in ("bot", "eventstore")], _NoCrashes()
    for logger in loggers:
        logger.addHandler(handler)
    folder = TemporaryDirectory()
    world = World(seed, Path(folder.name))
    try:
        with (
            patch.object(index, "stat", partial(index_file.stat, world.disk)),
            patch.object(index, "_WAIT_FOR_A_LOCK", 0),
            patch.object(SendQueue, "post", _post_under_audit),
            patch.object(Message, "send", _send_under_audit),
            patch.object(Driver, "__init__", _with_subscribers_in_order),
            patch.object(sending, "send", world.receivers and world.receivers.send),
        ):
            return world.run()
    finally:
        world.close()
        folder.cleanup()
        for logger in loggers:
            logger.removeHandler(handler)


class World:
    def __init__(self, seed, data):
        self.random = random = Random(seed)
        self.data, self.disk = data, _Disk(self._is_held)
        self.tally = Counter()
        self.healthy_since = START
        self.saving = 0  # Slow disk calls that are under way.
        self.is_a_show = is_a_show(seed)
        self.settings = self._some_settings()
        self._luck = random.choice((0, 1, 1, 4))  # How often things go wrong in this world.
        self._agenda, self._order = [], itertools.count()
        self._life = 0
        self._bot, self._errors = None, []
        self._tasks = set()  # The world's own, on the bot's loop.
        self._time = START  # While there is no bot.
        self._clock_error = 0  # Of the bot's computer.
        self._held, self._scan_ends = set(), -inf  # A virus scanner's.
        self._service = random.choice(
            [services.Irc(), services.Twitch(is_mod=True), services.Twitch(is_mod=False)]
        )
        self._channels = [
            Channel(name, self._service, self) for name in "ab"[: random.randint(1, 2)]
        ]
        self.receivers = None if seed % HOOKS_EVERY else Receivers(self, self._channels)
        self.disk.fault = self._disk_fault

    @property
    def now(self):
        return self._bot.loop.wall() - self._clock_error if self._bot else self._time

    def mishap(self, what, chance):
        happens = self.random.random() < chance * self._luck
        self.tally[what] += happens
        return happens

    def later(self, seconds, act, *, while_alive=False):
        life = self._life if while_alive else None
        heapq.heappush(self._agenda, (self.now + seconds, next(self._order), life, act))

    def unwell_for(self, seconds):
        self.healthy_since = max(self.healthy_since, self.now + seconds)

    def start(self, work):
        task = self._bot.loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: task.cancelled() or task.result())

    @property
    def may_scan(self):
        """Hooks wait for a log only so long, so there is a pause between two scans."""
        return self.now > self._scan_ends + 40

    def scan(self, paths):
        self._held, self._scan_ends = set(paths), self.now + self.random.uniform(1, 25)

    def _is_held(self, path):
        """On and off, and only from the bot: the checks run between its steps."""
        is_at_work = self._bot and self._bot.loop.is_running()
        is_held = is_at_work and self.now < self._scan_ends and path in self._held
        return is_held and self.mishap("failed reads", 0.6 / max(1, self._luck))

    def run(self):
        self.later(0, self._boot)
        self.later(1, self._accident)
        for channel in self._channels:
            self.later(1, channel.live)
        while self.tally["games"] < GAMES:
            try:
                self._step()
            except PowerCut:
                self._crash(power=self.random.random() < 0.7)
        if self.receivers:
            self._let_hooks_catch_up()
        return self.tally

    def _let_hooks_catch_up(self):
        closed = {channel.folder.key: channel.closed for channel in self._channels}
        self._luck, deadline = 0, self.now + HOOKS_CATCH_UP
        while not self.receivers.have_heard_of(closed):
            promise(self.now < deadline, "a hook never caught up")
            self._step()
        for channel in self._channels:
            channel.put_files_back()
        self.receivers.compare_with_logs(closed)

    def close(self):
        self._kill_the_bot()
        for channel in self._channels:
            channel.index.unlock()

    def _kill_the_bot(self):
        if self._bot:
            self._time, bot, self._bot = self.now, self._bot, None
            bot.loop.run_in_executor = _never_begun
            kill(bot)

    def _step(self):
        self._time = max(self.now, self._agenda[0][0])
        if self._bot:
            self._bot.advance(self._time - self.now)
            if self._errors:
                raise self._errors[0]
        for channel in self._channels:
            channel.check()
        if self.receivers:
            self.receivers.note_start()
        _, _, life, act = heapq.heappop(self._agenda)
        if life in (None, self._life):
            act()

    def _boot(self):
        self._service.reconnected()
        self._held = set()
        rooms = [channel.room for channel in self._channels]
        environment = Environment(self.data, self.disk, new_seed=lambda: str(self.random.random()))
        start = self.now + self._clock_error
        self._bot, self._errors = VirtualRuntime(environment, self.settings, start), []
        loop, runtime = self._bot.loop, self._bot.runtime
        platform = PretendPlatform("sim", rooms, self._service.budget(rooms))
        if self.receivers:
            loop.run_until_complete(self.receivers.connect(runtime))
        drivers = loop.run_until_complete(runtime.add(platform))
        loop.run_in_executor = self._in_a_thread
        loop.set_exception_handler(lambda _, report: self._errors.append(report["exception"]))
        for channel, driver in zip(self._channels, drivers, strict=True):
            channel.attach(driver)

    async def _in_a_thread(self, _executor, work):
        if self.random.random() < 0.3:  # A slow disk: chat goes on meanwhile.
            self.saving += 1
            try:
                await asyncio.sleep(min(1, self.random.expovariate(5)))
            finally:
                self.saving -= 1
        try:
            return work()
        except PowerCut as cut:
            self._errors.append(cut)
            self._bot.loop.stop()
            await asyncio.Future()

    def _accident(self):
        self.later(self.random.expovariate(1 / 30), self._accident)
        if self._bot and self.mishap("kills", 0.015):
            self._crash(power=False)
        elif self._bot and self.mishap("power cuts", 0.01):
            self._crash(power=True)
        elif self._bot and self.mishap("clean stops", 0.005):
            self._stop_cleanly()
        elif self._bot and self.mishap("freezes", 0.01):
            self._bot.loop.skip(seconds := self.random.uniform(5, 60))
            self.unwell_for(seconds)
        elif self._bot and self.mishap("sleeps", 0.005):
            self._sleep(self.random.choice((20, 300, 1200)))
        elif self._bot and self.mishap("clock jumps", 0.005):
            minutes = (self._clock_error + 120) % HOURS - 120
            self._set_the_clock(self.random.choice((-120, -3, 3, 120)) - minutes)
        elif self._bot and self.mishap("clock jumps of hours", 0.01):
            self._jump_the_clock()
        elif self._bot and self.mishap("changes of settings", 0.02):
            self.settings = self._some_settings()
            self._bot.runtime.reconfigure(self.settings)
        elif not self.disk.full and self.mishap("full disks", 0.015):
            self._fill_the_disk()

    def _fill_the_disk(self):
        """Just as a mod wants something."""
        self.disk.full, channel = True, self.random.choice(self._channels)
        self.later(self.random.uniform(5, 60), lambda: setattr(self.disk, "full", False))
        if self._bot and self.mishap("clean stops", 0.3 / self._luck):
            channel.hide_somebody()
            self.later(self.random.uniform(0, 4), self._stop_cleanly, while_alive=True)
        else:
            channel.host()

    def _some_settings(self):
        pick = self.random.choice
        switches = {"quiet": pick((False, False, True)), "own_rewinds": pick((True, False))}
        return Settings(theme=self._some_theme(), delay=pick((0, 0, 5)), **switches)

    def _some_theme(self):
        name = self.random.choice(("classic", "classic", "confetti", "plain"))
        return speech.theme_of(name, self.random.choice(("en", *languages())))

    def _sleep(self, seconds):
        """The steady clock stands still, and the connections are dead on waking."""
        self._bot.loop.start += seconds
        self.unwell_for(0)
        for channel in self._channels:
            channel.may_have_missed_the_end = True
            if channel.room.up:
                channel.disconnect()

    def _jump_the_clock(self):
        self._set_the_clock(HOURS)
        self.unwell_for(0)
        for channel in self._channels:
            channel.results.clock_jumps(channel.context)
            channel.may_have_missed_the_end = True
            channel.driver.submit(Tick())  # So that it notices before anybody moves.

    def _set_the_clock(self, by):
        """After a restart, timeouts go by the wall clock, so they end that much early or late."""
        self._bot.loop.start += by
        self._clock_error += by
        self._forget_mods_bans(since=-inf)
        for ban in (ban for channel in self._channels for ban in channel.room.bans.values()):
            self.unwell_for(max(0, ban.until - self.now) - by)
            ban.clock_gained += by

    def _disk_fault(self, call):
        if self.mishap("crashes in mid-write", 0.001):
            raise PowerCut
        if self.disk.full or (failed := self.mishap(f"failed {call} calls", 0.002)):
            self._forget_mods_bans(since=-inf)
            if not self.disk.full and failed:
                raise OSError(errno.EIO, "Input/output error")

    def _stop_cleanly(self):
        """Once there is room."""
        luck, self._luck, self.disk.full = self._luck, 0, False
        for channel in self._channels:
            channel.put_files_back()
        self._bot.loop.run_until_complete(self._bot.runtime.close())
        for task in self._tasks:
            task.cancel()
        self._bot.close()
        if self._errors:
            raise self._errors[0]
        self._luck, self._time, self._bot = luck, self.now, None
        self._crash(power=True, had_room_to_save=True)

    def _crash(self, *, power, had_room_to_save=False):
        self._life += 1
        for channel in self._channels:
            channel.put_files_back()
        self._kill_the_bot()
        self.saving = 0
        self.disk.cut_power(self.random) if power else self.disk.kill_process()
        self._forget_mods_bans(since=self.now - 5)
        seconds = self.random.choice((2, 10, 60, 700))
        for channel in self._channels:
            channel.detach(had_room_to_save=had_room_to_save)
            channel.may_have_missed_the_end |= seconds > 600
        self.unwell_for(seconds)
        self.later(seconds, self._boot, while_alive=True)

    def _forget_mods_bans(self, *, since):
        """The bot cannot be blamed for one that it had no chance to write down."""
        for channel in self._channels:
            for ban in channel.room.mods_bans.values():
                ban.known &= ban.given < since
