"""The two ways in which a log is ever changed rather than added to. Both are asked for."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from eventstore._disk import DISK, Disk
from eventstore._errors import Damaged, WriteFailed, cause
from eventstore._lines import R
from eventstore._log import encode_all
from eventstore._reader import Contents, load, numbered_lines, read, scan


@dataclass(frozen=True, slots=True)
class Repair:
    line: int  # The first that was dropped.
    kept: int  # Records.
    backup: Path


def repair(
    path: str | os.PathLike[str], kind: type[R], *, from_line: int = 0, disk: Disk = DISK
) -> Repair | None:
    """Cut a log back to its sound beginning, keeping a copy of all of it. None if it is sound.

    `from_line` is a line to drop, with all after it, even though its hash holds.
    """
    path = Path(path)
    with _as_writer(path, disk):
        data = load(path, disk)
        sound: Contents[R] = Contents()
        try:
            scan(path, data, kind, sound)
            bad_line = sound.torn_line
        except Damaged as damage:
            bad_line = damage.line
        bad_line = min(filter(None, (bad_line, from_line)), default=0)
        if not bad_line:
            return None
        backup = disk.put_aside(path, "backup", data)
        dropped = (start for number, start, _ in numbered_lines(data) if number >= bad_line)
        disk.put(path, data[: next(dropped, len(data))])
        return Repair(bad_line, sum(line < bad_line for line in sound.lines), backup)


def rewrite(
    path: str | os.PathLike[str],
    kind: type[R],
    edit: Callable[[list[R]], Iterable[R]],
    *,
    disk: Disk = DISK,
) -> None:
    """Replace a log's records with `edit(records)`, atomically, under a new chain."""
    path = Path(path)
    with _as_writer(path, disk):
        edited = tuple(edit(read(path, kind, disk=disk).records))
        disk.put(path, encode_all(edited, kind, 0, "")[0])


@contextmanager
def _as_writer(path: Path, disk: Disk) -> Iterator[None]:
    try:
        disk.stat(path)  # Else the lock would leave a file, and folders, at a mistyped path.
        unlock = disk.lock(path)
        try:
            yield
        finally:
            unlock()
    except OSError as error:
        raise WriteFailed(path, cause(error)) from error
