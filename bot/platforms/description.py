"""How a kind of platform is configured, set up and checked."""

from collections.abc import Awaitable, Callable, Collection, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from bot.platforms.protocol import Platform

S = TypeVar("S", bound=Struct)
T = TypeVar("T")

Keys: TypeAlias = Mapping[str, Any]  # A section of the config.


class Finding(Struct, frozen=True):
    """One line of the doctor's report."""

    level: Literal["ok", "warning", "failed"]
    what: str
    remedy: str = ""  # Every warning and failure has one, in words a non-programmer can follow.


class CheckOptions(Struct, frozen=True, kw_only=True):
    data: Path
    stakes: bool = False  # Then it is a failure that the bot cannot time players out.
    entries: frozenset[str] = frozenset()  # The config's choices of who may join.
    running: bool = False  # Whether a bot is running on this data folder.
    absent: bool = False  # Whether that bot is known not to be in this platform's chat.
    test_line: str = ""  # To be said in each channel, which alone shows that the bot can speak.


def entry_findings(options: CheckOptions, choices: Collection[str], place: str) -> list[Finding]:
    """For each of the config's choices that this platform lacks."""
    remedy = f"Set `entry` under [rules] to one of: {', '.join(choices)}."
    return [
        Finding("warning", f"Games with entry={entry} cannot be opened {place}", remedy)
        for entry in sorted(options.entries.difference(choices))
    ]


class KeyHelp(NamedTuple):
    meaning: str
    example: object = None  # Shown in a new config while the key is unset.


class Dialogue(Protocol):
    """The person who is setting up. `read` raises ValueError, saying what to type instead."""

    def tell(self, text: str, label: str = "") -> None: ...

    def ask(self, question: str, read: Callable[[str], T], default: str = "") -> T: ...

    def number(self, question: str, least: int, most: int, default: int) -> int: ...

    def agrees(self, question: str, *, usually: bool) -> bool: ...

    def password(self, question: str) -> str: ...


class TerminalLogIn(Protocol):
    def __call__(self, dialogue: Dialogue, settings: Any, data: Path, *, afresh: bool) -> None:
        """Raises `Unusable`."""


ShowCode: TypeAlias = Callable[[str, str], object]  # Is given the address and the code.
# Given settings, the data folder, and whether to ignore a saved login. Returns the account's name.
PageLogIn: TypeAlias = Callable[[Any, Path, ShowCode, bool], Awaitable[str]]


class Field(NamedTuple):
    key: str  # In the platform's section of the config.
    kind: Literal["text", "names", "number", "switch", "password"]
    usual: str | bool = ""
    steps: Sequence[str] = ()  # How to come by the answer.


@dataclass(frozen=True, kw_only=True)
class Way:
    """One way into a platform's chat, as the set-up page offers it."""

    name: str
    platform: str
    fields: Sequence[Field]
    fixed: Keys = field(default_factory=dict)  # What sets it apart from the platform's other ways.
    entries: Collection[str]  # The choices of who may join that it can check.
    speaks: bool = True
    log_in: PageLogIn | None = None
    server_key: str = ""  # The setting that names the server, if there is a choice of them.
    visits: bool = False  # Its check joins the chat itself, which it cannot do beside the bot.


@dataclass(frozen=True, kw_only=True)
class PlatformDescription(Generic[S]):
    name: str  # Of its section in the config, and the start of its channels' folders.
    title: str
    place: str  # Completes "Where will you play? In ...".
    settings: type[S]
    key_help: Mapping[str, KeyHelp]
    path_keys: tuple[str, ...] = ()  # Settings that are paths from the config's folder.
    kept_keys: tuple[str, ...] = ()  # Settings that a second set-up offers again.

    create: Callable[[S, Path], Platform]  # With the data folder.
    check: Callable[[S, CheckOptions], Coroutine[Any, Any, list[Finding]]]
    interview: Callable[[Dialogue, Keys], Keys]  # Given the earlier answers.
    log_in: TerminalLogIn | None = None
    ways: Sequence[Way]  # The easiest first.
