"""Points and wins, counted from the logs by the rules in docs/nights.md."""

from collections import Counter

from bot.engine.events import Backed
from tests.simulation.auditor import promise

FOR_A_PLACE = (10, 7, 5, 4, 3, 2)


def scores(match):
    """Counts of (player, "points") and (player, "wins")."""
    board, scored = match.board, Counter()
    if not match.over or board.stopped:
        return scored
    for place, player in enumerate(match.finishing_order()):
        if not (player in board.out and board.out[player].departed):
            scored[player, "points"] += FOR_A_PLACE[place] if place < 6 else 1
    if board.winner:
        scored[board.winner, "wins"] += 1
    picks, then = {}, match.refolded(0)
    for record in match.records:
        for pick in record.of(Backed):
            is_players_own = then.is_in(pick.fan) and pick.fan in board.seated
            picks[pick.fan] = pick.player, 0 if is_players_own else 3 if then.left >= 6 else 1
        then.replay([record])
    for fan, (player, points) in picks.items():
        scored[fan, "points"] += points * (player == board.winner)
    return scored


def compare(standings, night, by_game):
    tables = {"all time": (standings.all_time(), by_game)}
    if night:
        last = night.end.through if night.end else max(by_game)
        tables["the night"] = standings.tonight(), range(night.start.after + 1, last + 1)
    for name, (table, games) in tables.items():
        shown = Counter()
        for player, tally in table.tallies.items():
            shown.update({(player, "points"): tally.points, (player, "wins"): tally.wins})
        counted = sum((by_game[game] for game in games), Counter())
        promise(+shown == counted, f"the standings of {name} are not those of the logs")
