"""What is said about the table as it stands: who is up, what they may type, how things are."""

from collections.abc import Iterator

from bot.chat import narrator
from bot.chat.games import TELLERS
from bot.chat.lines import Line
from bot.games.game import Refusal
from bot.match.crowd import live_players
from bot.match.match import Match
from bot.match.view import expected_minutes

MOVES_IN_LOG = 6


def prompt(match: Match, seconds: int) -> list[Line]:
    teller = TELLERS[match.game.name]
    ask = Line("turn.prompt", player=match.turn, options=options(match), seconds=seconds)
    return [*teller.scene(match.state), ask]


def options(match: Match) -> list[Line]:
    return TELLERS[match.game.name].options(match.state, match.turn not in match.hidden)


def hand(match: Match, player: str) -> list[Line]:
    show = TELLERS[match.game.name].hand
    if show is None or not match.is_in(player):
        raise Refusal("spectator")
    if match.state is None:
        raise Refusal("not_started")
    return show(match.state, player)


def signed_up(match: Match, seconds: int) -> Iterator[Line]:
    count = len(match.joined) - len(match.standing.barred)
    yield Line(
        "signups.count", count=count, minutes=expected_minutes(match, count), seconds=seconds
    )
    if count > match.rules.seats:
        yield Line("signups.oversubscribed", seats=match.rules.seats)
    seated = min(count, match.rules.seats)
    if match.game.takes_plans and live_players(match.rules, seated) < seated:
        yield Line("signups.plans")


def status(match: Match | None) -> Iterator[Line]:
    """Where the game stands, short of whose turn it is."""
    if match is None or match.over:
        yield from narrator.result(match) if match else ()
        yield Line("status.idle")
        return
    if match.phase == "lobby":
        yield Line("status.lobby", game=narrator.title(match), players=match.entrants)
        yield from narrator.terms(match)
    else:
        yield Line("status.playing", game=narrator.title(match), players=list(match.alive))
        if match.standing.out:
            yield Line("status.out", players=[*reversed(match.standing.out)])
        yield from TELLERS[match.game.name].standing_notes(match.state)
    if match.paused:
        yield Line(f"pause.{match.paused.why}")


def recap(match: Match) -> Iterator[Line]:
    """After a restart or a lost connection, when chat may have missed the last move."""
    yield Line("status.back")
    last = match.records[-1]
    if last.rewinds and not match.over:
        yield from narrator.narrate(match, last, match.hidden)
    elif moves := match.standing.moves():
        yield Line("status.last_move", move=narrator.brief(match, moves[-1]))
    yield from narrator.result(match) if match.over else status(match)
    if match.commitment:
        yield Line("dice.committed", hash=match.commitment)


def rules(match: Match | None, game: str) -> Iterator[Line]:
    yield Line(f"{game}.rules")
    if match and match.game.name == game:
        yield from narrator.terms(match)


def log(match: Match) -> Line:
    moves = match.standing.moves()[-MOVES_IN_LOG:]
    if not moves:
        return Line("status.no_moves")
    return Line("status.log", moves=[narrator.brief(match, n) for n in moves])


def audit(match: Match) -> Line:
    if match.standing.screw_up is None:
        return Line("status.all_in_order")
    n = match.standing.screw_up.move
    return narrator.screw_up(match, n, match.standing.moves(since=n), "status.audit")
