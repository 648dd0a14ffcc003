"""How a kind of platform is configured, set up and checked."""

from collections.abc import Awaitable, Callable, Collection, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct

from bot.advice import Advice, Setting
from bot.platforms.protocol import Platform

S = TypeVar("S", bound=Struct)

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
    live: Platform | None = None  # That bot's connection, if it is this process and is there.
    going_live: bool = False  # Whether the settings are new, and about to be put to use.
    test_line: str = ""  # To be said in each channel, which alone shows that the bot can speak.


def entry_findings(options: CheckOptions, choices: Collection[str], place: str) -> list[Finding]:
    """For each of the config's choices that this platform lacks."""
    remedy = Advice("Change ", Setting("rules.entry"), f" to one of: {', '.join(choices)}.")
    return [
        Finding("warning", f"Games with entry={entry} cannot be opened {place}", remedy)
        for entry in sorted(options.entries.difference(choices))
    ]


class KeyHelp(NamedTuple):
    meaning: str
    example: object = None  # Shown in a new config while the key is unset.


ShowCode: TypeAlias = Callable[[str, str], object]  # Is given the address and the code.
# Given settings, the data folder, and whether to ignore a saved login. Returns the account's name.
LogIn: TypeAlias = Callable[[Any, Path, ShowCode, bool], Awaitable[str]]


class SavedLogin(NamedTuple):
    """What a platform keeps in the data folder, whichever of its methods is in use."""

    exists: Callable[[Path], bool]
    # Given settings and the data folder. Raises `Unusable` for what the streamer is left to do.
    end: Callable[[Any, Path], Awaitable[None]]


class Question(NamedTuple):
    key: str  # A setting, whose declaration gives the kind of answer and the usual one.
    password: bool = False
    steps: tuple[str, ...] = ()  # How to come by the answer.
    certificate: bool = False  # The answer is the path of one that a page has sent.
    account: str = ""  # The setting that says whose password it is, and goes with their last one.
    is_rare: bool = False  # The terminal asks it only once a remedy has named it.


@dataclass(frozen=True, kw_only=True)
class ConnectionMethod:
    """One choice of how to reach a platform's chat, which the terminal and the page both offer."""

    name: str
    platform: str
    questions: Sequence[Question]
    fixed: Keys = field(default_factory=dict)  # What sets it apart from the platform's others.
    entries: Collection[str]  # The choices of who may join that it can check.
    speaks: bool = True
    log_in: LogIn | None = None
    server_key: str = ""  # The setting that names the server, if there is a choice of them.
    visits: bool = False  # Its check joins the chat itself, which it cannot do beside the bot.


@dataclass(frozen=True, kw_only=True)
class PlatformDescription(Generic[S]):
    name: str  # Of its section in the config, and the start of its channels' folders.
    title: str
    settings: type[S]
    key_help: Mapping[str, KeyHelp]
    path_keys: tuple[str, ...] = ()  # Settings that are paths from the config's folder.
    sample: Keys  # A section with no mistake, in which set-up tries one answer at a time.

    create: Callable[[S, Path], Platform]  # With the data folder.
    check: Callable[[S, CheckOptions], Coroutine[Any, Any, list[Finding]]]
    methods: Sequence[ConnectionMethod]  # The easiest first.
    saved_login: SavedLogin | None = None
