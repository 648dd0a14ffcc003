"""Taking a person out of the logs, and out of the files beside them."""

import re
import secrets
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from bot.engine.people import FORGOTTEN, PlayerId, folded, name_pattern
from bot.storage import channel_events as ev
from bot.storage.channel_log import ChannelLog, sound_records
from bot.storage.channel_state import Timeout
from bot.storage.eraser import Eraser
from bot.storage.folders import CACHES, ChannelFolder, channel_folders, run_lock
from bot.storage.migration import legacy_timeouts
from bot.storage.reading import read_game
from eventstore import DISK, LogError, rewrite

_LEFTOVERS = re.compile(r".*\.(jsonl|log)\.(backup|torn)-\d+|.*\.(jsonl|log|cache|state)\.new")
_MOST_SEARCHED = 256 * 2**20


@dataclass
class Forgotten:
    logs: list[Path] = field(default_factory=list)
    deleted: list[Path] = field(default_factory=list)  # Backups and torn lines that named them.
    unreadable: list[LogError] = field(default_factory=list)  # These name them still.
    running: list[str] = field(default_factory=list)  # Channels with a timeout still to be lifted.


@dataclass
class _Traces:
    """What one person has been known by."""

    ids: dict[str, set[PlayerId]]  # On each platform.
    names: re.Pattern[str]
    names_and_ids: re.Pattern[str]

    def are_in(self, data: bytes) -> bool:
        texts = (data.decode(encoding, "replace") for encoding in ("utf-8", "utf-16"))
        return any(map(self.names_and_ids.search, texts))

    def are_in_file(self, path: Path) -> bool:
        return path.is_file() and self.are_in(DISK.peek(path, _MOST_SEARCHED))


def forget(data: Path, name: str) -> Forgotten:
    """Raises `Locked`, having changed nothing, while a bot runs there or holds any log."""
    folders, done = channel_folders(data), Forgotten()
    for path in _held_by_a_bot(data, folders):
        DISK.lock(path)()
    traces = _identify(folders, folded(name).lstrip("@"))
    for folder in folders:
        for number in folder.numbers():
            _erase_from_game(folder.game(number), traces.ids[folder.platform], traces, done)
        _erase_from_channel(folder, traces, done)
        for cache in CACHES:
            DISK.remove(folder.path / cache)
        for path in sorted(folder.path.iterdir()):
            if _LEFTOVERS.fullmatch(path.name) and traces.are_in_file(path):
                DISK.remove(path)
                done.deleted.append(path)
    return done


def _held_by_a_bot(data: Path, folders: list[ChannelFolder]) -> Iterator[Path]:
    if folders:
        yield run_lock(data)
    for folder in folders:
        yield from map(folder.game, folder.numbers()[-1:])
        if folder.channel_log.exists():
            yield folder.channel_log


def _identify(folders: list[ChannelFolder], name: str) -> _Traces:
    """The ids that ever had this name, and every name that those ids ever played under."""
    played_as: dict[tuple[str, PlayerId], set[str]] = defaultdict(set)
    ids: dict[str, set[PlayerId]] = defaultdict(set)
    for folder in folders:
        events = _channel_events(folder)
        ids[folder.platform].update(_ids_in_channel_log(events, name))
        for event in events:
            if isinstance(event, ev.NameEvent) and event.player:
                played_as[folder.platform, event.player].update(_names_in(event))
        for path in map(folder.game, folder.numbers()):
            with suppress(LogError):
                for person in filter(None, (record.by for record in read_game(path)[1].records)):
                    played_as[folder.platform, person.id].update((*person.known_as, person.name))
    names = {name}
    for (platform, player), known in played_as.items():
        if name in known or player in ids[platform]:
            ids[platform].add(player)
            names |= known
    return _Traces(ids, name_pattern(names), name_pattern(names.union(*ids.values())))


def _channel_events(folder: ChannelFolder) -> list[ev.ChannelEvent]:
    records = sound_records(folder)
    logged = [event for record in records for event in record.events]
    return [*logged, *(legacy_timeouts(folder, records) or ())]


def _names_in(event: ev.NameEvent) -> tuple[str, ...]:
    person = event.person if isinstance(event, ev.SeatPromised) else None
    return event.name, *(person.known_as if person else ())


def _ids_in_channel_log(events: list[ev.ChannelEvent], name: str) -> Iterator[PlayerId]:
    """For someone who never played, or whose games have gone: by id, account or banned nick."""
    for event in events:
        if isinstance(event, ev.SeatsFilled):
            yield from (each for each in (*event.seated, *event.unseated) if _spells(each, name))
        elif isinstance(event, ev.PlayerEvent):
            labels = [event.player]
            if isinstance(event, ev.AliasLearned):
                labels.append(event.alias)
            elif isinstance(event, ev.TimeoutOrdered):
                labels.append(event.target.partition("!")[0])
            if any(_spells(each, name) for each in labels):
                yield event.player


def _spells(label: str, name: str) -> bool:
    return name != "*" and folded(label).rpartition(":")[2] == name


def _erase_from_game(path: Path, ids: set[PlayerId], traces: _Traces, done: Forgotten) -> None:
    erase_all = Eraser(ids, traces.names).erase_all
    try:
        game, contents = read_game(path)
        if erase_all(contents.records) != contents.records or traces.are_in(contents.torn):
            rewrite(path, game.record, erase_all)
            done.logs.append(path)
    except LogError as error:
        done.unreadable += [error] if traces.are_in_file(path) else []


def _erase_from_channel(folder: ChannelFolder, traces: _Traces, done: Forgotten) -> None:
    """A timeout that is still running keeps its target, or the bot could not lift it."""
    ids, stranger = traces.ids[folder.platform], f"{FORGOTTEN}{secrets.token_hex(3)}"

    def others(players: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
        return tuple(player for player in players if player not in ids)

    def erase(event: ev.ChannelEvent, _n: int) -> ev.ChannelEvent | None:
        if isinstance(event, ev.SeatsFilled):
            return ev.SeatsFilled(event.game, others(event.seated), others(event.unseated))
        if isinstance(event, ev.AutoStarted):
            return replace(event, rules=traces.names.sub("forgotten", event.rules))
        if isinstance(event, ev.NameEvent) and traces.names.fullmatch(event.name):
            return None
        if not isinstance(event, ev.PlayerEvent) or event.player not in ids:
            return event
        if event.player in running and _is_part_of(timeouts[event.player], event):
            return replace(event, player=f"{stranger}{running.index(event.player)}")
        return None

    with closing(ChannelLog(folder)) as log:
        try:
            timeouts = log.restore().timeouts
            running = sorted(ids & timeouts.keys())
            done.logs += [folder.channel_log] if log.edit(erase) else []
            done.running += [folder.key] if running else []
        except LogError as error:
            done.unreadable += [error] if traces.are_in_file(folder.channel_log) else []
    if traces.are_in_file(folder.legacy_timeouts):
        done.unreadable.append(LogError(folder.legacy_timeouts, "it could not be migrated"))


def _is_part_of(timeout: Timeout, event: ev.PlayerEvent) -> bool:
    """An earlier timeout's `TimeoutGiven` or `TimeoutCancelled` does nothing without its order."""
    return event == timeout.order or isinstance(event, ev.TimeoutGiven | ev.TimeoutCancelled)
