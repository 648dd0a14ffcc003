"""Finds who is meant by the name in a mod's command, asking the platform about a stranger."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.channel.context import Context
from bot.channel.effects import FindPerson, Steps
from bot.channel.tasks import ask_index
from bot.engine.people import Person, PlayerId, folded
from bot.engine.refusals import Refusal
from bot.outbox.protocol import Refused
from bot.projections.stats.standings import Standings, result_of
from bot.storage.channel.channel_state import Night


class LookedUp(NamedTuple):
    person: Person | None  # Who goes by it now, if that is known.
    played: tuple[Person, ...] = ()  # All who have played here under it.

    @property
    def ids(self) -> list[PlayerId]:
        return sorted({each.id for each in (self.person, *self.played) if each})


def in_the_game(context: Context, name: str) -> LookedUp:
    """What is known of a folded name without asking."""
    if (match := context.match) is None:
        return LookedUp(None)
    here = tuple(match.people[player] for player in match.named.get(name, ()))
    wearing = (each for each in here if match.plays(each.id) and name in each.known_as)
    return LookedUp(next(wearing, None), here)


def look_up(context: Context, typed: str) -> Steps[LookedUp]:
    """Refuses a name that the platform is sure nobody has, and nobody has played under."""
    name, past = folded(typed), list[Person]()
    found, here = in_the_game(context, name)
    answer = found or (yield FindPerson(typed))
    with suppress(Refusal):
        past = yield from ask_index(context, partial(_once_called, name, (*context.state.nights,)))
    played = tuple({each.id: each for each in (*past, *here)}.values())
    if isinstance(answer, Refused) and not played:
        raise Refusal("no_such_person")
    return LookedUp(answer if isinstance(answer, Person) else None, played)


def _once_called(name: str, nights: Sequence[Night], standings: Standings) -> list[Person]:
    """A night's result outlasts its games, and still names them."""
    scores = (score for night in nights for score in result_of(night).scores)
    placed = (Person(each.player, each.login, each.name) for each in scores)
    return [*(each for each in placed if name in each.known_as), *standings.tables.named(name)]
