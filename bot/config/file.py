"""The config file of a running bot, which a person may be editing at the same time."""

import secrets
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from bot.advice import Advice, Key, Mistake
from bot.chat.theme import DEFAULT, theme_file
from bot.config.editing import BadSetting, Changes, edited, flat
from bot.config.loading import Config, config_of
from bot.config.salvage import Salvage, salvage
from bot.config.saving import HEADING
from bot.textfiles import MAX_BYTES, BadFile, read_standard_toml
from eventstore import DISK

# Is given a text until one has been good. Raises Mistake for one that cannot be started with.
Vet: TypeAlias = Callable[[str], None]


class Conflict(BadSetting):
    """Someone else has changed what was about to be saved."""

    def __init__(self, key: str = "") -> None:
        what = Key(key) if key else "The config"
        super().__init__(
            Advice(what, " was changed elsewhere meanwhile, so nothing was saved."), key
        )


class Contents(NamedTuple):
    """None for a file that cannot be read."""

    config: bytes | None
    theme: bytes | None


@dataclass(frozen=True)
class Version:
    """A text with no mistake in it."""

    text: str
    config: Config
    # By which a page notices a change. From a hash of the text a password could be guessed.
    revision: str = field(default_factory=lambda: secrets.token_hex(8), compare=False)

    @property
    def document(self) -> dict[str, Any]:
        return tomllib.loads(self.text)


class ConfigFile:
    """Its methods block, and only `check`, `contents` and `salvaged` may run beside another."""

    def __init__(self, path: Path, data: Path, vet: Vet | None = None) -> None:
        self.path = path.absolute()
        self.good = Version(HEADING, Config(data=data))  # The latest that had no mistake.
        self.problem = ""  # Why the file is not `good`.
        self.seen = Contents(None, None)  # At the last `load`.
        self._data, self._vet = data, vet
        self._key_at_fault = ""  # In that problem, if one is.
        self._theme: Path | None = None
        self._written_theme: Path | None = None  # That of `good`, if it had anything in it.
        self.load()

    @property
    def is_stuck(self) -> bool:
        """It has had a mistake from the start, so that `good` holds none of its settings."""
        return bool(self.problem) and self.good.config.path is None

    def contents(self) -> Contents:
        """Not their dates, which can stay the same over two quick saves."""
        return Contents(_bytes(self.path), _bytes(self._theme) if self._theme else None)

    def load(self) -> None:
        """A file that has become empty or gone is a mistake: editors pass through both states."""
        self.seen, self._key_at_fault = self.contents(), ""
        try:
            text = self._read()
            if text is not None:
                self._follow_theme(text)
                if self._theme and self.seen.theme == b"" and self._theme == self._written_theme:
                    raise BadFile(self._theme, "is empty. Put it back, or choose another theme.")
                self.good = self._version(text)
                self._written_theme = self._theme if self.seen.theme else None
            elif self.good.config.path:
                raise BadFile(self.path, "is empty or gone. Put it back, or save a setting.")
            self.problem = ""
        except BadFile as error:
            self.problem = str(error)
        except ValueError as error:
            self.problem = str(BadFile(self.path, str(error)))
            self._key_at_fault = error.key if isinstance(error, Mistake) else ""

    def check(self, changes: Changes) -> Version:
        """What the running settings would become. Raises BadSetting."""
        if self.is_stuck:
            raise BadSetting(f"Nothing can be saved until this is mended. {self.problem}")
        try:
            version = self._version(edited(self.good.text, changes))
        except (BadFile, ValueError) as error:
            why = error.advice if isinstance(error, Mistake) else Advice(str(error))
            raise BadSetting(why, _blamed(why, changes)) from None
        for key, fault in version.config.settings.theme.ignored.items():
            if key in changes:  # Only what is already written may be ignored.
                raise BadSetting(Advice(Key(key), f" {fault}"), key)
        return version

    def save(self, changes: Changes, expected: Changes) -> None:
        """Raises BadSetting. A mistake elsewhere in the file stays there, and stays unused."""
        self.load()
        try:
            present = self._read() or self.good.text
        except BadFile as error:
            raise BadSetting(f"Nothing can be saved until this is mended. {error}") from None
        written, running = flat(tomllib.loads(present)), flat(self.good.document)
        for key, value in expected.items():
            if running.get(key) != value:
                raise Conflict(key)
            # An edit that is only held up by some other mistake is not to be lost either.
            if written.get(key) != value and key != self._key_at_fault:
                raise BadSetting(f"{key} was edited in the file. First mend {self.problem}", key)
        checked = self.check(changes)
        self._write(edited(present, changes))
        self.good = checked
        self.load()

    def salvaged(self) -> Salvage:
        """It drops nothing where that would not help."""
        with suppress(BadFile, ValueError):
            self._version((left := salvage(self.path, self._version)).text)
            return left
        return Salvage(HEADING, [])

    def usable(self) -> Version:
        """`good`; or while it is stuck what is left of it, which has its data folder and port."""
        with suppress(BadFile, ValueError):
            if self.is_stuck:
                return self._version(self.salvaged().text)
        return self.good

    def drop_mistakes(self, expected: list[str]) -> None:
        """Keeps a copy of the file as it was. Raises BadSetting."""
        self.load()
        left = self.salvaged()
        if not expected or left.dropped != expected:
            raise Conflict
        self._write(left.text, backup=True)
        self.load()

    def _read(self) -> str | None:
        """None if there is no file, or nothing in it."""
        text = read_standard_toml(self.path) if self.path.exists() else ""
        return text if text.strip() else None

    def _version(self, text: str) -> Version:
        if self._vet and self.good.config.path is None:
            self._vet(text)
        return Version(text, config_of(self.path, tomllib.loads(text), self._data))

    def _follow_theme(self, text: str) -> None:
        """Even one with a mistake, so that mending it is noticed."""
        self._theme = theme_file(str(tomllib.loads(text).get("theme", DEFAULT)), self.path.parent)
        self.seen = self.seen._replace(theme=self.contents().theme)

    def _write(self, text: str, *, backup: bool = False) -> None:
        before = self.seen.config
        data = (text.replace("\n", "\r\n") if b"\r" in (before or b"") else text).encode()
        if len(data) > MAX_BYTES:
            raise BadSetting(f"{self.path} would be too long. Move wording to a theme file.")
        try:
            DISK.make_folder(self.path.parent)
            if _bytes(self.path) != before:
                raise Conflict
            if backup and before:
                DISK.put_aside(self.path, "backup", before)
            DISK.put(self.path.resolve(), data)  # Resolved, so that a link stays a link.
        except OSError as error:
            raise BadSetting(
                f"{self.path} cannot be saved ({error.strerror}). Close any program that has it "
                "open, check that it is not read-only, and try again."
            ) from None


def _bytes(path: Path) -> bytes | None:
    with suppress(OSError, ValueError), path.open("rb") as file:
        return file.read(MAX_BYTES + 1)
    return None


def _blamed(why: Advice, changes: Changes) -> str:
    """The first of the changed keys that the message names; or the only one."""
    named = (part.key for part in why.parts if isinstance(part, Key))
    only = next(iter(changes)) if len(changes) == 1 else ""
    return next((key for key in named if key in changes), only)
