"""Given, when, then: a match played with forced dice.

Every die must be given, picks and cards included: a pick of 2 is the second candidate in order of
joining, and a card of 1 is the first by name in the pile.
"""

from datetime import UTC, datetime

import pytest

from bot.engine.commands import Join, Open, Start
from bot.engine.decide import decide
from bot.engine.match import Match
from bot.engine.people import Person
from bot.engine.record import Record
from bot.engine.refusals import Refusal
from bot.engine.rules.builder import RecordBuilder
from bot.engine.view import view
from bot.games import game_of

ANN, BOB, CAT, DAN, EVE = "ann", "bob", "cat", "dan", "eve"
MOD = Person("mod", "mod", "Mod", mod=True)
CLOCK = None
NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


def person(who):
    return Person(who, who, who.title()) if isinstance(who, str) else who


def everything(match):
    """All that a match knows, as a copy that can be compared."""
    parts = {
        **vars(match),
        **vars(match.board),
        "board": None,
        "_last": match.board.moves(),
        "events": match.board.events,
        "_named": None,
        "_indexed": None,
        "_before_rewinds": [(n, before.state) for n, before, _ in match._before_rewinds],
    }
    return {
        name: list(part.items())
        if type(part) is dict
        else getattr(part, "copy", lambda p=part: p)()
        for name, part in parts.items()
    }


class ForcedDice:
    def __init__(self, values):
        self.left = list(values)
        self.sides = []

    def roll(self, sides):
        assert self.left, f"a d{sides} was rolled that the test did not expect"
        assert 1 <= self.left[0] <= sides, f"a d{sides} cannot show {self.left[0]}"
        self.sides.append(sides)
        return self.left.pop(0)


class Table:
    def __init__(self, rules, *players):
        self.match = Match(game_of(rules), rules)
        self.given(MOD, Open(rules))
        for player in players:
            self.given(player, Join())

    def start(self, *dice):
        self.given(MOD, Start(), *dice)
        return self

    def given(self, who, command, *values):
        """Returns the move's number."""
        dice = ForcedDice(values)
        builder = RecordBuilder(self.match, dice, n=len(self.match.records) + 1)
        decide(builder, command, person(who))
        assert not dice.left, f"these dice were never rolled: {dice.left}"
        events = tuple(builder.events)
        self.match.keep(
            Record(n=builder.n, at=NOON, by=person(who), command=command, events=events)
        )
        self.sides_rolled = dice.sides
        return builder.n

    def when(self, who, command, *values):
        self.given(who, command, *values)
        return self

    def then(self, *events):
        happened = list(self.match.records[-1].events)
        assert happened == list(events), f"\nhappened: {happened}\nexpected: {list(events)}"

    def refuses(self, who, command, reason, **details):
        """And rolls nothing, and changes nothing. Returns the refusal."""
        before = everything(self.match)
        with pytest.raises(Refusal) as caught:
            self.given(who, command)
        refusal = caught.value
        assert refusal.reason == reason, f"refused as {refusal.reason}"
        assert details.items() <= refusal.details.items(), refusal.details
        assert everything(self.match) == before
        return refusal

    def shows(self, **expected):
        shown = {key: self.view[key] for key in expected}
        assert shown == expected, f"\nshown: {shown}\nexpected: {expected}"

    @property
    def view(self):
        shown = view(self.match, private=())
        return {key: list(part) if type(part) is tuple else part for key, part in shown.items()}
