"""Dare: everyone chooses at once, to roll a die or to hold a sure score. The lowest is out.

Its own imports are relative, so that the folder can be copied to bot/games/ as it is.
"""

from bot.engine.game import Game

from . import chat, model, rules

GAME: Game[model.Rules, rules.State, model.AnyMove] = Game(
    rules=model.Rules,
    model=model,
    setup=rules.setup,
    decide=rules.decide,
    evolve=rules.evolve,
    advance=rules.advance,
    waiting=rules.waiting,
    moves=lambda *_: ["roll", "hold"],
    default_move=lambda *_: model.Roll(),  # If all held for ever, nobody would go out.
    view=lambda state, _: {"round": state.round},
    stats=rules.stats,
    counters={"dares": "dared"},
    expected_turns=lambda _, players: players - 1,
    verbs=chat.VERBS,
    narration=chat.NARRATION,
)
