"""The channel's events on their way to its log.

A command's are tried once, and count only if that works. Those that hold already, such as a mod's
ban, are tried until they are written, and go ahead of any command's.
"""

from collections.abc import Iterator
from math import inf

from bot.channel.effects import AppendToChannel, Report
from bot.storage.channel.channel_events import Entry

RETRY_AFTER = 5.0


class ChannelWrites:
    def __init__(self) -> None:
        self.due = inf
        self.command: tuple[int, Entry] | None = None  # With the ticket of the task that waits.
        self._waiting: list[Entry] = []
        self._sent: list[Entry] = []
        self._is_failing = False

    @property
    def durable(self) -> bool:
        return not (self._waiting or self._sent)

    def add(self, entry: Entry) -> None:
        if self._waiting and self._waiting[-1].by == entry.by:
            entry = Entry(self._waiting.pop().events + entry.events, entry.by)
        self._waiting.append(entry)
        if self.due == inf:
            self.due = -inf

    def send(self, command: tuple[int, Entry] | None = None) -> AppendToChannel:
        entries, self._waiting, self.due = self._waiting, [], inf
        self._sent += entries
        self.command = command or self.command
        return AppendToChannel([*entries, command[1]] if command else entries)

    def saved(self) -> None:
        self.command, self._sent, self._is_failing = None, [], False

    def failed(self, why: str, now: float) -> Iterator[Report]:
        self.command, self._waiting, self._sent = None, self._sent + self._waiting, []
        self.due = now + RETRY_AFTER if self._waiting else inf
        if not self._is_failing:
            text = f"its log cannot be written, so it gives no new timeouts: {why}"
            yield Report(text, serious=False)
        self._is_failing = True
