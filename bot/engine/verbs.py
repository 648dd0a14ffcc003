"""The one declaration of a chat command: its name, who may use it, its parsing and its help."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeAlias

from msgspec import Struct

from bot.engine.commands import Command
from bot.engine.people import PlayerId
from bot.engine.refusals import Refusal

if TYPE_CHECKING:
    from bot.engine.game import AnyGame
    from bot.engine.match import Match

Games: TypeAlias = Mapping[str, "AnyGame"]  # By name. The first is what a bare `!rr open` opens.
Defaults: TypeAlias = Mapping[str, Mapping[str, Any]]  # House rules, by game.


class InEnglish(Protocol):
    def __call__(self, text: str, *sections: str) -> str:
        """With English for the words that the theme has in these sections."""


class Query(Struct, frozen=True):
    """A question, which changes nothing and is not recorded."""


class ChannelCommand(Struct, frozen=True):
    """It is for the channel, not its game. What it changes is recorded in the channel's log."""


class Invocation(NamedTuple):
    """One use of a verb."""

    player: PlayerId
    text: str  # What follows the verb.
    latest: "Match | None"
    games: Games
    defaults: Callable[[], Defaults]
    wall_time: float
    english: InEnglish
    auto: bool = False  # Whether the channel is playing unattended.
    lag: float | None = None  # The platform's. With None, each line was typed after the last.
    # The move of the latest game that a text names, in this channel's words, and what follows it.
    find_move: Callable[[str], "tuple[Verb, str] | None"] = lambda _: None

    @property
    def match(self) -> "Match":
        if self.latest is None:
            raise Refusal("no_game")
        return self.latest

    @property
    def words(self) -> list[str]:
        return self.text.split()


@dataclass(frozen=True)
class Verb:
    name: str
    read: Callable[[Invocation], Command | ChannelCommand | Query]  # May refuse.
    help: str
    _: KW_ONLY
    arguments: str = (
        ""  # As the manual shows them. NAME is a person's, and brackets may be left out.
    )
    words: tuple[str, ...] = ()  # The theme's sections for its keywords, which it gets in English.
    verbatim: bool = False  # Then it gets all as it was typed, since some may be free text.
    who: Literal["mods", "anyone", "players"] = "players"
    # With no game on, only "always" and "idle" are answered: the word may be another bot's.
    when: Literal["always", "idle", "game", "play"] = "play"
    place: Literal["alone", "after_rr", "either"] = "alone"
    bare: Literal["never", "awaited", "always"] = "never"  # Who may leave off the prefix.
    # A pattern, in lower case, for a whole message that means this verb if its sender is awaited,
    # as `red 5` is short for `!play red 5`. All of chat is tried against it.
    implied_by: str = ""
    may_be_advice: bool = False  # Then it is only talk when it is addressed to another player.
    aliases: tuple[str, ...] = ()  # Understood after `rr` too, unless a rename takes the word.

    @property
    def takes_a_name(self) -> bool:
        return "NAME" in self.arguments

    @property
    def starts_with_a_name(self) -> Literal["always", "maybe", "never"]:
        if self.arguments.startswith("NAME"):
            return "always"
        return "maybe" if self.arguments.startswith("[NAME") else "never"
