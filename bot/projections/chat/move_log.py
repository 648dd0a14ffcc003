"""What settles a dispute in chat: the list of moves, one move in full, and the screw-up."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.engine import commands as cmd
from bot.engine import events as ev
from bot.engine.lines import Line, Quote, Spelt
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.engine.record import AnyRecord
from bot.engine.refusals import Refusal
from bot.engine.rules import volleys
from bot.engine.rules.rewinds import movers, voided_by
from bot.projections.chat import ghost_lines, narration, tried_lines
from bot.storage.channel.channel_events import Tried
from eventstore import Event

LISTED = 6
REWINDS_LISTED = 2


def latest(match: Match, player: PlayerId | None = None) -> list[Line]:
    """The last moves that stand, and the last rewinds among them; or a player's, void ones too."""
    void = voided_by(match)
    numbers = entries(match, void)
    if player:
        numbers = [n for n in numbers if _involves(match.records[n - 1], player)][-LISTED:]
    else:
        rewinds = {n for n in numbers if match.records[n - 1].rewinds}
        moves = [n for n in numbers if n not in void and n not in rewinds][-LISTED:]
        since = moves[0] if len(moves) == LISTED else 0
        numbers = sorted(moves + [n for n in sorted(rewinds) if n > since][-REWINDS_LISTED:])
    return [_listed(match, n, void) for n in numbers]


