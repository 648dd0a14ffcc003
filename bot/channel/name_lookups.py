"""Finds who is meant by the name in a mod's command, asking the platform about a stranger.

Commands are taken in turn, so that an `unblock` never overtakes its `block`.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from bot.channel.context import Context
from bot.channel.effects import FindPerson
from bot.channel.inputs import PersonFound
from bot.channel.live_stats import LiveStats
from bot.chat.channel_commands import Block, PromiseSeat, Unblock
from bot.chat.names import ME
from bot.engine.people import Person, folded
from bot.engine.verbs import ChannelCommand
from bot.outbox.protocol import Refused

NameCommand: TypeAlias = Block | Unblock | PromiseSeat


class LookedUp(ChannelCommand, frozen=True):
    command: NameCommand
    name: str  # Folded.
    person: Person | None  # Who goes by it now, if that is known.
    played: tuple[Person, ...] = ()  # All who have played here under it.
    is_nobody: bool = False  # The platform is sure that nobody has it.
    from_a_page: bool = False


class _Waiting(NamedTuple):
    mod: Person
    command: NameCommand
    request: int | None  # If it came from a page.


class NameLookups:
    def __init__(self, stats: LiveStats) -> None:
        self._stats = stats
        self._waiting: deque[_Waiting] = deque()
        self._has_asked = False
        self._answer: PersonFound | None = None

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def add(self, mod: Person, command: NameCommand, request: int | None) -> None:
        self._waiting.append(_Waiting(mod, command, request))

    def found(self, answer: PersonFound) -> None:
        self._answer = answer if self._has_asked else None

    def take_ready(self, context: Context) -> tuple[Person, LookedUp, int | None] | None:
        """The first command, once it can be decided."""
        if not self._waiting:
            return None
        mod, command, request = self._waiting[0]
        if (looked_up := self._look_up(context, mod, command)) is None:
            return None
        self._waiting.popleft()
        self._has_asked, self._answer = False, None
        return mod, replace(looked_up, from_a_page=request is not None), request

    def keep_up(self) -> Iterator[FindPerson]:
        if self._waiting and not self._has_asked:
            self._has_asked = True
            yield FindPerson(self._waiting[0].command.name)

    def _look_up(self, context: Context, mod: Person, command: NameCommand) -> LookedUp | None:
        name, match, tallies = folded(command.name), context.match, self._stats.tallies(context)
        if isinstance(command, Unblock) and name in context.state.blocks:
            return LookedUp(command, name, None)
        is_in_chat = self._waiting[0].request is None  # Else they have no id that chat would know.
        if is_in_chat and isinstance(command, PromiseSeat) and name in (ME, *mod.known_as):
            return LookedUp(command, folded(mod.login), mod)
        here = [match.people[player] for player in match.named.get(name, ())] if match else []
        wearing = [each for each in here if match and match.is_in(each.id)]
        found = next((each for each in wearing if name in each.known_as), None)
        if found is None and (self._answer is None or tallies is None):
            return None
        answer = found or (self._answer.found if self._answer else None)
        past = (
            Person(player, tally.login, tally.name)
            for player, tally in (tallies or {}).items()
            if name in (folded(tally.login), folded(tally.name))
        )
        played = tuple({each.id: each for each in (*past, *here)}.values())
        person = answer if isinstance(answer, Person) else None
        return LookedUp(command, name, person, played, isinstance(answer, Refused) and not played)
