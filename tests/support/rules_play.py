"""Seeded play on the real dice: sensible, or as wild as a chat."""

import random
from contextlib import suppress

from bot.games.ban.terms import Roll
from bot.games.game import Refusal
from bot.games.russian.terms import Aim, Pass, Pull, Steal
from bot.games.uno.cards import COLORS, deck
from bot.games.uno.terms import CallUno, Catch, Draw, Play, Skip
from bot.match import commands as cmd
from bot.match import rewinds
from bot.match.match import Match
from bot.match.umpire import carry_out
from tests.support.rules import CLOCK, MOD, NOON, person


class Session:
    """A started game. Like a real host it takes a new secret whenever the last was revealed."""

    def __init__(self, rules, players, seed):
        self.random = random.Random(seed)
        self.match = Match(rules)
        self.players = [f"p{seat}" for seat in range(players)]
        self.carry_out(MOD, cmd.Open(rules))
        for player in self.players:
            self.carry_out(player, cmd.Join())
        self.carry_out(CLOCK, cmd.Start())

    def carry_out(self, who, command, message=""):
        if self.match.commitment is None:
            self.secret = self.random.randbytes(32)
        by = person(who)
        return carry_out(self.match, command, by=by, at=NOON, secret=self.secret, message=message)

    def wild_command(self):
        """Who says what. About half of these are refused."""
        pick, match = self.random.choice, self.match
        anyone, chance = pick([*self.players, "viewer"]), self.random.random()
        if match.paused and chance < 0.5:
            return MOD, cmd.Resume()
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
        return MOD, pick([cmd.Kick(anyone), cmd.Silence(anyone), cmd.Pause(), cmd.Stop()])

    def _move(self, other):
        pick, match = self.random.choice, self.match
        if match.game.name == "russian":
            return pick([Pull(), Pull(), Pass(), Steal(), Steal(other), Aim(other)])
        if match.game.name == "ban":
            return pick([Roll(), Roll(), Roll(self.random.randrange(9)), Roll(count=pick([1, 2]))])
        fitting = match.state.playable(match.turn) if match.turn else []
        play = Play(pick(fitting or deck(2)), pick([*COLORS, None]), uno=pick([True, False]))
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
