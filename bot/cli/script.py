"""Plays a script through the real runtime, on a clock that moves only when the script says so."""

import re
import sys
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime
from typing import Any

import msgspec

from bot.channel.effects import Publish
from bot.channel.settings import Settings
from bot.chat.clean import printable
from bot.cli.problems import Failure, Misuse
from bot.engine.people import Person
from bot.engine.view import view
from bot.platforms.console import Console, read_line
from bot.runtime.environment import Environment
from bot.runtime.virtual_time import VirtualRuntime
from bot.storage.folders import ChannelFolder, channel_key
from bot.storage.game.reading import load
from eventstore import LogError

MAX_WAIT = 10**9
# So that seeded logs match to the byte.
SEEDED_START = datetime(2026, 1, 1, tzinfo=UTC).timestamp()

_END_OF_TIME = datetime(9000, 1, 1, tzinfo=UTC).timestamp()
_WAIT = re.compile(r"/wait\s+([0-9]+\.?[0-9]*|\.[0-9]+)s?", re.I)


class ScriptRunner:
    def __init__(
        self, environment: Environment, room: str, settings: Settings, start: float
    ) -> None:
        self._said: list[str] = []
        self._private: dict[str, list[str]] = {}
        self._committed: list[Publish] = []
        self._console = Console(room, self._show)
        folder = ChannelFolder(environment.data, channel_key(self._console.name, room))
        self._bot = VirtualRuntime(environment, settings, _last_played(folder) or start)
        self.close = self._bot.close
        (self.channel,) = self._bot.add(self._console)
        self.channel.subscribers.add(self._committed.extend)

    def feed(self, line: str) -> dict[str, Any]:
        """What one line of the script brought about."""
        self._bot.advance()
        understood = self._act(line.strip())
        latest = self.channel.view
        made = [each.record for each in self._committed if each.number == latest.number]
        said, private, self._said, self._private = self._said, self._private, [], {}
        self._committed.clear()
        return {
            "said": said,
            "private": private,
            "events": [event for record in made for event in record.events],
            "move": made[0].n if made else None,
            "log": str(self.channel.folder.game(latest.number)) if latest.match else None,
            "state": view(latest.match, private=()) if latest.match else None,
            "understood": understood,
        }

    def _act(self, line: str) -> bool:
        if said := read_line(line):
            self._console.type(said)
            self._bot.advance()
        elif (wait := _WAIT.fullmatch(line)) and float(wait[1]) <= MAX_WAIT:
            self._bot.advance(max(0, min(float(wait[1]), _END_OF_TIME - self._bot.loop.wall())))
        else:
            return not line or line.startswith("#")
        return True

    def _show(self, text: str, to: Person | None) -> None:
        (self._private.setdefault(to.id, []) if to else self._said).append(text)


def _last_played(folder: ChannelFolder) -> float | None:
    for number in reversed(folder.numbers()):
        with suppress(LogError):
            return load(folder.game(number)).last_played
    return None


def run_script(
    lines: Iterable[str],
    environment: Environment,
    room: str,
    settings: Settings,
    *,
    json: bool,
    timeless: bool,
) -> None:
    start, misread = SEEDED_START if timeless else round(time.time()), []
    with closing(ScriptRunner(environment, room, settings, start)) as runner:
        if runner.channel.view.unreadable:
            raise Failure("the script was not run, since the latest game cannot be read.")
        for number, line in enumerate(lines, 1):
            outcome = runner.feed(line)
            if json:
                print(_as_json(outcome), flush=True)
            else:
                _print_transcript(line, outcome)
                misread += [] if outcome["understood"] else [number]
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
