"""From the first `!join` to the start: who gets a seat."""

from bot.engine.commands import Join, LobbyCommand, Start
from bot.engine.events import (
    Backed,
    Drafted,
    Eliminated,
    GhostLeft,
    Joined,
    Picked,
    Resumed,
    Started,
    Stopped,
)
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.engine.refusals import Refusal, WrongMove
from bot.engine.rules import ghosts
from bot.engine.rules.builder import RecordBuilder

MAX_ENTRANTS = 50_000


def join(builder: RecordBuilder, player: PlayerId) -> None:
    match = builder.match
    if match.plays(player) and not match.waits_for_a_join:  # Else theirs starts the clock.
        raise Refusal("already_in")
    if was_removed(match, player):
        raise Refusal("removed")
    if match.may_come_late(player):
        builder.add(ghosts.admit(match, player))
    elif match.phase == "lobby" and len(match.joined) < MAX_ENTRANTS:
        builder.add(Joined(player))
    else:
        raise Refusal("next_game")


def was_removed(match: Match, player: PlayerId) -> bool:
    gone = match.board.barred.get(player) or match.board.out.get(player)
    if isinstance(gone, Eliminated | GhostLeft):
        return gone.why in ("kicked", "banned")
    return gone is not None


def never_took_part(match: Match) -> set[PlayerId]:
    """Those whom a mod signed up, and who have done nothing themselves."""
    last_commands = {record.by.id: record.command for record in match.records if record.by}
    return {player for player, command in last_commands.items() if command == Join(promised=True)}


def choose(builder: RecordBuilder, player: PlayerId, command: LobbyCommand) -> None:
    match = builder.match
    if type(command) not in match.game.commands or not match.game.decide_in_lobby:
        raise WrongMove("other_game")
    if match.phase != "lobby":
        raise Refusal("already_started")
    choice = match.game.decide_in_lobby(player, command)
    if match.lobby_choices.get(player) == choice:
        raise Refusal("unchanged")
    builder.add(choice)


def back(builder: RecordBuilder, fan: PlayerId, player: PlayerId) -> None:
    match = builder.match
    pick = match.backs.get(fan)
    is_new = pick.player != player if pick else len(match.backs) < MAX_ENTRANTS
    if not ((is_new or fan in match.void_backs) and match.may_back(fan) and match.is_in(player)):
        raise Refusal("unchanged")
    builder.add(Backed(fan, player))


def start(builder: RecordBuilder, command: Start, *, by_clock: bool) -> None:
    match = builder.match
    if match.phase != "lobby":
        raise Refusal("already_started")
    entrants = match.entrants
    if len(entrants) < 2:
        if not by_clock:
            raise Refusal("too_few")
        builder.add(Stopped("too_few"))
        return
    if match.paused:
        builder.add(Resumed())
    if len(entrants) > match.rules.seats:
        entrants = _lottery(builder, entrants, command)
    alphabetical = sorted(entrants, key=lambda player: match.people[player].login.casefold())
    players = tuple(match.people[player] for player in entrants)
    builder.add(Started(players, command.alphabetical or tuple(alphabetical)))
    builder.advance()


def _lottery(builder: RecordBuilder, entrants: list[PlayerId], command: Start) -> list[PlayerId]:
    """Each group is drawn from until it is empty. The winners sit in order of joining."""
    groups = [*((player,) for player in command.promised), *command.waited, command.favoured]
    group_of = {player: at for at, group in enumerate(groups) for player in group}
    pools: list[list[PlayerId]] = [[] for _ in range(len(groups) + 1)]
    for player in entrants:
        pools[group_of.get(player, len(groups))].append(player)
    builder.add(Drafted(len(entrants), favoured=len(entrants) - len(pools[-1])))
    seated = set()
    for _ in range(builder.match.rules.seats):
        pool = next(filter(None, pools))
        player = pool.pop(builder.dice.roll(len(pool)) - 1)
        builder.add(Picked(player, "seat"))
        seated.add(player)
    return [player for player in entrants if player in seated]
