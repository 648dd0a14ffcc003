"""The file beside an unfinished game's log that holds its dice secret."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.games.dice import SECRET_BYTES, commitment
from eventstore import Disk

_HEX = re.compile(rb"[0-9a-f]{%d}" % (2 * SECRET_BYTES))
_SPENT = b" spent"


class Kept(NamedTuple):
    secret: bytes
    spent: bool = False  # A repair dropped rolls that people saw, so no more may be drawn from it.


def secret_path(log: Path) -> Path:
    return log.with_suffix(".secret")


def keep(disk: Disk, log: Path, kept: Kept) -> None:
    disk.put(secret_path(log), kept.secret.hex().encode() + _SPENT * kept.spent)


def fetch(disk: Disk, log: Path, seal: str | None) -> Kept | None:
    """The secret behind this seal, if that is the one in the file."""
    with suppress(OSError):
        data = disk.read(secret_path(log))
        if secret := find_in(data, seal):
            return Kept(secret, spent=_SPENT in data)
    return None


def discard(disk: Disk, log: Path) -> None:
    with suppress(OSError):  # It is public by now, so a leftover does no harm.
        disk.remove(secret_path(log))


def find_in(data: bytes, seal: str | None) -> bytes | None:
    candidates = (bytes.fromhex(text.decode()) for text in _HEX.findall(data))
    return next((secret for secret in candidates if commitment(secret) == seal), None)
