"""UNO Roulette: every card drawn costs a pull."""

from bot.games.game import Game
from bot.games.uno import outlook, rules, state
from bot.games.uno.terms import AnyEvent, AnyMove, Rules

__all__ = ["GAME", "AnyEvent", "AnyMove", "Rules"]

GAME: Game[Rules, state.State, AnyMove] = Game(
    name="uno",
    rules=Rules,
    any_move=AnyMove,
    setup=state.setup,
    decide=rules.decide,
    evolve=state.evolve,
    advance=rules.advance,
    moves=rules.moves,
    public_moves=outlook.public_moves,
    default_move=rules.default_move,
    needs_full_clock=lambda state: state.exposed is not None,
    ranking=rules.ranking,
    view=outlook.view,
    conceal=outlook.conceal,
    gambles=outlook.gambles,
    expected_turns=outlook.expected_turns,
)
