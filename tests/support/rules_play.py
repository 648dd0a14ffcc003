"""Seeded play on the real dice: sensible, or as wild as a chat."""

import random
from contextlib import suppress

from bot.engine import commands as cmd
from bot.engine.decide import execute
from bot.engine.match import Match
from bot.engine.refusals import Refusal
from bot.engine.rules import rewinds
from bot.games import game_of
from bot.games.ban.model import Roll
from bot.games.russian.model import Aim, Double, Pass, Pull, Steal
from bot.games.uno.cards import COLORS, deck
from bot.games.uno.model import CallUno, Catch, Draw, Play, Skip
from tests.support.rules import CLOCK, MOD, NOON, person


class Session:
    """A started game. Like a real channel it takes a new secret whenever the last was revealed."""

    def __init__(self, rules, players, seed):
        self.random = random.Random(seed)
        self.match = Match(game_of(rules), rules)
        self.players = [f"p{seat}" for seat in range(players)]
        self.execute(MOD, cmd.Open(rules))
        for player in self.players:
            self.execute(player, cmd.Join())
        self.execute(CLOCK, cmd.Start())

    def execute(self, who, command, message=""):
        if self.match.commitment is None:
            self.secret = self.random.randbytes(32)
        by = person(who)
        return execute(self.match, command, by=by, at=NOON, secret=self.secret, message=message)

    def wild_command(self):
        """Who says what. About half of these are refused."""
        pick, match = self.random.choice, self.match
        anyone, chance = pick([*self.players, "viewer"]), self.random.random()
        if match.paused and chance < 0.5:
            return MOD, cmd.Resume()
        if match.undoable and chance < 0.25:
            return MOD, cmd.Undo()
        if chance < 0.70:
            return match.turn or anyone, self._move(anyone)
        if chance < 0.80:
            return anyone, pick([self._move(pick(self.players)), Pull(), Roll(), Catch()])
        if chance < 0.86:
            return pick([MOD, CLOCK]), cmd.Next()
        if chance < 0.92:
            return MOD, self._rewind(anyone)
        if chance < 0.96:
            chatter = cmd.Join(), cmd.Back(pick(self.players)), cmd.Wake(), cmd.OpenHand()
            return anyone, pick([*chatter, cmd.Leave(), cmd.Leave(), cmd.Stop()])
        return MOD, pick(
            [cmd.Kick(anyone), cmd.Silence(anyone), cmd.Pause(), cmd.Stop(), cmd.Undo()]
        )

    def _move(self, other):
        pick, match = self.random.choice, self.match
        if match.game.name == "russian":
            return pick([Pull(), Pull(), Double(), Pass(), Steal(), Steal(other), Aim(other)])
        if match.game.name == "ban":
            return pick([Roll(), Roll(), Roll(self.random.randrange(9)), Roll(count=pick([1, 2]))])
        fitting = match.state.playable(match.turn) if match.turn else []
        play = Play(pick(fitting or deck(2, 7)), pick([*COLORS, None]), uno=pick([True, False]))
        return pick([play] * 6 + [Draw(), Draw(), Skip(), CallUno(), Catch(other)])

    def _rewind(self, player):
        match, latest = self.match, len(self.match.records)
        with suppress(Refusal):
            match self.random.randrange(3):
                case 0:
                    return cmd.Rewind(rewinds.bare_target(match), bare=True)
                case 1:
                    return cmd.Rewind(rewinds.named_target(match, player), player)
        return cmd.Rewind(latest - self.random.randrange(-1, 8))
