"""A player's record: what one game puts in it, and how two records add up."""

from collections import Counter, defaultdict
from typing import Any, TypeAlias

from msgspec import Struct

from bot.engine.match import Match
from bot.engine.people import PlayerId, folded
from bot.games import GAMES
from bot.projections.points import points


class Tally(Struct, frozen=True, array_like=True, gc=False):
    login: str
    name: str
    games: int = 0
    wins: int = 0
    pulls_survived: int = 0
    streak: int = 0  # Wins in a row, up to now.
    best_streak: int = 0
    luck: float = 0.0  # How often the odds said they would go out, less how often they did.
    right_guesses: int = 0
    counters: dict[str, int] | None = None  # The games' own.
    points: int = 0
    # Who got there first: the game that they last scored in, how far behind they were until then,
    # and their place in it.
    reached: tuple[int, int, int] = (0, 0, 0)


Tallies: TypeAlias = dict[PlayerId, Tally]


def figures(tally: Tally) -> dict[str, Any]:
    """Its numbers by name, with every game's counters among them."""
    own = {name: 0 for game in GAMES.values() for name in game.counters} | (tally.counters or {})
    return {
        "games": tally.games,
        "wins": tally.wins,
        "pulls_survived": tally.pulls_survived,
        **own,
        "streak": tally.streak,
        "best_streak": tally.best_streak,
        "luck": tally.luck,
        "right_guesses": tally.right_guesses,
        "points": tally.points,
    }


def named(tallies: Tallies, name: str) -> PlayerId | None:
    found = (id_ for id_, t in tallies.items() if name in (t.login.casefold(), folded(t.name)))
    return max(found, key=lambda player: tallies[player].games, default=None)


def results(match: Match, number: int) -> Tallies:
    """The records of one game that was played out: its players', then its right guessers'."""
    board = match.board
    amounts: dict[PlayerId, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for _, event in board.events:
        for player, counter, amount in match.game.stats(event):
            amounts[player][counter] += amount
    scored, fans, seated = points(match), set(match.called_it), set(board.seated)
    places = {player: place for place, player in enumerate(scored)}

    def tally(player: PlayerId) -> Tally:
        person, own, won = match.people[player], amounts[player], int(player == board.winner)
        luck, survived = own.pop("luck", 0.0), int(own.pop("pulls_survived", 0))
        return Tally(
            person.login,
            person.name,
            games=int(player in seated),
            wins=won,
            pulls_survived=survived,
            streak=won,
            best_streak=won,
            luck=luck,
            right_guesses=int(player in fans),
            counters={name: int(amount) for name, amount in own.items()} or None,
            points=scored[player],
            reached=(number, scored[player], places.get(player, 0)),
        )

    people = (*board.seated, *sorted(fans - seated))
    return {player: tally(player) for player in people if not match.people[player].forgotten}


def add(tallies: Tallies, game: Tallies) -> None:
    for player, result in game.items():
        tallies[player] = _after(tallies[player], result) if player in tallies else result


def _after(tally: Tally, game: Tally) -> Tally:
    streak = 0 if game.games > game.wins else tally.streak + game.wins
    counters = tally.counters
    if game.counters:
        counters = dict(Counter(counters) + Counter(game.counters))
    return Tally(
        game.login,
        game.name,
        games=tally.games + game.games,
        wins=tally.wins + game.wins,
        pulls_survived=tally.pulls_survived + game.pulls_survived,
        streak=streak,
        best_streak=max(streak, tally.best_streak),
        luck=tally.luck + game.luck,
        right_guesses=tally.right_guesses + game.right_guesses,
        counters=counters,
        points=tally.points + game.points,
        reached=game.reached if game.points else tally.reached,
    )
