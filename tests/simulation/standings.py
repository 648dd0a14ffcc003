"""Points and wins, counted from the logs by the rules in docs/nights.md."""

from collections import Counter
from math import inf

from bot.channel.tasks import index_query
from bot.engine.events import Backed, Restored
from bot.projections.stats.standings import Standings
from tests.simulation.auditor import promise

FOR_A_PLACE = (10, 7, 5, 4, 3, 2)


def scores(match):
    """Counts of (player, "points") and (player, "wins")."""
    board, scored = match.board, Counter()
    stayed = [each for each in board.seated if not (each in board.out and board.out[each].departed)]
    if not match.over or board.stopped or len(stayed) < 2:
        return scored
    for place, player in enumerate(match.finishing_order()):
        if not (player in board.out and board.out[player].departed):
            scored[player, "points"] += FOR_A_PLACE[place] if place < 6 else 1
    if board.winner:
        scored[board.winner, "wins"] += 1
    picks, before_rewind, then = {}, {}, match.refolded(0)
    for record in match.records:
        before_rewind[record.n] = picks
        for undo in record.of(Restored):
            picks = before_rewind[undo.rewind]
        for pick in record.of(Backed):
            left = then.left if then.state else len(board.seated)
            is_out = pick.fan not in board.seated or board.out_at.get(pick.fan, inf) < record.n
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
        asked = index_query(context, context.now.wall, lambda each, of=table: of(each).rows(()))
        shown = Counter()
        for row in driver._index.read(asked.scope, asked.query):
            shown.update({(row.player, "points"): row.points, (row.player, "wins"): row.wins})
        counted = sum((by_game[game] for game in games), Counter())
        promise(+shown == counted, f"the standings of {name} are not those of the logs")
