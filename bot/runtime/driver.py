"""The one driver: it feeds a channel's core from its queue, and performs the effects."""

import asyncio
import itertools
import logging
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from functools import partial
from math import inf
from typing import TypeVar, assert_never, cast

from msgspec.structs import replace

from bot.channel import effects as fx
from bot.channel import inputs
from bot.channel.core import Channel
from bot.channel.inputs import THE_HOST, Input
from bot.channel.settings import Settings
from bot.channel.tasks import index_query
from bot.channel.view import ChannelView, Publisher
from bot.chat.parser import ParsedCommand
from bot.engine.commands import Command
from bot.engine.people import Person
from bot.engine.refusals import Refusal
from bot.engine.verbs import ChannelCommand
from bot.outbox.outbox import Outbox
from bot.platforms.protocol import (
    ChatDelayed,
    Cleared,
    Connected,
    Disconnected,
    FollowerCheckChanged,
    HearingChanged,
    Moderated,
    Outcome,
    Room,
    Said,
)
from bot.projections.chat import narration
from bot.projections.stats.standings import Standings
from bot.runtime.channel_files import ChannelFiles
from bot.runtime.chat_colors import ChatColors
from bot.runtime.environment import Environment
from bot.runtime.overlay_gate import OverlayGate
from bot.storage.folders import ChannelFolder, channel_key
from bot.storage.identity import FolderIndex
from bot.tasks import Wakeup
from eventstore import LogError

logger = logging.getLogger(__name__)

T = TypeVar("T")

MOST_QUEUED = 50_000
# So that a raid on one channel leaves time for the others.
MOST_IN_A_BATCH = 200
MOST_AT_A_STRETCH = 20

# Is given the records committed since its last call, after every batch. It must not block.
Subscriber = Callable[[Sequence[fx.Publish]], None]

_TICK = inputs.Tick()
_ANSWERS = inputs.Answered, inputs.Probed, inputs.TimeoutAnswered, inputs.FollowerChecked


