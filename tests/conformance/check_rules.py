"""Play goes on, and ends, whatever people do."""

from contextlib import suppress
from random import Random

from bot.engine import commands as cmd
from bot.engine.dice import FairDice
from bot.engine.events import Lasting
from bot.engine.refusals import Refusal
from bot.engine.state.board import Board
from eventstore import standing
from tests.conformance.lack import doing, require
from tests.conformance.play import Play, positions, samples, variants
from tests.support.rules import MOD

POSITIONS_TRIED = 8  # In each sample game.


def default_moves_end_it(game):
    for seed, rules in enumerate(variants(game)):
        for players in (2, 5):
            match = Play(game, rules, players, seed).start().finish().match
            places = match.finishing_order()
            require(sorted(places) == sorted(match.joined), "`ranking` must give all who are in")
            winner = match.board.winner
            require(winner in (None, places[0]), "`ranking` must put the winner first")
            require(game.expected_turns(rules, players) > 0, "`expected_turns` must be above 0")


def each_command_has_a_verb(game):
    typed = set()
    for play in samples(game):
        for fork in (play.fork(play.match.board.started - 1), *_forks(play)):
            for verb in game.verbs:
                fork.commands(verb, (fork.match.awaited or fork.match.alive)[0])
            typed |= play.typed | fork.typed
    missing = ", ".join(sorted(f"`{kind.__name__}`" for kind in game.commands - typed))
    require(not missing, f"no verb gives {missing}, so nobody can type it")


def the_moves_on_offer_are_those_accepted(game):
    for fork in (fork for play in samples(game) for fork in _forks(play)):
        for player in fork.match.awaited[:1]:
            _check_offer(fork, player)


def _check_offer(play, player):
    game, match = play.game, play.match
    offered, verbs = game.moves(match.state, player), {verb.name: verb for verb in game.verbs}
    require(offered, "`moves` offers an awaited player nothing")
    for name in offered:
        require(name in verbs, f"`moves` offers `{name}`, which is not one of its verbs")
    default = game.default_move(match.state, player)
    for name, verb in verbs.items():
        typed = play.commands(verb, player)
        if type(default) in map(type, typed):  # Options may leave a blank that only people fill.
            typed.append(default)
        moves = [each for each in typed if _accepts(match, player, each)]
        if name in offered:
            require(moves, f"`moves` offers `{name}`, but it is refused as `options` spells it")
        elif moves:  # A call that leaves the player still to move need not be offered.
            after = play.fork()
            after.do(match.people[player], moves[0])
            still_up = after.match.over or player in after.match.awaited
            require(still_up, f"`{name}` is accepted as a move, but `moves` leaves it out")


def _accepts(match, player, command):
    if not isinstance(command, cmd.Move):
        return False
    with doing(f"deciding {command}"), suppress(Refusal):
        list(match.game.decide(match.state, player, command, FairDice(bytes(32), 0)))
        return True
    return False


def anyone_can_be_removed_at_any_moment(game):
    for fork in (fork for play in samples(game) for fork in _forks(play)):
        for player in fork.match.alive:
            after = fork.fork()
            require(after.do(MOD, cmd.Kick(player)), "a kick is refused")
            require(not after.match.is_in(player), "`evolve` must drop whoever is `Eliminated`")
            after.require_a_way_on("after a player is removed")
            if not after.match.over:
                after.run_out_the_clock()


def a_rewind_leaves_the_fold_of_what_stands(game):
    for seed, rules in enumerate(variants(game)):
        play = Play(game, rules, seed=seed).start().finish()
        for move in reversed(play.match.board.moves()[:POSITIONS_TRIED]):
            play.do(MOD, cmd.Rewind(move))
            require(
                play.match.state == _folded_afresh(play.match),
                "after a rewind, the state is not the fold of the events that stand: "
                "`evolve` must return a new state and leave the old one as it was",
            )


def _folded_afresh(match):
    events = [(record.n, event) for record in match.records for event in record.events]
    fold = Board(match.game, match.rules, match.revision)
    for n, event in standing((n, event) for n, event in events if not isinstance(event, Lasting)):
        fold.apply(n, [event])
    return fold.state


def _forks(play):
    """Copies of a sample, at some of the moments when it was in play."""
    counts = [record.n for match, record in positions(play) if match.phase == "playing"]
    return map(play.fork, Random(0).sample(counts, min(len(counts), POSITIONS_TRIED)))


CHECKS = (
    default_moves_end_it,
    each_command_has_a_verb,
    the_moves_on_offer_are_those_accepted,
    anyone_can_be_removed_at_any_moment,
    a_rewind_leaves_the_fold_of_what_stands,
)
