"""`!rr log`, `why`, `audit`, `fair` and `replay`, on the latest game or the one before."""

from collections.abc import Iterator

from bot.channel import posts
from bot.channel.context import Context
from bot.channel.effects import Execute, Replay, Save, Steps
from bot.chat import channel_commands, names, queries
from bot.engine.commands import Pause
from bot.engine.events import Revealed
from bot.engine.lines import Line
from bot.engine.people import Person
from bot.engine.refusals import Refusal
from bot.projections.chat import move_log, narration
from bot.storage.channel.channel_events import Replayed
from bot.storage.game.past_game import PastGame

MOVES_REPLAYED = 5


def game_for(context: Context, *, last: bool) -> PastGame:
    """With no game before the latest, `last` can only mean one that has just ended."""
    if last and context.previous:
        return context.previous
    if context.match and (context.match.over or not last):
        return PastGame(context.number, context.match)
    raise Refusal("no_game_before" if last else "no_moves")


def answer(context: Context, game: PastGame, query: queries.LookBack) -> Iterator[Line]:
    """May refuse."""
    number, match = game
    player = names.find(match, query.name) if query.name else None
    if query.last:
        yield Line("log.last_game", game=narration.title(match))
    if isinstance(query, queries.ShowAudit):
        yield move_log.audit(match)
        return
    if isinstance(query, queries.ShowWhy):
        yield from move_log.explain(match, query.move, player, context.state.tries.get(number, ()))
        return
    is_around = query.move is not None
    moves = move_log.around(match, query.move or 0) if is_around else move_log.latest(match, player)
    if not moves:
        yield Line("status.no_moves")
    elif query.last:
        yield Line("log.moves", moves=moves)
    else:
        yield Line("log.some_moves" if is_around or player else "status.log", moves=moves)


def proof(context: Context, *, last: bool) -> Iterator[Line]:
    """May refuse."""
    match = game_for(context, last=last).match
    if match is context.match:
        yield from narration.proof(match, context.head, is_final=context.is_final)
    elif match.records[-1].of(Revealed):
        yield narration.late_secret(match)


def replay(context: Context, person: Person, command: channel_commands.Replay) -> Steps[None]:
    number, match = game_for(context, last=command.last)
    start = command.move
    if start is None:
        start = next(iter(match.board.moves()[-MOVES_REPLAYED:]), None)
        if start is None:
            raise Refusal("no_moves")
    elif not 0 < start <= len(match.records):
        raise Refusal("not_a_move", move=start)
    yield from _show(context, person, narration.title(match), Replay(number, start))


def replay_listed(
    context: Context, person: Person, command: channel_commands.ReplayListed
) -> Steps[None]:
    replay = Replay(command.number, command.move or 1, is_one_move=command.move is not None)
    return _show(context, person, Line(f"{command.game}.title"), replay)


def _show(context: Context, person: Person, title: Line, replay: Replay) -> Steps[None]:
    yield Save([Replayed(replay.number, replay.start)], person)
    key = "replay.showing" if context.overlay.is_open else "replay.no_overlay"
    line = Line(key, game=title, move=replay.start)
    yield posts.announcement(context, [line, *posts.by_whom(person)])
    yield Execute(Pause(), person)
    yield replay
