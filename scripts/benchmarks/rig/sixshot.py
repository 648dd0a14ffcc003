"""The real `sixshot run`, and six viewers who play it on IRC."""

import asyncio
import re
import subprocess
import sys
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

from benchmarks.rig import peers
from benchmarks.rig.chat import OVER, PROMPT
from benchmarks.rig.irc import CHANNEL, HOST, LOOPBACK, NICK, Server, privmsg, serving
from benchmarks.rig.trial import running

Process = asyncio.subprocess.Process

# On Windows an environment's Python is a launcher, and the bot is its child.
_USAGE = """import psutil, sys
bot = psutil.Process(int(sys.argv[1]))
both = [bot, *bot.children()]
print(sum(each.memory_info().rss for each in both), sum(sum(each.cpu_times()[:2]) for each in both))
"""


def run(
    folder: Path, platform: str, env: Mapping[str, str] | None = None, keep_days: int = 0
) -> AbstractAsyncContextManager[Process]:
    """`platform` is that section of the config. The games are kept in `folder`."""
    config = folder / "sixshot.toml"
    config.write_text(f'data = "."\nkeep_days = {keep_days}\n[web]\nport = 0\n{platform}')
    return running([sys.executable, "-m", "bot", "run", "--config", config], folder, env=env)


@asynccontextmanager
async def on_irc(
    folder: Path,
    channels: Sequence[str] = (CHANNEL,),
    env: Mapping[str, str] | None = None,
    keep_days: int = 0,
) -> AsyncIterator[tuple[Server, Process]]:
    async with serving() as server:
        section = (
            f'[irc]\nhost = "{LOOPBACK}"\nport = {server.port}\ntls = false\nnick = "{NICK}"\n'
            f"channels = {list(channels)}\nlines_per_second = 0\n"
        )
        async with run(folder, section, env, keep_days) as process:
            await server.joined(len(channels))
            yield server, process


def megabytes(process: Process) -> float:
    return _usage(process)[0] / 1e6


def processor_seconds(process: Process) -> float:
    return _usage(process)[1]


def _usage(process: Process) -> list[float]:
    printed = subprocess.check_output([peers.PYTHON, "-c", _USAGE, str(process.pid)])
    return [*map(float, printed.split())]


class Players:
    """They play Russian Roulette, game after game, and take the first move that is offered."""

    def __init__(self, server: Server, names: Sequence[str], channel: str = CHANNEL) -> None:
        self._server = server
        self._names = names
        self._channel = channel
        self._prompt: re.Match[str] | None = None

    async def start(self) -> None:
        await self._ask(HOST, "!rr open russian turn=600", "!join")
        self._server.send(*(privmsg(name, "!join", self._channel) for name in self._names))
        self._prompt, _ = await self._ask(HOST, "!rr start", PROMPT)

    @property
    def is_over(self) -> bool:
        return not (self._prompt and self._prompt["player"])

    async def move(self, *, after: bytes = b"", play_on: bool = True) -> float:
        """Seconds until the bot has told the result and prompted the next player, if any."""
        assert self._prompt
        player, move = self._prompt.group("player", "move")
        self._prompt, seconds = await self._ask(player, move, f"{PROMPT}|{OVER}", after)
        if self.is_over and play_on:
            await self.start()
        return seconds

    async def _ask(
        self, nick: str, text: str, pattern: str, after: bytes = b""
    ) -> tuple[re.Match[str], float]:
        line = privmsg(nick, text, self._channel)
        return await self._server.ask(line, pattern, self._channel, after=after)
