"""A channel's log, open for writing."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeGuard

from msgspec.structs import replace

from bot.engine.people import FORGOTTEN
from bot.engine.record import timestamp
from bot.storage.channel_events import ChannelEvent, ChannelRecord, PlayerEvent, TimeoutEnded
from bot.storage.channel_state import ChannelState
from bot.storage.folders import ChannelFolder
from bot.storage.migration import legacy_timeouts
from bot.storage.reopening import reopen
from eventstore import Contents, Damaged, Displaced, Log, LogError, read, rewrite

# Given an event and its record's number: the event, or its replacement, or None to drop it.
Edit = Callable[[ChannelEvent, int], ChannelEvent | None]


def read_records(folder: ChannelFolder) -> list[ChannelRecord]:
    """Takes no lock. Raises LogError."""
    return _read(folder).records


def sound_records(folder: ChannelFolder) -> list[ChannelRecord]:
    """Those before any damage. Takes no lock, and raises nothing."""
    with suppress(LogError):
        return read(folder.channel_log, ChannelRecord, strict=False, disk=folder.disk).records
    return []


def read_state(folder: ChannelFolder) -> ChannelState:
    """For the tools that only look. Raises LogError."""
    try:
        records = read_records(folder)
    except Damaged as damage:
        remedy = f"It says whose names to hide, so run `sixshot repair {folder.key}` first"
        raise LogError(damage.path, f"{damage.why}. {remedy}") from damage
    return ChannelState.of(records, legacy_timeouts(folder, records) or ())


def _read(folder: ChannelFolder) -> Contents[ChannelRecord]:
    try:
        folder.disk.stat(folder.channel_log)
    except (FileNotFoundError, NotADirectoryError):
        return Contents()
    except OSError:
        pass  # Reading it names the cause.
    return read(folder.channel_log, ChannelRecord, disk=folder.disk)


class ChannelLog:
    """Every method blocks on the disk. The file is made, and locked, at the first write."""

    def __init__(self, folder: ChannelFolder) -> None:
        self.folder = folder
        self.records: list[ChannelRecord] = []
        self._log: Log[ChannelRecord] | None = None
        self._unmigrated: list[ChannelEvent] | None = None  # They go before the next events.
        self._mutex = threading.RLock()  # Pruning runs beside play.

    def restore(self) -> ChannelState:
        """Also takes in the first release's `timeouts.state`. Raises LogError."""
        with self._mutex:
            self.records = self.records or read_records(self.folder)
            self._unmigrated = legacy_timeouts(self.folder, self.records)
            if self._unmigrated is not None:
                with suppress(LogError):
                    self.append((), time.time())
            self._drop_forgotten()
            return ChannelState.of(self.records, self._unmigrated or ())

    def append(self, events: Sequence[ChannelEvent], at: float) -> None:
        """As one record. Raises LogError."""
        with self._mutex:
            if events := (*(self._unmigrated or ()), *events):
                try:
                    self._append(events, at)
                except Displaced:  # Opening it again puts back what it has lost.
                    self._append(events, at)
            if self._unmigrated is not None:
                self._unmigrated = None
                with suppress(OSError):
                    self.folder.disk.remove(self.folder.legacy_timeouts)
            if any(map(_ends_for_the_forgotten, events)):
                self._drop_forgotten()

    def edit(self, edit: Edit) -> bool:
        """Write the log anew, if this changes it or it has a torn line. Raises LogError."""

        def edited(records: list[ChannelRecord]) -> list[ChannelRecord]:
            kept: list[ChannelRecord] = []
            for record in records:
                if events := (*filter(None, (edit(event, record.n) for event in record.events)),):
                    kept.append(replace(record, n=len(kept) + 1, events=events))
            return kept

        with self._mutex:
            stored = _read(self.folder)
            if edited(stored.records) == stored.records and not stored.torn:
                return False
            self.close()
            self.records = []  # Else a failure here could write the old records back.
            rewrite(self.folder.channel_log, ChannelRecord, edited, disk=self.folder.disk)
            self.records = read_records(self.folder)
            return True

    def close(self) -> None:
        with self._mutex:
            if self._log:
                self._log.close()
            self._log = None

    def _append(self, events: tuple[ChannelEvent, ...], at: float) -> None:
        path, disk = self.folder.channel_log, self.folder.disk
        try:
            self._log = log = self._log or reopen(path, ChannelRecord, self.records, disk)
            self.records = log.records
            log.append(ChannelRecord(n=len(log.records) + 1, at=timestamp(at), events=events))
        except LogError:
            self.close()
            raise

    def _drop_forgotten(self) -> None:
        """A forgotten person's target, which names them, was kept only until it was lifted."""
        events = (event for record in self.records for event in record.events)
        if ended := {event.player for event in filter(_ends_for_the_forgotten, events)}:
            with suppress(LogError):  # Then it is done at the next start.
                self.edit(lambda event, _: None if _is_about(event, ended) else event)


def _ends_for_the_forgotten(event: ChannelEvent) -> TypeGuard[TimeoutEnded]:
    return isinstance(event, TimeoutEnded) and event.player.startswith(FORGOTTEN)


def _is_about(event: ChannelEvent, players: set[str]) -> bool:
    return isinstance(event, PlayerEvent) and event.player in players
