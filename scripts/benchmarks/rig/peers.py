"""The programs that Sixshot is compared with, in an environment of their own."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any

import environment
import msgspec

from benchmarks.rig.irc import CHANNEL, LOOPBACK, NICK, Server, serving
from benchmarks.rig.trial import PROGRAMS, Failed, Trial, running

FOLDER = environment.ROOT / ".venv-peers"
PYTHON = FOLDER / environment.PYTHON.relative_to(environment.FOLDER)
PINS = Path(__file__).parent.parent / "peers.txt"

# Left to itself, Sopel connects to a public network.
SOPEL = """
[core]
nick = {nick}
owner = host
host = {host}
port = {port}
use_ssl = false
channels = "{channel}"
prefix = !
enable = roulette
flood_burst_lines = 1000000
flood_max_wait = 0
antiloop_threshold = 0
logging_level = WARNING

[roulette]
timeout = 0
"""
LIMNORIA = """
supybot.nick: {nick}
supybot.networks: bench
supybot.networks.bench.servers: {host}:{port}
supybot.networks.bench.ssl: False
supybot.networks.bench.channels: {channel}
supybot.reply.whenAddressedBy.chars: !
supybot.plugins: Games
supybot.plugins.Games: True
supybot.protocols.irc.throttleTime: 0
supybot.abuse.flood.command: False
supybot.log.level: WARNING
supybot.log.stdout.level: WARNING
"""


def install() -> None:
    made, wanted = FOLDER / "made", ascii((FOLDER, sys.version, PINS.read_bytes()))
    if made.exists() and made.read_text() == wanted:
        return
    print("Installing the peers, the first time only...", file=sys.stderr, flush=True)
    venv.create(FOLDER, clear=True, with_pip=True, symlinks=os.name != "nt")
    command = [str(PYTHON), "-m", "pip", "install", "--requirement", str(PINS)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        sys.stderr.write(done.stderr.decode(errors="replace")[-2000:])
        sys.exit("The peers did not install. Check your internet connection, then run this again.")
    made.write_text(wanted)


@asynccontextmanager
async def sopel(trial: Trial) -> AsyncIterator[Server]:
    folder = trial.folder("sopel")
    arguments = ["start", "--config-dir", str(folder), "--config"]
    async with _irc_bot(folder, "sopel", arguments, SOPEL) as server:
        yield server


@asynccontextmanager
async def limnoria(trial: Trial) -> AsyncIterator[Server]:
    async with _irc_bot(trial.folder("limnoria"), "limnoria", [], LIMNORIA) as server:
        yield server


@asynccontextmanager
async def bare_bot(trial: Trial) -> AsyncIterator[Server]:
    async with serving() as server:
        command = [
            sys.executable,
            str(PROGRAMS / "bare_bot.py"),
            LOOPBACK,
            str(server.port),
            CHANNEL,
        ]
        async with running(command, trial.folder("bare")):
            await server.joined(1)
            yield server


@asynccontextmanager
async def _irc_bot(
    folder: Path, program: str, arguments: list[str], config: str
) -> AsyncIterator[Server]:
    async with serving() as server:
        path = folder / "bench.cfg"
        path.write_text(config.format(nick=NICK, host=LOOPBACK, port=server.port, channel=CHANNEL))
        command = [str(PYTHON.with_name(program)), *arguments, str(path)]
        options: dict[str, Any] = {}
        if nobody := _nobody():
            folder.parent.chmod(0o711)
            for each in (folder, path):
                shutil.chown(each, nobody["user"])
            packages = next(FOLDER.glob("lib/*/site-packages"))
            command.insert(0, _python_for(nobody))
            options = nobody | {"env": {"HOME": str(folder), "PYTHONPATH": str(packages)}}
        async with running(command, folder, **options):
            await server.joined(1)
            await asyncio.sleep(1)  # For its questions about the channel.
            yield server


def _nobody() -> dict[str, Any] | None:
    """Both bots refuse to run as root, so root starts them as `nobody`, with these options."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return None
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _python_for(user: dict[str, Any]) -> str:
    """Ours, unless it lives in root's home; then the system's, of the same minor version."""
    system = shutil.which(f"python3.{sys.version_info.minor}", path=os.defpath)
    for python in filter(None, (str(PYTHON), system)):
        with suppress(PermissionError):
            if subprocess.run([python, "-V"], capture_output=True, **user).returncode == 0:
                if python == system:
                    print(f"(peer on {system})", end=" ", file=sys.stderr, flush=True)
                return python
    raise Failed("Sopel and Limnoria do not run as root. Run this as an ordinary user.")


class Eventsourcing:
    """The library, on a SQLite file, in a process that times itself."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    async def store(self, games: Sequence[Sequence[object]]) -> None:
        """Keep each game's events as an aggregate, in place of the games stored before."""
        await self._ask("store", games)

    async def replay(self) -> float:
        """Events a second, in rebuilding every stored game."""
        return await self._ask("replay", None)

    async def _ask(self, verb: str, what: object) -> float:
        assert self._process.stdin
        assert self._process.stdout
        self._process.stdin.write(msgspec.json.encode([verb, what]) + b"\n")
        if not (answer := await self._process.stdout.readline()):
            raise Failed("eventsourcing stopped")
        return float(json.loads(answer))


@asynccontextmanager
async def eventsourcing(trial: Trial) -> AsyncIterator[Eventsourcing]:
    command, folder = [PYTHON, PROGRAMS / "aggregates.py"], trial.folder("eventsourcing")
    with _on_one_core():
        async with running(
            command, folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as process:
            yield Eventsourcing(process)


@contextmanager
def _on_one_core() -> Iterator[None]:
    """With its children, which take turns with us: a shared machine's cores differ by half."""
    if sys.platform == "linux":
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(cores)})
        try:
            yield
        finally:
            os.sched_setaffinity(0, cores)
    else:
        yield
