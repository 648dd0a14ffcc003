"""Russian Roulette's house rules, commands and events."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from bot.engine.commands import LobbyCommand, Move
from bot.engine.events import LobbyChoice
from bot.engine.house_rules import CrowdRules, Seconds
from bot.engine.people import PlayerId
from eventstore import Event


class Rules(CrowdRules, frozen=True, kw_only=True, tag="russian"):
    chambers: Annotated[int, Meta(ge=2, le=100)] = 6
    pull_on_one: bool = False
    finals_reload: bool = False
    thieves: bool = False
    quick_draw: bool = False
    loose_trigger: bool = False
    crowd: Literal["auto", "together", "party"] = "auto"
    volley: Seconds = 20
    fresh_passes: bool = False

    @property
    def volley_seconds(self) -> int:
        return 0 if self.crowd == "auto" else self.volley

    @property
    def has_ghosts(self) -> bool:
        return self.crowd == "party"


PARTY = {
    "seats": 1000,
    "crowd": "party",
    "fresh_passes": True,
    "live": 4,
    "misses": 1,
    "volley": 15,
}


class Plan(LobbyCommand, frozen=True):
    chamber: int


class Pull(Move, frozen=True):
    pass


class Pass(Move, frozen=True):
    pass


class Double(Move, frozen=True):
    pass


class Steal(Move, frozen=True):
    victim: PlayerId | None = None  # Picked, if not named.


class Aim(Move, frozen=True):
    target: PlayerId


class Planned(LobbyChoice, frozen=True):
    """While the bot plays for them, they dodge once the chamber is down to this."""

    chamber: int


class RoundStarted(Event, frozen=True):
    number: int


class FinalsStarted(Event, frozen=True):
    players: tuple[PlayerId, ...]


class Passed(Event, frozen=True):
    player: PlayerId


class PassStolen(Event, frozen=True):
    thief: PlayerId
    victim: PlayerId
    rolls: tuple[int, ...] = ()  # The thief's and the victim's.


class StealFailed(Event, frozen=True):
    thief: PlayerId
    victim: PlayerId
    rolls: tuple[int, ...] = ()  # The thief's and the victim's.


class Aimed(Event, frozen=True):
    player: PlayerId
    target: PlayerId


class TriggerSlipped(Event, frozen=True):
    player: PlayerId
    target: PlayerId
    hit: bool
    rolls: tuple[int, ...] = ()  # The player's and the target's.


class Loaded(Event, frozen=True):
    """A die has set the chamber for a volley."""

    chamber: int


class LinedUp(Event, frozen=True):
    """The order, drawn by chance, in which a volley's pulls and steals are made."""

    players: tuple[PlayerId, ...]


class PassGained(Event, frozen=True):
    """In a party, by a double or a steal."""

    player: PlayerId


class VolleysEnded(Event, frozen=True):
    pass


class PassesDealt(Event, frozen=True):
    players: tuple[PlayerId, ...]


AnyMove: TypeAlias = Pull | Pass | Double | Steal | Aim
