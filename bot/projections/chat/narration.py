"""What is said about a record: in full as it happens, and in brief when looking back."""

from collections.abc import Collection, Iterator, Sequence

from bot.chat.house_rules import as_typed, in_force, with_more_seats
from bot.engine import events as ev
from bot.engine.commands import Leave, Next, Rewind, Undo
from bot.engine.events import Eliminated, Rewound, ScrewUp, Started, Won
from bot.engine.lines import Few, Line, Name, Pinged, Quote, Text
from bot.engine.match import Match
from bot.engine.people import Person, PlayerId
from bot.engine.record import SHORT_HASH, AnyRecord
from bot.engine.refusals import BadPick, Refusal
from bot.engine.rules import volleys
from bot.engine.rules.crowd import live_players
from bot.engine.rules.rewinds import is_beaten, is_exit, movers
from bot.engine.view import expected_minutes
from bot.engine.waiting import Beat
from bot.games import GAMES
from bot.projections.chat import ghost_lines, volley_prompts
from eventstore import Event

TYPICAL_TABLE = 6  # Players, for the estimate that is made before any have joined.
TYPICAL_CROWD = 100
RUNNERS_UP = 3
LONG_REWIND = 3  # Moves. One that voids more may be a slip.
MOVES_ROOM = 200  # Bytes for a rewind's moves, so that the prompt can share its message.


def narrate(
    match: Match, record: AnyRecord, private: Collection[PlayerId], champion: PlayerId | None = None
) -> list[Line]:
    """`match` is as that record left it. Joining, choosing and predicting pass in silence."""
    if is_beat(record) and not volleys.closed_by(record):
        return [*_dethroned(record.events, champion), *_digest(match, record)]
    game = match.game
    lines, events = _default_moves(match, record)
    unchosen = game.narration.unchosen if isinstance(record.command, Next) else {}
    for event in events:
        if isinstance(event, ev.VolleyClosed):
            return [*lines, *_dethroned(record.events, champion), *_volley(match, record)]
        if isinstance(record.command, Rewind) and is_exit(event):
            if getattr(event, "player", None) not in record.command.kept_out:
                lines.append(_still(event, record.n))
        elif line := game.narration.tell(game.conceal(event, private)):
            lines.append(Line(unchosen.get(line.key, line.key), **line.values))
        else:
            lines += _tell(match, record, event)
        lines += _dethroned([event], champion)
    return lines


def _dethroned(events: Sequence[Event], champion: PlayerId | None) -> list[Line]:
    """Leaving or being removed is no defeat."""
    out = (each.player for each in events if isinstance(each, Eliminated) and not each.departed)
    return [Line("champions.out", player=champion)] if champion and champion in out else []


def _default_moves(match: Match, record: AnyRecord) -> tuple[list[Line], Sequence[Event]]:
    """One line for all whom the bot moved for, and the rest of the record's events."""
    players = movers(record) if isinstance(record.command, Next) else []
    if not players:
        return [], record.events
    if record.by and isinstance(record.command, Next) and record.command.move is not None:
        return [Line("clock.chosen", player=players[0], other=record.by.id)], record.events[1:]
    key = "hurried" if record.by else "missed"
    if len(players) > 1:
        key = "hurried_for_several" if record.by else "missed_by_several"
    elif not record.by and match.misses[players[0]] > match.rules.misses:
        key = "autopilot"
    return [Line(f"clock.{key}", player=players[0], players=players)], record.events[len(players) :]


def numbered(match: Match, record: AnyRecord, champion: PlayerId | None = None) -> list[Line]:
    """For chat, where a move goes under the number that `!rewind` takes."""
    lines = narrate(match, record, match.private_hands, champion)
    lines = [line for line in lines if line.key != "clock.autopilot"]  # Chat has been told once.
    stands = match.board.last_change == record.n > match.board.started > 0
    if lines and stands and not isinstance(record.command, Rewind | Undo):
        lines.insert(0, Line("word.move", move=record.n))
    return [*lines, *_invitation(match, record)]


def _invitation(match: Match, record: AnyRecord) -> Iterator[Line]:
    """To back a player, when some have just been left with nothing to play for."""
    if not match.may_back() or match.haunted or isinstance(record.command, Rewind):
        return
    out = [event.player for event in record.of(Eliminated)]
    if record.n == match.board.started and match.unseated:
        yield Line("backing.unseated")
    elif len(out) == 1 and any(pick.player in out for pick in match.backs.values()):
        yield Line("backing.again", player=out[0])
    elif out:
        yield Line("backing.invite")


def is_beat(record: AnyRecord) -> bool:
    """A step of a crowd's play: one that the bot made, or a volley's outcome."""
    is_volley = volleys.closed_by(record) > 0
    return is_volley or (isinstance(record.command, Next) and not movers(record))


def brief(match: Match, n: int) -> Line:
    """A move's number, who made it, what it was and who went out."""
    record = match.records[n - 1]
    line = _brief(match, record)
    for event in record.of(ev.GhostReturned):
        line = Line("brief.returned", what=line, player=event.player)
    return line


