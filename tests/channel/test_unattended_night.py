"""A whole night that nobody hosts, checked against a count of its logs."""

from collections import Counter
from random import Random

from bot.engine.events import Backed
from bot.storage.game.reading import load
from bot.storage.game.verify import verify
from tests.support.chat import TWITCH, Chat

REGULARS = [f"viewer{n}" for n in range(14)]


def counted_from(logs, disk):
    """Points and wins. Each pick here is made in sign-ups, by somebody who does not play."""
    points, wins = Counter(), Counter()
    for match in (load(log, disk) for log in logs):
        for place, player in enumerate(match.finishing_order()):
            points[player] += [10, 7, 5, 4, 3, 2, 1][min(place, 6)]
        wins[match.board.winner] += 1
        for record in match.records:
            if record.events == (Backed(record.by and record.by.id, match.board.winner),):
                points[record.by.id] += 3 if len(match.board.seated) >= 6 else 1
    return {player: (points[player], wins[player]) for player in points}


def test_twenty_games_with_a_crash_and_a_rewind_end_with_the_standings_of_the_logs():
    chat, random = Chat(TWITCH), Random(1)
    chat.say("host: !rr night start", "host: !rr auto russian ban uno hand=3 misses=1")
    for game in range(1, 21):
        while chat.core.context.number < game:
            chat.wait(5)
        fan, *players = random.sample(REGULARS, random.randint(4, 10))
        chat.say(*(f"{player}: !join" for player in players), f"{fan}: !back {players[0]}")
        chat.wait(95)
        if game == 7:
            assert chat.match.phase == "playing"
            chat.restart(after=30, killed=True)
        while not chat.match.over:
            chat.wait(10)
        if game == 13:
            chat.say(f"@Mo: !rewind {chat.match.board.moves()[1]}")
            assert not chat.match.over
            while not chat.match.over:
                chat.wait(10)
    finale = chat.say("host: !rr auto off", "host: !rr night end") + chat.wait(5)

    logs = [chat.folder.game(number) for number in chat.folder.numbers()]
    rows = chat.core.context.state.night.result.scores
    counted = counted_from(logs, chat.disk)
    assert len(logs) == 20
    assert {row.player: (row.points, row.wins) for row in rows} == counted
    assert max(counted, key=counted.get) == rows[0].player
    assert finale.has("night.champion", quote=rows[0].name)
    assert [verify(log, chat.disk).fault for log in logs] == [None] * 20
    assert chat.say("host: !rewind").has("refusal.final")
