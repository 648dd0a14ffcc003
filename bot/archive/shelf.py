"""Where a channel's games are kept: `DATA/logs/CHANNEL/CHANNEL-NUMBER.jsonl`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from bot.match.match import NONSENSE, Incoherent, Match
from bot.match.record import Record
from eventstore import DISK, Contents, Damaged, Disk, LogError, read

STATS_CACHE = "stats.cache"

_LOG = re.compile(r"(.+)-([1-9][0-9]*)\.jsonl")
_MAX_SLUG = 40


def channel_key(platform: str, room: str) -> str:
    """A name that is safe as a folder on every system, and different for different rooms."""
    name = room.removeprefix("#")
    slug = re.sub(r"[^a-z0-9_-]", "_", name)[:_MAX_SLUG]
    if slug != name:
        slug += "_" + sha256(room.encode()).hexdigest()[:8]
    return f"{platform}-{slug}"


@dataclass(frozen=True)
class Shelf:
    data: Path
    channel: str
    disk: Disk = DISK

    @property
    def folder(self) -> Path:
        return self.data / "logs" / self.channel

    @property
    def stats_cache(self) -> Path:
        return self.folder / STATS_CACHE

    @property
    def timeouts(self) -> Path:
        return self.folder / "timeouts.state"

    def path(self, number: int) -> Path:
        return self.folder / f"{self.channel}-{number}.jsonl"

    def numbers(self) -> list[int]:
        found = map(_LOG.fullmatch, self.disk.names(self.folder))
        return sorted(int(log[2]) for log in found if log and log[1] == self.channel)


def shelves(data: Path) -> list[Shelf]:
    names = sorted(DISK.names(data / "logs"))
    return [shelf for name in names if (shelf := Shelf(data, name)).folder.is_dir()]


def is_superseded(log: Path) -> bool:
    """Whether its channel has opened another game since."""
    named = _LOG.fullmatch(log.name)
    if not named:
        return False
    others = filter(None, map(_LOG.fullmatch, DISK.names(log.parent)))
    return any(other[1] == named[1] and int(other[2]) > int(named[2]) for other in others)


def load(path: Path, disk: Disk = DISK) -> Match:
    """A game as its log stands. Raises LogError."""
    return fold(path, read(path, Record, disk=disk))


def fold(path: Path, contents: Contents[Record]) -> Match:
    if not contents.records:
        raise LogError(
            path, "it holds no game" + (": line 1 is unfinished" if contents.torn else "")
        )
    try:
        return Match.of(contents.records)
    except Incoherent as error:
        line = contents.lines[error.n - 1] if contents.lines else error.n
        raise Damaged(path, line, str(error)) from error


@contextmanager
def making_sense(path: Path) -> Iterator[None]:
    """For telling or counting a game. A forged log can fold, and still be no game at all."""
    try:
        yield
    except (*NONSENSE, RuntimeError, StopIteration) as error:
        why = "it holds a move that the rules would not make; `sixshot verify` names the line"
        raise LogError(path, why) from error


def find(data: Path, name: str | None) -> Path:
    """The log at this path or with this id; with neither, the one written last."""
    if name and Path(name).is_file():
        return Path(name)
    if name:
        named = _LOG.fullmatch(name.removesuffix(".jsonl") + ".jsonl")
        if named and (path := Shelf(data, named[1]).path(int(named[2]))).is_file():
            return path
        raise LogError(Path(name), "no such file or game; `sixshot games` lists them")
    latest = [shelf.path(numbers[-1]) for shelf in shelves(data) if (numbers := shelf.numbers())]
    if not latest:
        raise LogError(data, "no game has been played here yet")
    return max(latest, key=lambda path: path.stat().st_mtime_ns)