def _brief(match: Match, record: AnyRecord) -> Line:
    n, gone, ghosts_gone = record.n, record.of(Eliminated), record.of(ev.GhostLeft)
    out, players = [event.player for event in gone if not event.departed], movers(record)
    if (volley := volleys.closed_by(record)) and len(gone) == len(out) and not ghosts_gone:
        return Line("brief.volley", move=n, number=volley, count=len(out))
    if is_beat(record) and not volley:
        return Line("brief.beat", move=n, count=len(out))
    if len(players) == 1 and not isinstance(record.command, Leave):
        what = match.game.narration.sum_up(record.events)
        key = "brief.move_and_out" if out else "brief.move"
        return Line(key, move=n, player=players[0], what=what, others=out)
    exits = [event for event in record.events if is_exit(event)]
    if any(isinstance(event, ev.Stopped) for event in exits):
        what = Line("brief.stop", move=n)
    elif departed := [event.player for event in exits if isinstance(event, Eliminated | ev.Barred)]:
        left = "left" in [each.why for each in gone] + [each.why for each in ghosts_gone]
        what = Line("brief.left" if left else "brief.removed", move=n, players=departed)
    else:
        what = Line("brief.round", move=n, players=players)
    return Line("brief.and_out", what=what, others=out) if out else what


def screw_up(match: Match, n: int, moves: Sequence[int], *, void: bool) -> Line:
    """Move `n` has the screw-up, and going back to it voids `moves`."""
    explain = match.game.narration.screw_up
    assert explain
    event = next(event for event in match.records[n - 1].events if isinstance(event, ScrewUp))
    return explain(event, n, [brief(match, move) for move in moves], void)


def why_not(refusal: Refusal) -> Line:
    return Line(f"refusal.{refusal.reason}", **refusal.details)


def why_not_for(person: Person, refusal: Refusal) -> Line:
    """Also for a bad pick, whose line names whoever made it."""
    if isinstance(refusal, BadPick):
        return Line(f"backing.{refusal.reason}", people=Pinged((Name(person.id, person.name),)))
    return why_not(refusal)


def proof(match: Match, head: str, *, is_final: bool) -> Iterator[Line]:
    """What the dice can be checked by as things stand, given the hash of the last record.

    The secret dealt the cards, so it is as private as any hand.
    """
    short = Text(head[:SHORT_HASH])
    if match.commitment:
        yield Line("dice.committed", hash=Text(match.commitment))
    elif match.private_hands and not is_final:
        yield Line("dice.withheld", hash=short)
    else:
        for event in match.records[-1].of(ev.Revealed):
            yield Line("dice.revealed", secret=Text(event.secret), hash=short)


def late_secret(match: Match) -> Line:
    """Of a game with private hands, once it is final."""
    return Line("dice.released", secret=Text(match.records[-1].of(ev.Revealed)[-1].secret))


def title(match: Match) -> Line:
    return Line(f"{match.game.name}.title")


def conditions(match: Match) -> Iterator[Line]:
    """What a player agrees to by joining."""
    rules = match.rules
    if house := in_force(rules):
        yield Line("signups.house_rules", rules=house)
    if rules.entry != "all":
        yield Line(f"entry.{rules.entry}")
    if rules.timeout:
        yield Line("signups.stakes", seconds=rules.timeout)
        if rules.has_ghosts:
            yield Line("ghost.stakes")
    if rules.prize:
        yield Line("signups.prize", quote=Quote(rules.prize))


def result(match: Match) -> Iterator[Line]:
    board = match.board
    if board.stopped:
        too_few = "auto.too_few" if match.unattended else "game.too_few"
        yield Line(too_few if board.stopped.why == "too_few" else "game.stopped")
    elif board.winner is None:
        yield Line("game.nobody_won")
    else:
        yield Line("game.won", player=board.winner, game=title(match))
        if match.rules.prize:
            yield Line("game.prize", quote=Quote(match.rules.prize))
        if len(board.seated) > 2:
            yield Line("game.standings", players=match.finishing_order()[1 : 1 + RUNNERS_UP])
        if fans := match.called_it:
            yield Line("game.called_it", players=fans)
    if match.rewinds:
        yield Line("game.rewinds", count=match.rewinds)


