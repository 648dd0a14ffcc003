"""The volley rules, written a second time from docs/rules.md alone, and played on the same dice."""

from collections import Counter
from contextlib import suppress
from math import sqrt
from random import Random
from statistics import median

import pytest

from bot.engine.commands import Next
from bot.engine.decide import decide
from bot.engine.events import Started
from bot.engine.match import Match
from bot.engine.refusals import Refusal
from bot.engine.rules.builder import RecordBuilder
from bot.games import russian
from bot.games.russian.model import Pass, Planned, Pull, Rules, Steal
from tests.support.rules import person


class SeededDice:
    def __init__(self, seed):
        self._random = Random(seed)

    def roll(self, sides):
        return self._random.randint(1, sides)


class Model:
    """It shares no code with the game."""

    def __init__(self, players, live, plans, dice):
        self.alive, self.holders, self.out = [*players], [*players], []
        self.live, self.plans, self.roll = live, plans, dice.roll

    def load(self):
        self.chamber = 1 + self.roll(5)

    def play(self, typed):
        """`typed` is who typed what, and at whom, in order."""
        wants = {player: (self._when_silent(player), None) for player in self.alive}
        for player, verb, victim in typed:
            if verb == "pull" or (verb == "pass") == (player in self.holders):
                wants[player] = verb, victim
        waiting = [player for player in self.alive if wants[player][0] != "pass"]
        self.holders = [player for player in self.holders if player in waiting]
        order = []
        while waiting:
            order.append(waiting.pop(self.roll(len(waiting)) - 1))
        for player in order:
            if player in self.alive and len(self.alive) > self.live:
                self._act(player, *wants[player])

    def _when_silent(self, player):
        if self.chamber > self.plans.get(player, 0):
            return "pull"
        return "pass" if player in self.holders else "steal"

    def _act(self, player, verb, victim):
        if verb == "steal" and self.holders:
            if victim not in self.holders:
                victim = self.holders[self.roll(len(self.holders)) - 1]
            attack = defence = 0
            while attack == defence:
                attack, defence = self.roll(100), self.roll(100)
            self._remove(victim if attack > defence else player)
        elif self.roll(self.chamber) == self.chamber:
            self._remove(player)

    def _remove(self, player):
        self.alive.remove(player)
        self.holders = [holder for holder in self.holders if holder != player]
        self.out.append(player)


def started(count, seed, live=12, plans=()):
    players, rules = tuple(f"p{n:04}" for n in range(count)), Rules(crowd="together", live=live)
    builder = RecordBuilder(Match(russian.GAME, rules), SeededDice(seed), n=1)
    builder.add(*(Planned(*plan) for plan in plans), Started(tuple(map(person, players)), players))
    builder.advance()
    return builder


def play_volley(builder, typed):
    """Returns what was typed before it closed."""
    match, volley, heard = builder.match, builder.match.volley, []
    for player, verb, victim in typed:
        if match.volley == volley:
            heard.append((player, verb, victim))
            with suppress(Refusal):
                builder.move(player, {"pull": Pull(), "pass": Pass(), "steal": Steal(victim)}[verb])
    if match.volley == volley:
        decide(builder, Next(), None)
    return heard


def sloppy_choices(random, alive):
    """Some say nothing, some change their minds, and some choose what they may not."""
    typists = random.choices(alive, k=random.choice((0, len(alive), 3 * len(alive))))
    verbs = random.choices(("pull", "pass", "steal"), k=len(typists))
    victims = random.choices([*alive, *[None] * len(alive)], k=len(typists))
    return [*zip(typists, verbs, victims, strict=True)]


def test_the_game_agrees_with_the_model_over_a_thousand_games():
    for seed in range(1000):
        random = Random(-seed)
        live = random.randint(3, 12)
        count = live + random.randint(1, 20)
        plans = {f"p{n:04}": random.randint(0, 7) for n in range(0, count, 3)}
        builder = started(count, seed, live, plans.items())
        match = builder.match
        model = Model(match.alive, live, plans, SeededDice(seed))
        while len(model.alive) > live:
            model.load()
            assert match.volley, seed
            assert match.state.chamber == model.chamber, seed
            model.play(play_volley(builder, sloppy_choices(random, model.alive)))
            assert [*match.board.out] == model.out, seed
            assert [*match.state.passes] == model.holders, seed
        assert (match.volley, match.left, match.state.chamber) == (0, live, 6), seed


def played_down(count, seed):
    builder = started(count, seed)
    while builder.match.volley:
        play_volley(builder, [])
    return builder.match


def volleys_for(players, games):
    return [played_down(players, seed).board.volleys_closed for seed in range(games)]


@pytest.mark.slow
def test_a_thousand_take_a_median_of_thirteen_volleys():
    assert median(volleys_for(1000, games=101)) == 13


def test_a_hundred_and_fifty_need_an_eighth_volley_half_of_the_time():
    played = volleys_for(150, games=400)
    assert sum(count >= 8 for count in played) / 400 == pytest.approx(0.5, abs=0.1)


def test_the_order_of_joining_gives_no_edge():
    """The last volley stops short, which would favour whoever acted last."""
    games, chance = 2000, 12 / 16
    finalists = Counter(player for seed in range(games) for player in played_down(16, seed).alive)
    margin = 4 * sqrt(chance * (1 - chance) / games)
    assert [count / games for count in finalists.values()] == pytest.approx(
        [chance] * 16, abs=margin
    )
