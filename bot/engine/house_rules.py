"""The house rules that every game has. Their ranges here are the ones that chat is told."""

from typing import Annotated, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

from bot.engine.people import FreeText

Seconds: TypeAlias = Annotated[int, Meta(ge=1, le=3600)]
Seats: TypeAlias = Annotated[int, Meta(ge=2, le=1000)]
Entry: TypeAlias = Literal["all", "followers", "subs", "vips", "accounts", "voiced"]


class HouseRules(Struct, frozen=True, kw_only=True, tag_field="game"):
    signup: Seconds = 60
    turn: Seconds = 30
    seats: Seats = 12
    timeout: Annotated[int, Meta(ge=0, le=3600)] = 0  # The stakes, in seconds; 0 for none.
    prize: Annotated[FreeText, Meta(max_length=100)] = ""
    misses: Annotated[int, Meta(ge=1, le=5)] = 2  # Missed clocks in a row, before autopilot.
    entry: Entry = "all"

    @property
    def keeps_secrets(self) -> bool:
        """Whether players hold something that the channel must not see."""
        return False

    @property
    def volley_seconds(self) -> int:
        """The time that a crowd has to choose together, or 0 if the bot plays for it."""
        return 0

    @property
    def has_ghosts(self) -> bool:
        """Whether those who lose in a volley, or come late, play on for a way back in."""
        return False


class CrowdRules(HouseRules, frozen=True, kw_only=True):
    """For games that the bot can play for a crowd, until only `live` players remain."""

    live: Seats = 12


R = TypeVar("R", bound=HouseRules)