def around(match: Match, move: int) -> list[Line]:
    void = voided_by(match)
    numbers = entries(match, void)
    if move > len(match.records):
        raise Refusal("not_a_move", move=move)
    first = max(0, min(bisect_left(numbers, move) - LISTED // 2, len(numbers) - LISTED))
    return [_listed(match, n, void) for n in numbers[first : first + LISTED]]


def explain(
    match: Match, move: int | None, player: PlayerId | None, tries: Sequence[Tried]
) -> Iterator[Line]:
    """With no number, the latest that stands. With a player, only their dice and their tries."""
    void = voided_by(match)
    numbers = entries(match, void)
    if move is None:
        standing = (match.records[n - 1] for n in reversed(numbers) if n not in void)
        theirs = (each.n for each in standing if not player or _involves(each, player))
        move = next(theirs, None)
        if move is None:
            raise Refusal("no_move_by", other=player) if player else Refusal("no_moves")
    if move not in numbers:
        raise Refusal("not_a_move", move=move)
    record = match.records[move - 1]
    yield Line("why.move", move=_brief(match, move))
    if player and volleys.closed_by(record) and _involves(record, player):
        yield from _choice(match, record, player)
    else:
        yield _cause(match, record)
    own = (tried for tried in tries if player in (None, tried.player))
    yield from tried_lines.by_move(match, numbers, own).get(move, ())
    yield from _dice(match, record, player)
    if player:
        yield from ghost_lines.explain(record, player)
    if (fault := _screw_up_in(record)) and (tell := match.game.narration.screw_up_alone):
        yield tell(fault)
    if move in void:
        yield Line("why.void", move=_going_back(match.records[void[move] - 1]))
    elif 0 < match.board.screw_up <= move and not record.rewinds:
        yield Line("why.for_now", move=match.board.screw_up)
    else:
        yield Line("why.restored" if move in match.restored else "why.stands")


def audit(match: Match) -> Line:
    if n := match.board.screw_up:
        return narration.screw_up(match, n, match.board.moves(since=n), void=False)
    return Line("status.all_in_order")


def entries(match: Match, void: Iterable[int]) -> list[int]:
    """The numbers of every move, rewind and undo."""
    rewinds = (record.n for record in match.records if record.rewinds)
    return sorted({*match.board.moves(), *void, *rewinds})


def _involves(record: AnyRecord, player: PlayerId) -> bool:
    if volleys.closed_by(record):
        return any(player in _named_by(event) for event in record.events)
    with_a_part = ev.Rolled | ev.Eliminated | ev.Barred
    parts = (event.player for event in record.events if isinstance(event, with_a_part))
    return player in movers(record) or player in parts


def _named_by(event: Event) -> Sequence[PlayerId]:
    return getattr(event, "players", None) or (getattr(event, "player", ""),)


def _listed(match: Match, n: int, void: Mapping[int, int]) -> Line:
    record, line = match.records[n - 1], _brief(match, n)
    if isinstance(record.command, cmd.Next | cmd.Kick) and record.by:
        line = Line("log.by_mod", move=line, player=record.by.id)
    elif record.of(ev.Missed):
        line = Line("log.by_clock", move=line)
    if _screw_up_in(record):
        line = Line("log.screw_up", move=line)
    return Line("log.void", move=line) if n in void else line


def _screw_up_in(record: AnyRecord) -> ev.ScrewUp | None:
    return next((event for event in record.events if isinstance(event, ev.ScrewUp)), None)


def _brief(match: Match, n: int) -> Line:
    record = match.records[n - 1]
    if isinstance(record.command, cmd.Rewind | cmd.Undo):
        return _going_back(record)
    line = narration.brief(match, n)
    return Line("log.retraced", move=line, to=_rewound(record).to) if record.rewinds else line


def _going_back(record: AnyRecord) -> Line:
    match record.command, record.by:
        case cmd.Undo(), by if by:
            return Line("log.undo", move=record.n, player=by.id)
        case cmd.Rewind(to), by if by:
            return Line("log.rewind", move=record.n, player=by.id, to=to)
    return Line("log.referee", move=record.n, to=_rewound(record).to)


def _rewound(record: AnyRecord) -> ev.Rewound:
    return record.of(ev.Rewound)[0]


def _choice(match: Match, outcome: AnyRecord, player: PlayerId) -> Iterator[Line]:
    if choice := volleys.choice_in(match, outcome, player):
        yield Line("why.chose", player=player, move=Line(f"volley.move.{choice.move}"))
        return
    theirs = (event for event in outcome.events if player in _named_by(event))
    was_a_ghost = isinstance(next(theirs), ev.Picked | ev.GhostReturned | ev.GhostLeft)
    yield Line("why.silent_ghost" if was_a_ghost else "why.no_choice", player=player)
    for record in match.records[outcome.n :]:
        seconds = max(1, round((record.at - outcome.at).total_seconds()))
        if seconds > volleys.JUST_AFTER or record.rewinds or volleys.closed_by(record):
            return
        if choice := next((each for each in record.of(ev.Chose) if each.player == player), None):
            yield Line("why.chose_next", command=Spelt(choice.move), seconds=seconds)
            return


def _cause(match: Match, record: AnyRecord) -> Line:
    before = match.records[record.n - 2]
    seconds = max(0, round((record.at - before.at).total_seconds()))
    match record.command:
        case cmd.Rewind(reason=reason) if reason:
            return Line("rewind.reason", quote=Quote(reason))
        case cmd.Kick(why="banned"):
            return Line("why.banned")
        case _ if record.by:
            key = "why.mod" if isinstance(record.command, cmd.Hosting) else "why.typed"
            return Line(key, player=record.by.id, seconds=seconds, before=before.n)
        case _ if missed := [each.player for each in record.of(ev.Missed)]:
            return Line("why.clock", players=missed, seconds=seconds, before=before.n)
    return Line("why.bot")


def _dice(match: Match, record: AnyRecord, player: PlayerId | None) -> Iterator[Line]:
    rolled = [event for event in record.of(ev.Rolled) if player in (None, event.player)]
    rolls = [Line("why.roll", player=e.player, sides=e.sides, value=e.value) for e in rolled]
    yield Line("why.dice", rolls=rolls) if rolls else Line("why.no_dice")
    meanings = (match.game.narration.roll_meanings.get(event.purpose) for event in rolled)
    yield from map(Line, dict.fromkeys(filter(None, meanings)))
    picks = record.of(ev.Picked)
    if picked := [e.player for e in picks if e.why != "turn" and player in (None, e.player)]:
        yield Line("why.picked", players=picked)
