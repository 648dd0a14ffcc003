"""The party's rules, written a second time from their text alone, and played on the same dice."""

from collections import Counter
from contextlib import suppress
from random import Random
from statistics import mean

import pytest

from bot.engine.commands import Join, Leave, Next
from bot.engine.decide import decide
from bot.engine.events import Started
from bot.engine.match import Match
from bot.engine.refusals import Refusal
from bot.engine.rules import points
from bot.engine.rules.builder import RecordBuilder
from bot.engine.view import view
from bot.games import russian
from bot.games.russian.model import Double, Pass, Pull, Rules, Steal
from tests.rules.test_volley_model import SeededDice
from tests.support.rules import person


class Model:
    """It shares no code with the game. Like the game, it hears one line of chat at a time."""

    def __init__(self, players, live, dice):
        self.alive, self.holders, self.live, self.roll = [*players], {*players}, live, dice.roll
        self.ghosts, self.late, self.gone, self.fallen = set(), [], set(), []
        self.runs, self.bonus, self.chose_before = {}, Counter(), set()
        self.volley, self.returned = 0, None
        self._open()

    def _open(self):
        self.volley, self.chamber, self.wants = self.volley + 1, 1 + self.roll(5), {}

    def hear(self, who, verb, victim=None):
        if who in self.gone:
            return
        if verb == "leave":
            self._leave(who)
        elif who in self.alive:
            allowed = ("pull", "pass") if who in self.holders else ("pull", "double", "steal")
            if verb in allowed:
                self.wants[who] = verb, victim
        elif verb in ("pull", "double", "join"):
            if who not in self.ghosts:
                self.ghosts.add(who)
                self.late.append(who)
            if verb != "join":
                self.wants[who] = verb, None
        if len(self.alive) <= self.live:
            self._end()
        elif {*self.alive} | (self.ghosts & self.chose_before) <= {*self.wants}:
            self.close()

    def _leave(self, who):
        if who in self.alive:
            self._remove(who)
        if who in self.ghosts:
            self.ghosts.remove(who)
            self.gone.add(who)
            self.runs.pop(who, None)

    def close(self):
        haunting = [who for who in self.wants if who in self.ghosts]
        wants = {who: self.wants.get(who, ("pull", None)) for who in self.alive}
        waiting = [who for who in self.alive if wants[who][0] != "pass"]
        self.holders &= {*waiting}
        order = [waiting.pop(self.roll(len(waiting)) - 1) for _ in range(len(waiting))]
        gained = set()
        for who in order:
            if who in self.alive and len(self.alive) > self.live and self._gains(who, *wants[who]):
                gained.add(who)
        self.holders |= gained
        for ghost in haunting:
            pulls = 1 + (self.wants[ghost][0] == "double")
            self.runs[ghost] = self.runs.get(ghost, 0) + pulls if self._survives(pulls) else 0
        self.runs = {ghost: run for ghost, run in self.runs.items() if run}
        self.bonus.update(who for who in self.alive if who in self.wants)
        self.chose_before = {*self.wants}
        if len(self.alive) > self.live:
            self._open()
        else:
            self._end()

    def _gains(self, who, verb, victim):
        if verb == "steal" and self.holders:
            if victim not in self.holders:
                victims = [each for each in self.alive if each in self.holders]
                victim = victims[self.roll(len(victims)) - 1]
            attack = defence = 0
            while attack == defence:
                attack, defence = self.roll(100), self.roll(100)
            self._remove(victim if attack > defence else who)
            return attack > defence
        if self._survives(1 + (verb == "double")):
            return verb == "double"
        self._remove(who)
        return False

    def _survives(self, pulls):
        return all(self.roll(self.chamber) != self.chamber for _ in range(pulls))

    def _remove(self, who):
        self.alive.remove(who)
        self.holders.discard(who)
        self.ghosts.add(who)
        self.fallen.append(who)

    def _end(self):
        self.volleys, self.volley, self.ghosts = self.volley, 0, set()
        if best := [who for who, run in self.runs.items() if run == max(self.runs.values())]:
            self.returned = best[self.roll(len(best)) - 1] if len(best) > 1 else best[0]
            self.alive.append(self.returned)

    def points(self, at_the_table):
        """Given the order in which the live table finished."""
        placed = [*at_the_table, *(who for who in self.fallen[::-1] if who != self.returned)]
        prizes = dict(zip(placed, (10, 7, 5, 4, 3, 2), strict=False))
        everyone = {*placed, *self.late}
        return {
            who: (prizes.get(who, 1) + self.bonus[who]) * (who not in self.gone) for who in everyone
        }


def names(count):
    return tuple(f"p{n:04}" for n in range(count))


