"""Plays a script through a real table, on a clock that moves only when the script says so."""

import io
import re
import sys
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, BinaryIO

import msgspec

from bot.archive.book import Mint
from bot.archive.shelf import Shelf
from bot.chat.clean import printable
from bot.cli.problems import Failure, Misuse
from bot.match.view import view
from bot.platforms.console import ConsoleRoom, NoLimit, read_line
from bot.table.mailbox import Letter
from bot.table.outbox import Outbox
from bot.table.room import Connected, Person
from bot.table.settings import TableSettings, VirtualClock
from bot.table.table import Table
from bot.textfiles import encoding_of

MAX_LINE = 10_000
MAX_WAIT = 10**9
SEEDED_START = datetime(
    2026, 1, 1, tzinfo=UTC
).timestamp()  # So that seeded logs match to the byte.

_END_OF_TIME = datetime(9000, 1, 1, tzinfo=UTC).timestamp()
_WAIT = re.compile(r"/wait\s+([0-9]+\.?[0-9]*|\.[0-9]+)s?", re.I)


class ScriptedTable:
    def __init__(self, shelf: Shelf, settings: TableSettings, mint: Mint, start: float) -> None:
        self._said: list[str] = []
        self._private: dict[str, list[str]] = {}
        self._clock = VirtualClock(start)
        self._outbox = Outbox(NoLimit())
        room = ConsoleRoom(shelf.channel, self._show)
        self.table = Table(room, shelf, self._outbox, settings, self._clock, mint=mint)
        self.table.take_up()
        if match := self.table.match:
            self._clock.time = match.records[-1].at.timestamp()
        self.table.hear(Connected())

    async def feed(self, line: str) -> dict[str, Any]:
        """What one line of the script brought about."""
        series = self.table.series
        before = series.book, series.book.saved if series.book else 0
        await self._settle()
        understood = await self._act(line.strip())
        book = series.book
        made = (
            book.match.records[before[1] if book is before[0] else 0 : book.saved] if book else []
        )
        said, private, self._said, self._private = self._said, self._private, [], {}
        return {
            "said": said,
            "private": private,
            "events": [event for record in made for event in record.events],
            "move": made[0].n if made else None,
            "log": str(book.path) if book else None,
            "state": view(book.match, hidden=()) if book else None,
            "understood": understood,
        }

    async def _act(self, line: str) -> bool:
        if said := read_line(line):
            self.table.hear(said)
            await self._settle()
        elif (wait := _WAIT.fullmatch(line)) and float(wait[1]) <= MAX_WAIT:
            await self._wait(min(self._clock.time + float(wait[1]), _END_OF_TIME))
        else:
            return not line or line.startswith("#")
        return True

    async def _wait(self, until: float) -> None:
        while self.table.due <= until + 1e-4:  # Sums of tenths fall a hair short.
            self._clock.time = max(self._clock.time, self.table.due)
            await self._settle()
        self._clock.time = max(self._clock.time, until)

    async def _settle(self) -> None:
        table, now = self.table, self._clock.time
        while table.due <= now:
            table.step()
            if table.unsaved:
                table.save()
            table.speak()
            while isinstance(letter := self._outbox.take(now), Letter):
                self._outbox.settle(letter, await letter.send(), now)
            if count := table.desk.scorer.errand():
                table.hear(count())

    def _show(self, text: str, to: Person | None) -> None:
        (self._private.setdefault(to.id, []) if to else self._said).append(text)


async def run_script(
    source: BinaryIO,
    shelf: Shelf,
    settings: TableSettings,
    mint: Mint,
    *,
    json: bool,
    timeless: bool,
) -> None:
    scripted = ScriptedTable(
        shelf, settings, mint, SEEDED_START if timeless else round(time.time())
    )
    misread = []
    try:
        if scripted.table.series.unreadable:
            raise Failure("the script was not run, since the latest game cannot be read.")
        for number, line in enumerate(_lines(source), 1):
            outcome = await scripted.feed(line)
            if json:
                print(_as_json(outcome), flush=True)
            else:
                _print_transcript(line, outcome)
                misread += [] if outcome["understood"] else [number]
    finally:
        scripted.table.close()
    if misread:
        where = ", ".join(map(str, misread[:10]))
        raise Misuse(f"skipped line {where}: write NAME: TEXT or /wait SECONDS, and save as UTF-8.")


def _as_json(outcome: dict[str, Any]) -> str:
    # Some readers end a line at these, and JSON leaves them raw.
    breaks = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}
    return msgspec.json.encode(outcome).decode().translate(breaks)


def _print_transcript(line: str, outcome: dict[str, Any]) -> None:
    if line.strip():
        print(printable(line).strip())
    for text in outcome["said"]:
        print(f"sixshot: {text}")
    for name, texts in outcome["private"].items():
        for text in texts:
            print(f"sixshot, to {name} alone: {text}")
    sys.stdout.flush()


def _lines(source: BinaryIO) -> Iterator[str]:
    """Each line as soon as it has arrived. One that is absurdly long is cut short."""
    assert isinstance(source, io.BufferedReader)
    start = source.peek(4)
    old_mac = source.seekable() and b"\r" in start and b"\n" not in start
    text = io.TextIOWrapper(
        source, encoding_of(start), "replace", newline="\r" if old_mac else "\n"
    )
    while line := text.readline(MAX_LINE):
        rest = line
        while len(rest) == MAX_LINE and rest[-1] not in "\r\n":
            rest = text.readline(MAX_LINE)
        yield line.lstrip("\ufeff")
