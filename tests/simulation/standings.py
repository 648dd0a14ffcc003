"""Points, wins, nights and champions, counted from the logs by the rules in docs/hosting.md."""

from collections import Counter
from math import inf
from typing import NamedTuple

from bot.channel.tasks import index_query
from bot.engine.events import Backed, Restored, VolleyScored
from bot.projections.chat import table_lines
from bot.projections.public import public_events
from bot.projections.stats.standings import Standings
from bot.storage.game.reading import load
from tests.simulation import honours
from tests.simulation.promises import promise

FOR_A_PLACE = (10, 7, 5, 4, 3, 2)


def count(match):
    """Counts of (player, "points"), (player, "wins") and their deeds. None if it is no result."""
    board, scored = match.board, Counter()
    placed = [*match.alive, *board.out]
    stayed = {each for each in placed if not (each in board.out and board.out[each].departed)}
    if not match.over or board.stopped or len(stayed) < 2:
        return None
    scored.update(honours.deeds(match))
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


def _added_up(games, by_hand):
    totals = Counter()
    for game in games:
        totals.update(game)
    for given in by_hand:
        totals[given["player"], "points"] += given["points"]
    return totals


def _table(totals, barred):
    scorers = (player for player, what in +totals if what == "points" and player not in barred)
    return {each: (totals[each, "points"], totals[each, "wins"]) for each in scorers}


def compare(driver, by_game, commands):
    """`by_game` has the `count` of each game that is a result."""
    tables = {"all time": (Standings.all_time, by_game.values(), commands.by_hand)}
    for night in (each for each in commands.nights if not each.end):
        games = [each for number, each in by_game.items() if night.has(number)]
        tables["the night"] = Standings.tonight, games, night.by_hand
    for name, (table, games, by_hand) in tables.items():
        shown = {row.player: (row.points, row.wins) for row in _rows(driver, table)}
        counted = _table(_added_up(games, by_hand), commands.unranked)
        promise(shown == counted, f"the standings of {name} are not those of the logs")


def ask(driver, query):
    context = driver._core.context
    asked = index_query(context, context.now.wall, query)
    return driver.files._index.read(asked.scope, asked.query)


def _rows(driver, table, hidden=()):
    return ask(driver, lambda each: table(each).rows(hidden))


class _Counted(NamedTuple):
    table: dict  # Points, wins and when the points were reached, by player.
    totals: Counter
    end: dict


class Results:
    """Of one channel's nights. Each is counted as it ends, and must stay so."""

    def __init__(self, folder):
        self._folder = folder
        self._counted = []  # For each night.
        self._first = {}  # For each night, its order when that was first read.
        self._awards = {}  # The same.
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
        numbers = range(night.after + 1, night.end["through"] + 1)
        games = {n: count(load(self._folder.game(n), self._folder.disk)) or {} for n in numbers}
        last = {who: n for n in numbers for who, _ in _table(Counter(games[n]), ()).items()}
        for given in night.by_hand:
            last[given["player"]] = max(last.get(given["player"], 0), given["after"] + 0.5)
        totals = _added_up(games.values(), night.by_hand)
        table = _table(totals, night.barred)
        return _Counted({each: (*table[each], last[each]) for each in table}, totals, night.end)

    def champion(self, game, n):
        """As that record of that game was written."""
        ends = ((each.end["through"] + 1, each.end.get("during", 0)) for each in self._counted)
        crowned = (self._first[at] for at, end in enumerate(ends) if end < (game, n))
        return [None, *(table[0][0] for table in crowned if table)][-1]

    def compare(self, driver, nights):
        """As they are stored, as the API would give them now, and as chat would."""
        context = driver._core.context
        for at, ended in enumerate(public_events.night_ends(context.state.nights)):
            stored = [(each.player, each.points, each.wins) for each in ended[1].result.scores]
            counted, totals, _ = self._counted[at]
            ranks = [counted.get(player, (0, 0, 0)) for player, _, _ in stored]
            is_right = {*stored} == {(player, *each[:2]) for player, each in counted.items()}
            is_sorted = ranks == sorted(ranks, key=lambda each: (-each[0], -each[1], each[2]))
            promise(is_right and is_sorted, f"a night's result is not that of the logs: {stored}")
            awards = ended[1].result.awards
            honours.check_awards(awards, [player for player, _, _ in stored], totals)
            first = self._first.setdefault(at, stored), self._awards.setdefault(at, awards)
            promise(first == (stored, awards), "a night's result has changed")
            draft, audience = public_events.NightDraft(*ended), context.audience()
            event = public_events.published(draft, None, audience, channel="", folder="")
            self.check(at, [(each.id, each.points, each.wins) for each in event.standings])
        if champions := [table[0][0] for table in self._first.values() if table]:
            (reigning, *others) = ask(driver, table_lines.hall_of_fame)
            earlier = [each for line in others for each in line.values.get("places", ())]
            told = [line.values["quote"].player for line in (reigning, *earlier)]
            promise(told == champions[::-1][:5], "the champions are not those of the nights")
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
