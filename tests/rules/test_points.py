"""What a game is worth, by the rules in docs/nights.md."""

from bot.projections.points import points
from tests.support.chat import Chat

EIGHT = "ann bob cy dee eve fay gus hal"


def winner_of(rules, players):
    """The same seed gives the same game, whoever backs whom."""
    chat = Chat()
    chat.start(rules, players)
    chat.finish()
    return chat.match.board.winner


def test_the_first_six_get_10_7_5_4_3_and_2_and_every_other_player_1():
    chat = Chat()
    chat.start("ban", EIGHT)
    out = [chat.play_until_out() for _ in range(7)]
    places = [chat.match.board.winner, *reversed(out)]
    assert points(chat.match) == dict(zip(places, (10, 7, 5, 4, 3, 2, 1, 1), strict=True))


def test_one_who_left_or_was_removed_gets_none_and_nobody_takes_their_place():
    chat = Chat()
    chat.start("ban")
    lost = chat.play_until_out()
    leaver, kicked, winner = chat.match.alive
    chat.say(f"{leaver}: !leave", f"host: !rr kick {kicked}")
    assert points(chat.match) == {winner: 10, kicked: 0, leaver: 0, lost: 4}


def test_backing_the_winner_gives_3_while_six_are_in_and_else_1():
    winner, chat = winner_of("ban", EIGHT), Chat()
    chat.start("ban", EIGHT)
    chat.say(f"wrong: !back {next(each for each in chat.match.alive if each != winner)}")
    while (left := chat.match.left) > 2:
        chat.say(f"with{left}: !back {winner}")
        chat.play_until_out()
    chat.finish()
    fans = {fan: n for fan, n in points(chat.match).items() if fan not in EIGHT.split()}
    assert fans == {"with8": 3, "with7": 3, "with6": 3, "with5": 1, "with4": 1, "with3": 1}


def test_a_player_scores_for_a_pick_only_if_they_were_out_when_they_made_it():
    winner, chat = winner_of("ban", EIGHT), Chat()
    chat.start("ban", EIGHT)
    chat.say(f"{winner}: !back {winner}")
    first_out = chat.play_until_out()
    chat.say(f"{first_out}: !back {winner}")
    chat.finish()
    assert chat.match.called_it == [winner, first_out]
    assert (points(chat.match)[winner], points(chat.match)[first_out]) == (10, 1 + 3)


def test_a_pick_made_in_sign_ups_counts_for_one_who_then_lost_the_lottery():
    winner, chat = winner_of("ban seats=2", EIGHT), Chat()
    chat.say("host: !rr open ban seats=2", *(f"{name}: !join" for name in EIGHT.split()))
    chat.say(*(f"{name}: !back {winner}" for name in EIGHT.split()), "host: !rr start")
    chat.finish()
    assert sorted(points(chat.match).values()) == [3, 3, 3, 3, 3, 3, 7, 10]
