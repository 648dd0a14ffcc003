"""Russian Roulette: pull, pass or steal."""

from bot.games.game import Game
from bot.games.russian import outlook, rules, state
from bot.games.russian.terms import AnyEvent, AnyMove, Rules

__all__ = ["GAME", "AnyEvent", "AnyMove", "Rules"]

GAME: Game[Rules, state.State, AnyMove] = Game(
    name="russian",
    rules=Rules,
    any_move=AnyMove,
    setup=state.setup,
    decide=rules.decide,
    evolve=state.evolve,
    advance=rules.advance,
    moves=rules.moves,
    default_move=rules.default_move,
    crowd_move=rules.planned_move,
    takes_plans=True,
    view=outlook.view,
    gambles=outlook.gambles,
    expected_turns=outlook.expected_turns,
)