def started(count, seed, live=4):
    players, rules = names(count), Rules(crowd="party", live=live)
    builder = RecordBuilder(Match(russian.GAME, rules), SeededDice(seed), n=1)
    builder.add(Started(tuple(map(person, players)), players))
    builder.advance()
    return builder


def say(builder, who, verb, victim=None):
    plain = {"pull": Pull, "pass": Pass, "double": Double, "join": Join, "leave": Leave}
    with suppress(Refusal):
        decide(builder, plain[verb]() if verb in plain else Steal(victim), person(who))


@pytest.mark.slow
def test_the_game_agrees_with_the_model_over_a_thousand_games():
    verbs, weights = ("pull", "double", "pass", "steal", "join", "leave"), (20, 20, 10, 10, 2, 0.4)
    seen = Counter()
    for seed in range(1000):
        random = Random(-seed)
        live = random.randint(2, 5)
        count = live + random.randint(1, 14)
        builder, model = started(count, seed, live), Model(names(count), live, SeededDice(seed))
        match, chat = builder.match, names(count + 4)
        while model.volley:
            if random.random() < 0.5 / count:
                decide(builder, Next(), None)
                model.close()
            else:
                who, (verb,), volley = (
                    random.choice(chat),
                    random.choices(verbs, weights),
                    model.volley,
                )
                victim = random.choice((None, random.choice(chat)))
                say(builder, who, verb, victim)
                model.hear(who, verb, victim)
                seen["closed early"] += model.volley > volley
            assert (match.volley, [*match.alive]) == (model.volley, model.alive), seed
            assert {*match.state.passes} == model.holders, seed
            if model.volley:
                runs = {ghost: model.runs.get(ghost, 0) for ghost in model.ghosts}
                assert view(match, ())["ghosts"] == runs, seed
        assert view(match, ())["returned"] == model.returned, seed
        while not match.over:
            decide(builder, Next(), None)
        at_the_table = [who for who in match.finishing_order() if who in model.alive]
        assert points.for_places(match) == Counter(model.points(at_the_table)), seed
        seen.update(
            late=model.returned in model.late,
            tie=bool(match.board.returned and match.board.returned.tied > 1),
            nobody=model.returned is None,
            gone=bool(model.gone),
        )
    assert min(seen.values()) >= 20, seen


def model_game(count, seed, strategy):
    """Players alone choose. The model is the quicker, and the test above ties the game to it."""
    model = Model(names(count), 4, SeededDice(seed))
    while model.volley:
        for who in model.alive:
            model.wants[who] = strategy(int(who[1:]), model.chamber, who in model.holders), None
        model.close()
    return model


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "games", "answer", "margin"),
    [(30, 1000, 6.0, 0.25), (150, 400, 10.4, 0.45), (1000, 100, 15.6, 1.0)],
)
def test_the_volleys_that_a_party_needs_if_all_pull(players, games, answer, margin):
    def volleys(seed):
        builder = started(players, seed)
        while builder.match.volley:
            decide(builder, Next(), None)
        return builder.match.board.volleys_closed

    assert mean(map(volleys, range(games))) == pytest.approx(answer, abs=margin)


def always_pull(_chamber, _has_pass):
    return "pull"


def careful(chamber, has_pass):
    if has_pass:
        return "pass" if chamber <= 3 else "pull"
    return "double" if chamber >= 4 else "pull"


def thief(chamber, has_pass):
    return "steal" if chamber == 3 and not has_pass else careful(chamber, has_pass)


def seats_of(*strategies, games=1500):
    """At the live table, in a chat of 100 that plays these in equal shares."""

    def choice(seat, *situation):
        return strategies[seat % len(strategies)](*situation)

    seats = Counter()
    for seed in range(games):
        seats.update(
            strategies[int(who[1:]) % len(strategies)]
            for who in model_game(100, seed, choice).alive
        )
    return seats


@pytest.mark.slow
def test_passing_and_doubling_earn_about_two_and_a_half_times_the_seats_of_pulling():
    seats = seats_of(careful, always_pull)
    assert seats[careful] / seats[always_pull] == pytest.approx(2.5, abs=0.3)


@pytest.mark.slow
def test_stealing_pays_a_little_where_others_hoard_their_passes():
    seats = seats_of(thief, careful, always_pull, games=4000)
    assert 1 < seats[thief] / seats[careful] < 1.15


def test_stealing_gains_nothing_where_nobody_hoards():
    """Every pass has been spent by the time that the thief acts, so they pull."""
    for seed in range(20):
        thieves = model_game(100, seed, lambda _, *situation: thief(*situation))
        assert thieves.alive == model_game(100, seed, lambda _, *at: careful(*at)).alive
