"""Ghosts: those who lost in a volley, or came late. They play on, for one seat at the live table.

docs/rules.md is the same in prose. `Match.is_ghost` says who is one.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from operator import itemgetter

from bot.engine.dice import Dice, choose
from bot.engine.events import CameLate, Chose, GhostReturned, Picked, RunsCounted, VolleyScored
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.engine.refusals import TurnedAway
from eventstore import Event

MOST_GHOSTS = 2000


def admit(match: Match, latecomer: PlayerId) -> CameLate:
    if len(match.board.seated) + len(match.latecomers) >= MOST_GHOSTS:  # Any player may become one.
        raise TurnedAway("full")
    return CameLate(latecomer)


def everyone(match: Match) -> list[PlayerId]:
    return [*filter(match.is_ghost, (*match.board.out, *match.latecomers))]


def choices(match: Match) -> list[Chose]:
    return [choice for player, choice in match.board.choices.items() if match.is_ghost(player)]


def all_have_chosen(match: Match) -> bool:
    """Of those who chose in the volley before."""
    board = match.board
    return all(each in board.choices or not match.is_ghost(each) for each in board.keen_ghosts)


def play(match: Match, fallen: Sequence[PlayerId], dice: Dice) -> Iterator[Event]:
    """Once the living have played. Those who have just fallen roll from the next volley on."""
    assert match.game.volleys
    chosen, roll = match.board.choices, match.game.volleys.ghost_rolls
    before = {choice.player: match.board.runs.get(choice.player, 0) for choice in choices(match)}
    runs = []
    for ghost, run in before.items():
        runs.append((yield from roll(match.state, chosen[ghost], run, dice)))
    if runs:
        yield RunsCounted(tuple(before), tuple(before.values()), tuple(runs))
    new = dict.fromkeys(player for player in fallen if player in chosen)
    survivors = tuple(player for player in match.alive if player in chosen and player not in new)
    yield VolleyScored(survivors, (*before, *new))


def leaders(match: Match, most: int) -> list[tuple[PlayerId, int]]:
    """The longest runs, the longest first."""
    return nlargest(most, match.board.runs.items(), key=itemgetter(1))


def best(match: Match) -> tuple[int, list[PlayerId]]:
    """The longest run, and all who have it."""
    runs = match.board.runs
    longest = max(runs.values(), default=0)
    return longest, [ghost for ghost, run in runs.items() if run == longest]


def bring_one_back(match: Match, dice: Dice) -> Iterator[Event]:
    run, tied = best(match)
    ghost = tied[0]
    if len(tied) > 1:
        ghost = choose(dice, tied)
        yield Picked(ghost, "ghost")
    yield GhostReturned(ghost, run, len(tied))