class Driver:
    files: ChannelFiles  # These are set by `open`.
    _core: Channel
    _publisher: Publisher

    def __init__(
        self,
        platform: str,
        room: Room,
        outbox: Outbox,
        environment: Environment,
        threads: Executor,
    ) -> None:
        self.platform = platform
        self.name = room.name
        self.key = channel_key(platform, room.name)
        self.now = environment.now
        self.subscribers: set[Subscriber] = set()
        self.replayer: Callable[[fx.Replay], None] | None = None  # While a page is open.
        self.gate = OverlayGate(room.name, self.submit) if room.traits.listens_only else None
        self.colors = ChatColors()
        self._room = room
        self._environment = environment
        self._threads = threads
        self._send_queue = outbox.queue(room, self.submit, drops_repeats=room.traits.drops_repeats)
        self._queue: deque[Input] = deque()
        self._wakeup = Wakeup()
        self._tick_is_queued = False
        self._stopping = False
        self._held_view: ChannelView | None = None  # While the core is on a thread.
        self._game_appends: list[fx.AppendToGame] = []
        self._channel_appends: list[fx.AppendToChannel] = []
        self._published: list[fx.Publish] = []
        self._replay: fx.Replay | None = None  # It waits for the pause that goes with it.
        self._requests: dict[int, asyncio.Future[str]] = {}
        self._request_ids = itertools.count()
        self._tasks: set[asyncio.Task[None]] = set()
        self._failure: Exception | None = None  # Of one of them.
        self._core_turn = asyncio.Lock()  # For a batch, or for as long as the files are released.
        self._connection = Connected()  # The latest.

    async def open(self, folder: ChannelFolder, settings: Settings) -> None:
        """Carry on from what is on disk. Raises LogError: `Locked` if another bot is there."""
        self.files = ChannelFiles(folder, self._threads)
        restored = await self.files.load()
        core = Channel(self.name, self._room.traits, settings, self._environment.new_seed())
        effects = await self._on_thread(partial(core.handle, restored, self.now()))
        self._core, self._publisher = core, Publisher(core)
        for effect in effects:
            self._perform(effect)

    @property
    def folder(self) -> ChannelFolder:
        return self.files.folder

    @property
    def view(self) -> ChannelView:
        """Ask on the event loop. It is made only when asked for, so it costs play nothing."""
        return self._held_view or self._publisher.view(self.now().wall)

    def submit(self, item: Input) -> None:
        if isinstance(item, Said):
            if len(self._queue) >= MOST_QUEUED and not item.person.mod:
                return
            self.colors.note(item)
        self._queue.append(item)
        self._wakeup.set()

    async def request(
        self,
        command: ParsedCommand | Command | ChannelCommand,
        *,
        person: Person = THE_HOST,
        mark: str | None = None,
    ) -> str:
        """Returns why the command was not accepted; or nothing, once it is on disk."""
        if self._stopping:
            raise asyncio.CancelledError  # As `close` ends those that are waiting.
        request = inputs.Request(next(self._request_ids), command, person, mark)
        answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._requests[request.id] = answer
        self.submit(request)
        return await asyncio.shield(answer)

    async def ask_index(self, query: Callable[[Standings], T]) -> T:
        """Raises Refusal if a log that it needs cannot be read."""
        question = index_query(self._core.context, self.now().wall, query)
        answer = await self.files.read_index(question)
        if isinstance(answer, Refusal):
            raise answer
        return cast(T, answer)

    async def run(self) -> None:
        while not self._stopping:
            if self._failure:
                raise self._failure
            if not self._tick_is_queued and self._core.due <= self.now().steady:
                self._tick_is_queued = True
                self._queue.append(_TICK)
            async with self._core_turn:
                if self._queue:
                    await self._handle_batch()
                await self._commit()
            await asyncio.sleep(0)  # What is to be said goes first.
            published, self._published = self._published, []
            for subscriber in tuple(self.subscribers):
                subscriber(published)
            replay, self._replay = self._replay, None
            if replay and self.replayer:
                self.replayer(replay)
            if not self._queue:
                await self._wakeup.wait(self._core.due - self.now().steady)
        async with self._core_turn:
            for item in [item for item in self._queue if isinstance(item, Moderated | Cleared)]:
                self._handle(item)
            await self._last_save()

    @asynccontextmanager
    async def files_released(self) -> AsyncIterator[None]:
        """It then goes on from the disk, as after a restart, with all that was typed meanwhile."""
        async with self._core_turn:
            await self._let_go()
            try:
                yield
            finally:
                offline = self._core.context.offline
                self._queue.appendleft(Disconnected(offline) if offline else self._connection)
                await self._open_afresh(self.folder)
                self._wakeup.set()

    def stop(self) -> None:
        """`run` returns once the batch in hand, and every ban that has been heard of, is saved."""
        self._stopping = True
        self._wakeup.set()

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        for answer in self._requests.values():
            answer.cancel()
        self.files.close()

    async def _last_save(self) -> None:
        await self._commit()
        self._handle(inputs.Closing())
        await self._commit()

    async def _handle_batch(self) -> None:
        item = self._queue.popleft()
        if item is _TICK:
            self._tick_is_queued, item = False, inputs.Tick(backlog=bool(self._queue))
        elif isinstance(item, Connected):
            self._connection = item
            if item.room_id:
                await self._follow_rename(item.room_id)
        await self._handle_fairly(item)
        for count in range(1, MOST_IN_A_BATCH):
            if count % MOST_AT_A_STRETCH == 0:
                await asyncio.sleep(0)
            if not (self._queue and self._core.can_batch(self._queue[0])):
                break
            await self._handle_fairly(self._queue.popleft())

    async def _handle_fairly(self, item: Input) -> None:
        if self._core.may_take_long(item):
            self._held_view = self.view
            effects = await self._on_thread(partial(self._core.handle, item, self.now()))
            self._held_view = None
            for effect in effects:
                self._perform(effect)
        else:
            self._handle(item)

    async def _commit(self) -> None:
        while self._game_appends or self._channel_appends:
            if self._game_appends:
                records, self._game_appends = self._game_appends, []
                self._handle(await self.files.save_game(records))
            else:
                events, self._channel_appends = self._channel_appends, []
                self._handle(await self.files.save_channel(events, self.now().wall))

    def _handle(self, item: Input) -> None:
        for effect in self._core.handle(item, self.now()):
            self._perform(effect)

    def _perform(self, effect: fx.Effect) -> None:  # noqa: C901 (a case for each effect)
        room, send_queue = self._room, self._send_queue
        match effect:
            case fx.Post(template, renderer, lines, life):
                if life != inf:
                    template = replace(template, expires=asyncio.get_running_loop().time() + life)
                send_queue.post(template, renderer, lines, replaces=effect.replaces)
            case fx.AppendToGame():
                self._game_appends.append(effect)
            case fx.AppendToChannel():
                self._channel_appends.append(effect)
            case fx.Publish():
                self._published.append(effect)
            case fx.Replay():
                self._replay = effect
            case fx.DropStale():
                send_queue.drop_stale()
            case fx.Reword():
                send_queue.reword()
            case fx.SetOnline(online):
                send_queue.set_open(online)
            case fx.Respond(request, why_not):
                if answer := self._requests.pop(request, None):
                    answer.set_result(why_not)
            case fx.Seat(players, aliases):
                room.seat(players, aliases)
            case fx.Know(people):
                room.know(people)
            case fx.AskHearing(people, known):
                reasons = {each.id if each else None: room.why_unheard(each) for each in people}
                if (unheard := {who: why for who, why in reasons.items() if why}) != known:
                    self._handle(inputs.HearingKnown(unheard))
            case fx.Probe():
                self._start(self._probe, inputs.Probed)
            case fx.FindTarget(person):
                self._handle(inputs.TargetFound(person.id, room.target(person)))
            case fx.CheckFollower(player):
                self._start(partial(room.follows, player), partial(inputs.FollowerChecked, player))
            case fx.GiveTimeout(target, seconds, reason):
                self._start(partial(room.time_out, target, seconds, reason), inputs.TimeoutAnswered)
            case fx.LiftTimeout(target):
                self._start(partial(room.lift, target), inputs.TimeoutAnswered)
            case fx.Ask(ticket, question):
                self._start(partial(self._answer, question), partial(inputs.Answered, ticket))
            case fx.NoteAutoSeen():
                self._start(partial(self.files.note_auto_seen, self.now().wall))
            case fx.Report(text, error, serious):
                level = logging.ERROR if serious else logging.WARNING
                logger.log(level, "%s: %s", self.name, text, exc_info=error)
            case _:
                assert_never(effect)

    def _start(
        self, work: Callable[[], Awaitable[T]], answer: Callable[[T], Input] | None = None
    ) -> None:
        """Do what would hold up the queue, and queue its result."""

        async def run() -> None:
            try:
                result = await work()
            except Exception as error:  # A bug. The core would wait for its answer for ever.
                self._failure = error
                self._wakeup.set()
            else:
                if answer:
                    self.submit(answer(result))

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _answer(self, question: fx.Question) -> object:
        if isinstance(question, fx.FindPerson):
            return await self._room.find(question.name)
        assert isinstance(question, fx.ReadIndex)
        return await self.files.read_index(question)

    async def _probe(self) -> Outcome:
        outcome = await self._room.probe()
        self.submit(HearingChanged())  # It may have brought the platform up to date.
        return outcome

    async def _follow_rename(self, room_id: str) -> None:
        """This name may be a new one for a channel that has played here under another."""
        context, environment = self._core.context, self._environment
        if context.state.identity and context.state.identity.room_id == room_id:
            return
        index = partial(FolderIndex, environment.data, self.platform, environment.disk)
        folder = await self._on_thread(lambda: index().by_id(room_id, self.name))
        if folder != self.folder:
            logger.info("%s: its games are in %s.", self.name, folder.path)
            await self._let_go()
            await self._open_afresh(folder)

    async def _let_go(self) -> None:
        """Of the files, and of all that this core was waiting for."""
        await self._last_save()
        for task in self._tasks:
            task.cancel()
        self._queue = deque(item for item in self._queue if not isinstance(item, _ANSWERS))
        queued = {item.id for item in self._queue if isinstance(item, inputs.Request)}
        why_not = self._core.context.for_a_page(narration.why_not(Refusal("moved_on")))
        for request in self._requests.keys() - queued:
            self._perform(fx.Respond(request, why_not))
        self.files.close()

    async def _open_afresh(self, folder: ChannelFolder) -> None:
        """A room that now has its old name holds the folder, until that room learns its own id."""
        known = self._core.context
        while True:
            try:
                await self.open(folder, known.settings)
                break
            except LogError:
                self.files.channel_log.close()
                if self._stopping:
                    return
                await asyncio.sleep(1)
        self._handle(known.overlay)
        self._handle(ChatDelayed(known.chat_delay))
        self._handle(FollowerCheckChanged(known.no_follower_check))

    def _on_thread(self, work: Callable[[], T]) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._threads, work)
