"""What earlier releases left out of a channel's log: timeouts, and the results of nights."""

import logging
from collections import Counter
from collections.abc import Container, Iterable, Iterator

import msgspec
from msgspec import Struct

from bot.engine.events import Backed
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.engine.rules import points
from bot.storage.channel import channel_events as ev
from bot.storage.channel.channel_state import ChannelState
from bot.storage.folders import ChannelFolder
from bot.storage.game.reading import is_passing, load, making_sense
from eventstore import LogError

logger = logging.getLogger(__name__)

_MOST_BYTES = 16 * 2**20
_FOREVER = 2.0**40  # That file's mark for a ban with no end.


class _Timeout(Struct):
    target: str
    game: int
    seconds: int
    until: float
    reason: str
    pardoned: bool = False


class _File(Struct):
    ours: dict[str, _Timeout] = {}
    theirs: dict[str, float] = {}  # Until when a mod's own ban or timeout runs.


def legacy_timeouts(
    folder: ChannelFolder, logged: Iterable[ev.ChannelRecord]
) -> list[ev.ChannelEvent] | None:
    """What `timeouts.state` says and the log does not yet. None if there is none to read."""
    if (found := _read(folder)) is None:
        return None
    # A crash can come between writing them and deleting the file.
    known = {event for record in logged for event in record.events}
    events: list[ev.ChannelEvent] = []
    for player, each in found.ours.items():
        order = ev.TimeoutOrdered(
            player, each.game, each.target, each.seconds, each.until, each.reason
        )
        if order not in known:
            events += [order, ev.TimeoutGiven(player, each.until)]
            events += [ev.TimeoutCancelled(player)] if each.pardoned else []
    for player, until in found.theirs.items():
        ban = ev.Banned(player, at=0, until=until if until < _FOREVER else None)
        events += [] if ban in known else [ban]
    return events


def _read(folder: ChannelFolder) -> _File | None:
    """One that cannot be read is reported and left alone."""
    path = folder.legacy_timeouts
    try:
        if folder.disk.stat(path)[1] > _MOST_BYTES:
            raise ValueError("it is too large")
        return msgspec.json.decode(folder.disk.read(path), type=_File)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        logger.error("%s: %s. Check the channel's ban list, then delete that file.", path, error)
        return None


def legacy_results(
    folder: ChannelFolder, logged: Iterable[ev.ChannelRecord]
) -> Iterator[ev.NightScored]:
    """Of the nights that ended with none stored, as they were announced then."""
    state, hidden = ChannelState(), dict[ev.NightEnded, set[PlayerId]]()
    for record in logged:
        for event in record.events:
            if isinstance(event, ev.NightEnded) and ev.NightScored not in map(type, record.events):
                hidden[event] = {
                    who for who, ban in state.bans.items() if ban and ban.holds(event.at)
                }
            state.apply(event)
    for night in state.nights:
        if night.end and night.result is None:
            try:
                yield _result(folder, night.start.after, night.end.through, hidden[night.end])
            except LogError as error:
                logger.warning("%s. Its night's result waits until the next start.", error)


def _result(
    folder: ChannelFolder, after: int, through: int, hidden: Container[PlayerId]
) -> ev.NightScored:
    scores, reached, games = dict[PlayerId, ev.Score](), dict[PlayerId, int](), 0
    for number in range(after + 1, through + 1):
        try:
            with making_sense(folder.game(number)):
                match = load(folder.game(number), folder.disk)
                if not match.over or match.board.stopped:
                    continue
                scored = _points_then(match)
        except LogError as error:
            if is_passing(error):
                raise
            continue
        games += 1
        for place, (player, gained) in enumerate(scored.items()):
            person, was = match.people[player], scores.get(player, ev.Score("", "", "", 0, 0, 0))
            wins, played = player == match.board.winner, player in match.board.seated
            totals = was.points + gained, was.wins + wins, was.games + played
            scores[player] = ev.Score(player, person.login, person.name, *totals)
            reached[player] = points.reached(number, gained, place) or reached.get(player, 0)
    shown = (each for each in scores.values() if each.points and each.player not in hidden)
    ranked = sorted(
        (each for each in shown if not each.forgotten),
        key=lambda each: (-each.points, -each.wins, reached[each.player]),
    )
    return ev.NightScored.of(after, through, games, ranked)


def _points_then(match: Match) -> Counter[PlayerId]:
    """Any game that was over counted, and a pick went by how things stood as it was made."""
    then, picks = match.refolded(0), dict[PlayerId, tuple[PlayerId, int]]()
    for record in match.records:
        for pick in record.of(Backed):
            is_own = then.is_in(pick.fan) and pick.fan in match.board.seated
            picks[pick.fan] = pick.player, 0 if is_own else points.for_a_pick(then.left)
        then.replay([record])
    scored, winner = points.for_places(match), match.board.winner
    scored.update({fan: worth for fan, (player, worth) in picks.items() if player == winner})
    return scored
