"""Points, wins and nights, counted from the logs by the rules in docs/nights.md."""

from collections import Counter
from math import inf

from bot.channel.tasks import index_query
from bot.engine.events import Backed, Restored, VolleyScored
from bot.projections.public import public_events
from bot.projections.stats.standings import Standings
from bot.storage.game.reading import load
from tests.simulation.auditor import promise

FOR_A_PLACE = (10, 7, 5, 4, 3, 2)


def scores(match):
    """Counts of (player, "points") and (player, "wins")."""
    board, scored = match.board, Counter()
    placed = [*match.alive, *board.out]
    stayed = {each for each in placed if not (each in board.out and board.out[each].departed)}
    if not match.over or board.stopped or len(stayed) < 2:
        return scored
    volleys = Counter(
        player
        for _, each in board.events
        if type(each) is VolleyScored
        for player in each.survivors
    )
    for place, player in enumerate(match.finishing_order()):
        if (player in stayed or player not in placed) and player not in board.barred:
            scored[player, "points"] += FOR_A_PLACE[place] if place < min(6, len(placed)) else 1
            scored[player, "points"] += volleys[player]
    if board.winner:
        scored[board.winner, "wins"] += 1
    picks, before_rewind, then = {}, {}, match.refolded(0)
    for record in match.records:
        before_rewind[record.n] = picks
        for undo in record.of(Restored):
            picks = before_rewind[undo.rewind]
        for pick in record.of(Backed):
            left = then.left if then.state else len(board.seated)
            out_at = board.out_at.get(pick.fan, inf) if pick.fan in placed else 0
            is_out = max(out_at, match.latecomers.get(pick.fan, 0)) < record.n
            picks = picks | {pick.fan: (pick.player, is_out * (3 if left >= 6 else 1))}
        then.replay([record])
    for fan, (player, points) in picks.items():
        scored[fan, "points"] += points * (player == board.winner)
    return scored


def compare(driver, by_game):
    context = driver._core.context
    tables = {"all time": (Standings.all_time, by_game)}
    if night := context.state.night_on:
        tables["the night"] = Standings.tonight, range(night.start.after + 1, max(by_game) + 1)
    for name, (table, games) in tables.items():
        shown = Counter()
        for row in _rows(driver, table):
            shown.update({(row.player, "points"): row.points, (row.player, "wins"): row.wins})
        counted = sum((by_game[game] for game in games), Counter())
        promise(+shown == counted, f"the standings of {name} are not those of the logs")


def _rows(driver, table, hidden=()):
    context = driver._core.context
    asked = index_query(context, context.now.wall, lambda each: table(each).rows(hidden))
    return driver._index.read(asked.scope, asked.query)


class Results:
    """Of one channel's nights. Each is counted as it ends, and must stay so."""

    def __init__(self, folder):
        self._folder = folder
        self._counted = []  # For each night: points, wins and the last game with points, by player.
        self._first = {}  # For each night, its order when that was first read.
        self._must_count = {}  # For a night, the game that was being played as the clock jumped.

    def clock_jumps(self, context):
        night, match = context.state.night_on, context.match
        if night and match and match.phase == "playing" and context.number > night.start.after:
            self._must_count[len(context.state.nights) - 1] = context.number

    def count(self, nights):
        """Those that have just ended. Returns how many."""
        ended = [night for night in nights[len(self._counted) :] if night.end]
        for night in ended:
            is_cut_short = night.end["through"] < self._must_count.get(len(self._counted), 0)
            promise(not is_cut_short, "a jump of the clock ended a night in the middle of a game")
            self._counted.append(self._count(night))
        return len(ended)

    def _count(self, night):
        totals, last = Counter(), {}
        for game in range(night.after + 1, night.end["through"] + 1):
            scored = +scores(load(self._folder.game(game), self._folder.disk))
            totals += scored
            last |= {player: game for player, _ in scored if player not in night.barred}
        return {each: (totals[each, "points"], totals[each, "wins"], last[each]) for each in last}

    def compare(self, driver, nights):
        """As they are stored, as the API would give them now, and as chat would."""
        context = driver._core.context
        for at, ended in enumerate(public_events.night_ends(context.state.nights)):
            stored = [(each.player, each.points, each.wins) for each in ended[1].result.scores]
            counted = self._counted[at]
            ranks = [counted.get(player, (0, 0, 0)) for player, _, _ in stored]
            is_right = {*stored} == {(player, *each[:2]) for player, each in counted.items()}
            is_sorted = ranks == sorted(ranks, key=lambda each: (-each[0], -each[1], each[2]))
            promise(is_right and is_sorted, f"a night's result is not that of the logs: {stored}")
            promise(self._first.setdefault(at, stored) == stored, "a night's result has changed")
            draft, audience = public_events.NightDraft(*ended), context.audience()
            event = public_events.published(draft, None, audience, channel="", folder="")
            self.check(at, [(each.id, each.points, each.wins) for each in event.standings])
        if nights and nights[-1].end:
            is_final = self._count(nights[-1]) == self._counted[-1]
            promise(is_final, "a game has changed since its night ended")
            rows = _rows(driver, Standings.tonight, context.hidden())
            self.check(len(nights) - 1, [(row.player, row.points, row.wins) for row in rows])

    def check(self, night, places):
        first = self._first[night]
        is_same = len(places) == len(first) and all(
            now == then or (now[0].startswith("hidden") and now[1:] == then[1:])
            for now, then in zip(places, first, strict=True)
        )
        promise(is_same, f"a night's places have changed, from {first} to {places}")
