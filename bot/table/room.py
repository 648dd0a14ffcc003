"""All that a table knows of a chat platform, and all that a platform knows of a table."""

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol, TypeAlias

from msgspec import Struct

from bot.games.seats import Person as Person


class Said(Struct, frozen=True):
    person: Person
    text: str  # Raw: the parser cleans it.
    id: str | None = None  # The platform's id for the message, where it gives one.


class Connected(Struct, frozen=True):
    """The bot can hear this room and speak in it. A room is silent until it first says so."""


class Disconnected(Struct, frozen=True):
    """The bot has gone deaf or mute in this room."""

    why: str


class Renamed(Struct, frozen=True):
    person: Person


class Quit(Struct, frozen=True):
    """Someone left the room of their own accord. A netsplit is not this."""

    person_id: str


class Moderated(Struct, frozen=True):
    """Somebody other than the bot banned, timed out or pardoned a person."""

    person_id: str
    seconds: float  # Infinite for a ban, 0 for a pardon.


class Cleared(Struct, frozen=True):
    """A person's messages were wiped, not by the bot, and the platform says no more than that."""

    person_id: str


Heard: TypeAlias = Said | Connected | Disconnected | Renamed | Quit | Moderated | Cleared


class Done(Struct, frozen=True):
    """The platform took it."""


class Retry(Struct, frozen=True):
    """It did not get through, for a reason that should pass: no connection, a 429, a 500."""

    why: str
    after: float = 2.0


class Refused(Struct, frozen=True):
    """The platform will not do this: a blocked term, a closed inbox, a missing right."""

    why: str


Outcome: TypeAlias = Done | Retry | Refused


REPEAT_WINDOW = 31.0  # Twitch's 30 s, and one to spare.


class Traits(Struct, frozen=True, kw_only=True):
    """How a platform differs from a plain chat box."""

    hands: Literal["private", "open"] = "private"  # When the house rules do not say.
    drops_repeats: bool = False  # The same text twice within `REPEAT_WINDOW` does not arrive.
    timeouts_expire: bool = True  # Otherwise the bot must lift each one on time.
    lag: float = 0.0  # Seconds in which a line may cross with the bot's.
    join_gap: float = 0.0  # Seconds between two answers to sign-ups.


class Room(Protocol):
    """One channel. Its coroutines never raise and never hang: they return an outcome."""

    @property
    def name(self) -> str:
        """As people write it: `somestreamer`, `#games`."""

    @property
    def traits(self) -> Traits: ...

    def fits(self, text: str) -> bool:
        """Whether this goes in one message, public or private."""

    def seat(self, players: Iterable[Person]) -> None:
        """Learn who is in the game that a restart found, so that they keep their ids."""

    def target(self, person: Person) -> str | None:
        """What a timeout for this person is set on; None if they are a mod or already banned."""

    async def say(self, text: str) -> Outcome: ...

    async def tell(self, person: Person, text: str) -> Outcome: ...

    async def time_out(self, target: str, seconds: int, reason: str) -> Outcome: ...

    async def lift(self, target: str) -> Outcome:
        """Undo `time_out`. One that has already gone counts as done."""


class Budget(Protocol):
    """An account's send limits, shared by its rooms. It reads no clock and does no I/O."""

    def wait(self, room: str, now: float, *, private: bool, urgent: bool) -> float:
        """Seconds until a message may go. What is not urgent leaves room for what is."""

    def spend(self, room: str, now: float, *, private: bool) -> None:
        """Count an attempt that ended at `now`, whatever its outcome."""


class Listener(Protocol):
    def wants(self, text: str) -> bool:
        """False for ordinary chatter. Cheap, so ask before doing any other work on a line."""

    def hear(self, room: str, heard: Heard) -> None:
        """Queue it for that room's table. Never blocks and never raises."""


class Platform(Protocol):
    """One account on one service."""

    @property
    def name(self) -> str: ...

    @property
    def rooms(self) -> Sequence[Room]: ...

    @property
    def budget(self) -> Budget: ...

    async def run(self, listener: Listener) -> None:
        """Stay connected until cancelled. Raises `Unusable` only when retrying cannot help."""


class Unusable(Exception):
    """The platform turned the bot away for good. The message gives the cause and the remedy."""
