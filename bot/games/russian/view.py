"""Russian Roulette as others see it: the table, the stats, the time that it takes."""

from collections.abc import Collection, Iterator
from typing import Any

from bot.engine.events import Pulled
from bot.engine.game import Stat, risk
from bot.engine.people import PlayerId
from bot.games.russian.model import PassStolen, Rules, StealFailed, TriggerSlipped
from bot.games.russian.state import State
from eventstore import Event

API_KEYS = {"chamber": int, "passes": list[PlayerId]}


def view(state: State, _private: Collection[PlayerId]) -> dict[str, Any]:
    lists = {"passes": state.passes, "aimed": state.aimed, "waiting": state.waiting}
    return crowd_view(state) | lists


def crowd_view(state: State) -> dict[str, Any]:
    return {"chamber": state.chamber, "round": state.round, "finals": state.finals}


def stats(event: Event) -> Iterator[Stat]:
    match event:
        case Pulled() if event.target:
            yield from risk(event.target, 1 / event.sides, lost=event.fired)
        case Pulled(player, fired, sides):
            yield from risk(player, 1 / sides, lost=fired, counter="pulls_survived")
        case PassStolen(thief, victim) | StealFailed(thief, victim):
            stolen = isinstance(event, PassStolen)
            yield from risk(thief, 0.5, lost=not stolen, counter="steals")
            yield from risk(victim, 0.5, lost=stolen)
        case TriggerSlipped():
            yield from risk(event.target, 0.5, lost=event.hit)


def expected_turns(rules: Rules, players: int) -> float:
    """A fresh gun lasts (chambers + 1) / 2 pulls. The other figures are fitted to simulations."""
    per_player = max(2.25, (rules.chambers + 1) / 2)  # A tiny gun lasts on passes.
    return (players - 1) * per_player * (0.85 if rules.loose_trigger else 1)