def _tell(match: Match, record: AnyRecord, event: Event) -> Iterator[Line]:
    match event:
        case ev.Opened(rules):
            key = "auto.open" if match.unattended else "signups.open"
            game, words = title(match), match.game.name
            if rules.has_ghosts:
                game, words = Line(f"{words}.party.title", game=game), f"{words}.party"
            yield Line(key, game=game, seconds=rules.signup)
            yield Line(f"{words}.pitch")
            yield from conditions(match)
            players = min(rules.seats, TYPICAL_CROWD if rules.volley_seconds else TYPICAL_TABLE)
            minutes = expected_minutes(match, players)
            yield Line("signups.length", minutes=minutes, count=players, seats=rules.seats)
        case ev.Committed(commitment):
            yield Line("dice.committed" if record.n == 1 else "dice.fresh", hash=Text(commitment))
        case ev.Drafted(entrants):
            yield Line("signups.lottery", count=entrants, seats=match.rules.seats)
            if bigger := with_more_seats(match.rules, GAMES):
                yield Line("signups.bigger", game=as_typed([bigger]))
        case Started(players):
            yield from _started(match, [player.id for player in players])
        case Won() | ev.Stopped():
            yield from result(match)
        case Rewound(to, voided, referee=True):
            yield screw_up(match, to, voided, void=True)
        case Rewound():
            yield from _rewound(match, record, event)
        case ev.Restored():
            yield from _restored(match, record, event)
        case ev.Paused(why):
            yield Line(f"pause.{why}")
        case ev.Resumed():
            yield Line("pause.resumed")
        case _:
            yield from _about_a_player(event)


def _started(match: Match, players: list[PlayerId]) -> Iterator[Line]:
    game, live = title(match), live_players(match.rules, len(players))
    if match.volley:
        yield Line("volley.begins", game=game, count=len(players), live=live)
        yield Line(f"{match.game.name}.{volley_prompts.section(match.rules)}.begins")
    else:
        yield Line("game.started", game=game, players=players if match.crowded else Pinged(players))
    if match.rules.prize:
        yield Line("signups.prize", quote=Quote(match.rules.prize))
    if isinstance(match.waiting, Beat):
        yield Line("crowd.begins", count=live)


def _about_a_player(event: Event) -> Iterator[Line]:
    match event:
        case Eliminated(player, why) | ev.GhostLeft(player, why):
            yield Line(f"out.{why}", player=player)
        case ev.Barred(player):
            yield Line("out.kicked", player=player)
        case ev.GhostReturned():
            yield from ghost_lines.returned(event)
        case ev.HandOpened(player):
            yield Line("hand.opened", player=player)


def _rewound(match: Match, record: AnyRecord, event: Rewound) -> Iterator[Line]:
    assert record.by
    again = [each for each in record.events if is_exit(each)]
    undone = {n: match.records[n - 1].events for n in event.voided}
    void = [n for n, events in undone.items() if not any(each in events for each in again)]
    moves = [brief(match, n) for n in void or event.voided]
    yield Line("rewind.done", player=record.by.id, move=event.to, moves=Few(moves, MOVES_ROOM))
    if is_beaten(match, record.by, event.voided):
        yield Line("rewind.own_defeat", player=record.by.id)
    if event.reason:
        yield Line("rewind.reason", quote=Quote(event.reason))
    records = [match.records[n - 1] for n in undone]
    gone = dict.fromkeys(out.player for each in records for out in each.of(Eliminated))
    gone |= dict.fromkeys(barred.player for each in records for barred in each.of(ev.Barred))
    if back := [player for player in gone if match.is_in(player)]:
        yield Line("rewind.back_in", players=Few(back) if match.volley else back)
    yield from ghost_lines.ghosts_again(match, records)
    removed = {each.player for each in again if isinstance(each, Eliminated | ev.Barred)}
    if isinstance(record.command, Rewind) and removed.intersection(record.command.kept_out):
        yield Line("rewind.kept_out")
    if len(moves) > LONG_REWIND:
        yield Line("rewind.can_undo")
    if match.paused and not match.over:
        yield Line("pause.asked")


def _restored(match: Match, record: AnyRecord, event: ev.Restored) -> Iterator[Line]:
    assert record.by
    moves = Few((brief(match, n) for n in event.moves), MOVES_ROOM)
    yield Line("rewind.undone", player=record.by.id, moves=moves)
    if match.over:
        yield from result(match)
    if match.paused and not match.over:
        yield Line("pause.asked")


def _still(exit_: Event, n: int) -> Line:
    """A leave, kick or stop that a rewind applied again, and that now goes by its number."""
    if isinstance(exit_, Eliminated | ev.Barred):
        return Line("rewind.still_out", player=exit_.player, move=n)
    return Line("rewind.still_stopped", move=n)


def _digest(match: Match, record: AnyRecord) -> Iterator[Line]:
    out = [event.player for event in record.of(Eliminated)]
    yield Line("crowd.beat", players=out, count=len(match.alive))
    yield from _after_a_beat(match)


def _volley(match: Match, record: AnyRecord) -> Iterator[Line]:
    yield from volleys.rules_of(match).tell(record.events)
    if out := [event.player for event in record.of(Eliminated) if not event.departed]:
        yield Line("ghost.new" if match.haunted else "volley.out", players=Few(out))
    if match.volley:
        yield Line("volley.left", count=match.left)
    if match.rules.has_ghosts:
        yield from ghost_lines.after_a_volley(match, record)
    yield from _after_a_beat(match)


def _after_a_beat(match: Match) -> Iterator[Line]:
    if match.over:
        yield from result(match)
    elif not match.crowded:
        yield Line("crowd.live_table", players=Pinged(match.alive))
        yield from match.game.narration.recap(match.state)
