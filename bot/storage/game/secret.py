"""The file beside an unfinished game's log that holds its dice secret.

Nothing in it is overwritten or deleted until the log has revealed it. What this log has no use for
may belong to another copy of the log.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.engine.dice import SECRET_BYTES, commitment
from eventstore import Disk

_HEX = re.compile(rb"[0-9a-f]{%d}" % (2 * SECRET_BYTES))
_SPENT = b" spent"
_MOST_BYTES = 4096


class Secret(NamedTuple):
    value: bytes
    spent: bool = False  # A repair dropped rolls that people saw, so no more may be drawn from it.


def next_secret(kept: Secret | None, fresh: bytes) -> tuple[bytes, bytes | None]:
    """The secret to roll with, and the spent one to reveal first, if there is one."""
    if kept and not kept.spent:
        return kept.value, None
    return fresh, kept.value if kept else None


def secret_path(log: Path) -> Path:
    return log.with_suffix(".secret")


def keep(
    disk: Disk, log: Path, *secrets: Secret, is_revealed: Callable[[str], bool] = lambda _: False
) -> None:
    """Make these the whole of the file. If it held anything else, that is moved aside."""
    path, kept = secret_path(log), {secret.value.hex() for secret in secrets}
    if _holds_more(disk, path, lambda word: word in kept or is_revealed(word)):
        disk.rename(path, disk.free_name(path, "backup"))
    lines = (secret.value.hex().encode() + _SPENT * secret.spent for secret in secrets)
    disk.put(path, b"\n".join(lines))


def fetch(disk: Disk, log: Path, seal: str | None) -> Secret | None:
    """The secret behind this seal, if that is the one in the file."""
    with suppress(OSError):
        data = disk.peek(secret_path(log), _MOST_BYTES)
        if secret := find_in(data, seal):
            return Secret(secret, spent=secret.hex().encode() + _SPENT in data)
    return None


def discard(disk: Disk, log: Path, is_revealed: Callable[[str], bool]) -> None:
    if not _holds_more(disk, secret_path(log), is_revealed):
        with suppress(OSError):  # It is public by now, so a leftover does no harm.
            disk.remove(secret_path(log))


def find_in(data: bytes, seal: str | None) -> bytes | None:
    candidates = (bytes.fromhex(text.decode()) for text in _HEX.findall(data))
    return next((secret for secret in candidates if commitment(secret) == seal), None)


def _holds_more(disk: Disk, path: Path, is_known: Callable[[str], bool]) -> bool:
    try:
        words = disk.peek(path, _MOST_BYTES).replace(_SPENT, b"").split()
    except OSError as error:
        return not isinstance(error, FileNotFoundError | NotADirectoryError)
    return not all(is_known(word.decode(errors="replace")) for word in words)
