"""Keys that the streamer gives out and can take back.

Each is a file in the data folder, named by the key's hash. So no key is stored, and the command
line can make or revoke one beside a running bot, with no lock and nothing to tell it.
"""

import re
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from bot.channel.inputs import INVITED
from bot.chat.clean import clean
from bot.engine.people import Person, folded
from eventstore import DISK

FOLDER = "invites"
MOST_INVITES = 100
MOST_LETTERS = 25

Grant: TypeAlias = Literal["mod", "buttons"]  # With "buttons", only a Stream Deck's addresses work.

# It is said in chat, where a line that begins with a sign could be taken for a command.
_NAME = re.compile(r"[\w\[\]`^{|}][^!/\\@#:<>]*")
_HASH = re.compile(r"[0-9a-f]{64}")


class BadName(ValueError):
    pass


class TooMany(Exception):
    pass


class Invite(Struct, frozen=True):
    name: str
    grant: Grant = "mod"

    @property
    def person(self) -> Person:
        login = folded(self.name)
        return Person(INVITED + login, login, self.name, mod=True)


class Invites:
    """Every method reads the disk. Those that write raise OSError."""

    def __init__(self, data: Path) -> None:
        self._folder = data / FOLDER

    def make(self, name: str, grant: Grant = "mod") -> str:
        """Returns the new key, which replaces any that this name had. Raises BadName or TooMany."""
        invite, key = Invite(tidy(name), grant), secrets.token_urlsafe(24)
        if len(invite.name) > MOST_LETTERS or not _NAME.fullmatch(invite.name):
            raise BadName(name)
        earlier = self._files_of(name, grant)
        if not earlier and len(self.listed()) >= MOST_INVITES:
            raise TooMany
        DISK.make_folder(self._folder)
        DISK.put(self._file(key), msgspec.json.encode(invite))
        self._remove(earlier)
        return key

    def revoke(self, name: str, grant: Grant = "mod") -> bool:
        """False if there was no such invite."""
        self._remove(files := self._files_of(name, grant))
        return bool(files)

    def has(self, name: str, grant: Grant = "mod") -> bool:
        return bool(self._files_of(name, grant))

    def find(self, key: str) -> Invite | None:
        return _read(self._file(key))

    def listed(self) -> list[Invite]:
        return sorted({*self._by_file().values()}, key=lambda invite: folded(invite.name))

    def _file(self, key: str) -> Path:
        # A key is random and long, so a slow or salted hash would add nothing.
        return self._folder / sha256(key.encode(errors="replace")).hexdigest()

    def _by_file(self) -> dict[Path, Invite]:
        files = (self._folder / name for name in DISK.names(self._folder) if _HASH.fullmatch(name))
        return {file: invite for file in files if (invite := _read(file))}

    def _files_of(self, name: str, grant: Grant) -> list[Path]:
        wanted = folded(tidy(name)), grant
        invites = self._by_file().items()
        return [file for file, invite in invites if (folded(invite.name), invite.grant) == wanted]

    def _remove(self, files: list[Path]) -> None:
        for file in files:
            DISK.remove(file)
            DISK.sync_folder(self._folder)  # Or a power cut could bring the key back.


def tidy(name: str) -> str:
    return clean(name).removeprefix("@")


def _read(file: Path) -> Invite | None:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(DISK.peek(file, 4096), type=Invite)
    return None
