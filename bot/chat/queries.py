"""The questions that chat can ask. Everyone reads an answer, so equal ones are answered once."""

from typing import Literal, TypeAlias

from bot.engine.people import PlayerId
from bot.engine.verbs import Query


class ShowStatus(Query, frozen=True):
    pass


class ShowCommands(Query, frozen=True):
    pass


class ShowHelp(Query, frozen=True):
    player: PlayerId  # Each person has their own answer.


class ShowRules(Query, frozen=True):
    opening: str | None  # A game, or a preset.


class LookBack(Query, frozen=True):
    last: bool = False  # At the game before the latest.
    move: int | None = None
    name: str = ""  # As typed.


class ShowLog(LookBack, frozen=True):
    pass


class ShowWhy(LookBack, frozen=True):
    pass


class ShowAudit(LookBack, frozen=True):
    pass


class ShowHand(Query, frozen=True):
    pass


class RollDice(Query, frozen=True):
    text: str


Span: TypeAlias = Literal["tonight", "month", "all"]


class ShowStats(Query, frozen=True):
    game: str | None
    name: str
    player: PlayerId  # If no name was given; or "me", and nobody has that name.


class ShowStory(Query, frozen=True):
    player: PlayerId


class ShowTop(Query, frozen=True):
    game: str | None
    span: Span = "all"
    ranking: str = "wins"  # For all time. The others go by points.


class ShowPlace(Query, frozen=True):
    table: ShowTop
    verb: Literal["top", "night"]
    name: str
    player: PlayerId = ""  # If the name is "me", and nobody has that name.
    may_be_talk: bool = False  # Then, if nobody has the name, it is the table that is wanted.


class ShowChampions(Query, frozen=True):
    pass


class ShowOdds(Query, frozen=True):
    last: bool = False  # With the dice secret of the game before the latest.


# Their answers wait for the past games to be counted.
StatsQuery: TypeAlias = ShowChampions | ShowOdds | ShowStats | ShowStory | ShowTop | ShowPlace
