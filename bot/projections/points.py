"""What one game is worth to those who played it, and to those who backed its winner."""

from collections import Counter

from bot.engine.match import Match
from bot.engine.people import PlayerId

FOR_THE_FIRST = (10, 7, 5, 4, 3, 2)
FOR_PLAYING = 1
FOR_A_LONG_SHOT = 3
FOR_A_SHORT_SHOT = 1
LONG_SHOT = 6  # Players still in when the pick was made, at least.


def was_played_out(match: Match) -> bool:
    return match.over and not match.board.stopped


def points(match: Match) -> Counter[PlayerId]:
    """Every player in order of finishing, then the other backers. The game was played out."""
    scored: Counter[PlayerId] = Counter()
    out = match.board.out
    for place, player in enumerate(match.finishing_order()):
        earned = FOR_THE_FIRST[place] if place < len(FOR_THE_FIRST) else FOR_PLAYING
        scored[player] = 0 if player in out and out[player].departed else earned
    scored.update(for_backing(match))
    return scored


def for_backing(match: Match) -> dict[PlayerId, int]:
    """Someone who signed up and lost the lottery was never a player, so their pick counts."""
    seated = set(match.board.seated)
    picks = {fan: match.backs[fan] for fan in match.called_it}
    return {
        fan: FOR_A_LONG_SHOT if pick.left >= LONG_SHOT else FOR_A_SHORT_SHOT
        for fan, pick in picks.items()
        if not (pick.was_in and fan in seated)
    }
