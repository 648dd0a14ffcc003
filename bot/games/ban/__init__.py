"""Ban Roulette: the die shrinks with every roll, and a 1 is out."""

from bot.games.ban import outlook, rules, state
from bot.games.ban.terms import AnyEvent, AnyMove, Roll, Rules
from bot.games.game import Game

__all__ = ["GAME", "AnyEvent", "AnyMove", "Rules"]

GAME: Game[Rules, state.State, AnyMove] = Game(
    name="ban",
    rules=Rules,
    any_move=AnyMove,
    setup=state.setup,
    decide=rules.decide,
    evolve=state.evolve,
    advance=rules.advance,
    moves=lambda _: ["roll"],
    default_move=lambda _: Roll(),
    crowd_move=lambda _state, _plan: Roll(),
    view=outlook.view,
    gambles=outlook.gambles,
    expected_turns=outlook.expected_turns,
)
