"""Everything that can enter a table's queue. There is no other way in."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeAlias

from bot.archive.stats import Past
from bot.chat.parser import Typed
from bot.games.game import Command
from bot.table.room import Heard, Outcome, Person

# The mod behind a command from the control room or the command line.
THE_HOST = Person("sixshot:host", "host", "The host", mod=True)


@dataclass(frozen=True, slots=True)
class Asked:
    """A command from the control room."""

    command: Typed | Command
    answer: Callable[[str], None]  # Called once: with "" when it is on disk, or with why not.
    person: Person = THE_HOST
    mark: str | None = None  # Refuse, unless this is still `Table.mark`.


@dataclass(frozen=True, slots=True)
class Alarm:
    turn: Hashable  # The turn it was set for, so that a late one does nothing.
    reminder: bool


@dataclass(frozen=True, slots=True)
class Prompted:
    """The prompt for this turn has really been sent."""

    turn: Hashable


@dataclass(frozen=True, slots=True)
class Stuck:
    """A message did not get through, and will be tried again."""


@dataclass(frozen=True, slots=True)
class Rejected:
    """The platform refused a result or a prompt, even in plain words."""

    why: str


@dataclass(frozen=True, slots=True)
class Fault:
    """Something has gone wrong on the bot's own side."""

    why: str = "the bot hit a fault of its own; its console has the details"


@dataclass(frozen=True, slots=True)
class Unreachable:
    """A private message was refused."""

    person: Person


@dataclass(frozen=True, slots=True)
class Served:
    """The platform's answer to the warden's order."""

    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Counted:
    """The scorer's errand is done."""

    version: tuple[int, int]
    past: Past
    total: Past  # With the latest game, if that is over.


Feedback: TypeAlias = Prompted | Stuck | Rejected | Unreachable
Input: TypeAlias = Heard | Asked | Alarm | Feedback | Fault | Served | Counted
