"""What a streamer chooses for all their channels. It is one value, replaced as a whole."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from bot.channel.room_events import Traits
from bot.chat.theme import Theme, load_theme
from bot.engine.game import AnyGame
from bot.engine.verbs import Defaults
from bot.games import GAMES


class OverlaySettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """For an overlay whose address does not say."""

    layout: Literal["full", "stage", "compact"] | UnsetType = UNSET
    corner: Literal["top-left", "top-right", "bottom-left", "bottom-right"] | UnsetType = UNSET
    volume: Annotated[int, Meta(ge=0, le=100)] = 50
    mute: bool = False
    idle: Literal["standings", "hide"] = "standings"


@dataclass(frozen=True, kw_only=True)
class Settings:
    theme: Theme = field(default_factory=lambda: load_theme(GAMES))
    rules: Defaults = field(default_factory=dict)
    delay: int = 0  # Seconds by which the stream lags, added to sign-ups and turns.
    dice: bool = True  # Plain `!roll 2d6` between games.
    dice_cooldown: int = 10
    quiet: bool = False  # Fewer and shorter messages.
    own_rewinds: bool = True  # Whether a mod may void the move that put them out.
    overlay: OverlaySettings = field(default_factory=OverlaySettings)

    def defaults(self, traits: Traits) -> Defaults:
        """What a bare `!rr open` gives, on a platform like that."""
        return {
            name: {
                **({} if traits.reliable_whispers else game.without_whispers),
                **self.rules.get(name, {}),
                **_imposed(game, traits),
            }
            for name, game in GAMES.items()
        }


def _imposed(game: AnyGame, traits: Traits) -> dict[str, Any]:
    """The house rules that a platform leaves no choice about."""
    return {**game.without_whispers, "timeout": 0} if traits.listens_only else {}
