"""Titles, personal bests, `!rr me` and `!rr stats`, as chat sees them."""

import asyncio
from math import inf

import pytest

from bot.channel.replies.reply_limit import FOR_ALL_VIEWERS
from bot.channel.turns.sign_off import LONGEST_WAIT
from bot.chat.theme import load_theme
from bot.games import GAMES
from bot.platforms.protocol import Moderated
from tests.storage.folders import walkover, win
from tests.support.chat import Chat

SO_CLOSE = "titles.so_close.name"


def play(chat, rules="ban", players="ann bob cy dee", *then):
    chat.start(rules, players)
    chat.say(*then)
    return chat.finish()


def told(said):
    return dict(said.values("titles.new", "title", "players"))


def held(chat, name):
    chat.wait(60)
    said = chat.say(f"{name}: !rr me")
    return said.values("me.titles", "titles")[0] if said.has("me.titles") else []


def second(chat):
    return chat.match.finishing_order()[1]


def test_a_new_title_is_told_once_and_in_the_games_last_message():
    chat, seconds = Chat(), []
    while len(seconds) == len(set(seconds)):
        said = play(chat, "russian chambers=100")
        is_new = second(chat) not in seconds
        assert told(said).get(SO_CLOSE) == ([second(chat)] if is_new else None)
        assert told(said.messages[-1]) == told(said)
        assert said.messages[-1].keys[-1] == "fair.afterwards"
        seconds.append(second(chat))


def test_a_party_of_new_titles_is_told_in_two_lines_with_few_names():
    chat, names = Chat(), [f"viewer{n}" for n in range(60)]
    chat.start("party", " ".join(names))
    while chat.match.volley:
        chat.say(*(f"{name}: !double" for name in names), "host: !rr next")
    last = chat.finish().messages[-1]
    assert last.keys == ["titles.new", "titles.new", "titles.how_to_ask", "fair.afterwards"]
    assert sum(bool(held(chat, name)) for name in names) > 10


def test_a_quiet_channel_is_not_told_but_can_ask():
    chat = Chat(quiet=True)
    assert told(play(chat)) == {}
    assert SO_CLOSE in held(chat, second(chat))


def test_a_rewind_takes_a_title_back():
    chat = Chat()
    play(chat)
    holder = second(chat)
    while second(chat) == holder:
        assert SO_CLOSE in held(chat, holder)
        chat.say(f"host: !rewind {chat.match.board.moves()[0]}")
        assert held(chat, holder) == []
        said = chat.finish()
    assert SO_CLOSE not in held(chat, holder)
    assert told(said)[SO_CLOSE] == [second(chat)]


def test_a_banned_name_is_in_no_news():
    chat = Chat()
    chat.start("ban")
    chat.driver.files._index_turn = index = asyncio.Semaphore(0)
    chat.finish()
    chat.hear(Moderated(second(chat), inf))
    index.release()
    assert told(chat.wait(0))[SO_CLOSE] == [chat.words("page.hidden_name")]
    assert SO_CLOSE not in told(chat.restart())


def test_the_secret_does_not_wait_long_for_a_slow_index():
    chat = Chat()
    chat.start("ban")
    chat.driver.files._index_turn = index = asyncio.Semaphore(0)
    assert not chat.finish().has("dice.revealed")
    assert chat.wait(LONGEST_WAIT).keys == ["fair.afterwards"]
    index.release()
    assert SO_CLOSE in told(chat.wait(0))


def test_the_secret_comes_before_the_next_game_however_slow_the_index():
    chat = Chat()
    chat.start("ban")
    chat.driver.files._index_turn = asyncio.Semaphore(0)
    chat.finish()
    assert chat.say("host: !rr open").keys[:2] == ["fair.afterwards", "signups.open"]


def test_a_personal_best_is_told_once_there_are_games_to_beat():
    chat = Chat()
    for _ in range(3):
        assert not win(chat, "ann", "bob", "russian chambers=2").has("titles.best")
    chat.start("ban", "ann cy dee eve")
    said = chat.say("cy: !leave", "dee: !leave") + chat.finish()
    while chat.match.board.winner != "ann" or len(told(said)) > 1:
        said = chat.say(f"host: !rewind {chat.match.board.moves()[2]}") + chat.finish()
    assert said.values("titles.best", "quote") == ["ann"]
    assert said.values("me.best.outlasted", "count") == [3]


@pytest.mark.parametrize("missed", [False, True])
def test_five_nights_in_a_row_count_a_backer_and_skip_an_empty_night(missed):
    chat = Chat()
    for night in range(5 + missed):
        chat.say("host: !rr night start", "host: !rr night end", "host: !rr night start")
        play(chat, "ban", "ann bob", *([] if missed and night == 2 else ["fan: !back ann"]))
        chat.say("host: !rr night end")
        play(chat, "ban", "cy dee", "stray: !back cy")
    assert "titles.regular.name" in held(chat, "fan")
    assert ("titles.ever_present.name" in held(chat, "fan")) is not missed
    assert "titles.regular.name" not in held(chat, "stray")


def test_me_is_one_message_with_a_record_places_and_the_next_title():
    chat = Chat()
    assert chat.say("bob: !rr me").keys == ["stats.none_of_yours"]
    win(chat, "cy", "bob")
    chat.say("host: !rr night start")
    win(chat, "ann", "bob")
    walkover(chat)
    (said,) = chat.say("bob: !rr ME please").messages
    assert said.values("me.record", "record") == [["stats.count.nights", "stats.count.games"]]
    assert said.values("stats.count.games", "count") == [2]
    assert (said.values("me.tonight", "rank"), said.values("me.month", "rank")) == ([2], [1])
    assert said.has("me.next", title="titles.familiar.name", count=2)
    chat.say("host: !rr block bob")
    chat.wait(60)
    assert not chat.say("bob: !rr me").has("me.record")


def test_me_counts_the_nights_that_they_were_champion_of():
    chat = Chat()
    for winner in "ann", "cy", "ann":
        chat.say("host: !rr night start")
        win(chat, winner, "bob")
        chat.say("host: !rr night end")
    said = [chat.say(f"{name}: !rr me") for name in ("ann", "cy", "bob")]
    assert [each.values("stats.count.crowns", "count") for each in said] == [[2], [1], []]


@pytest.mark.parametrize("rules", ["russian chambers=100", "party"])
def test_a_chat_that_all_asks_for_its_records_does_not_bury_the_game(rules):
    chat, names = Chat(), [f"viewer{n}" for n in range(12)]
    chat.start(rules, " ".join(names))
    said = chat.wait(0)
    for _ in range(3):
        said += chat.say(*(f"{name}: !rr me" for name in names), "host: !rr next")
    assert said.times("stats.none_of_yours") == FOR_ALL_VIEWERS


def test_stats_leave_out_zeros_and_luck():
    chat = Chat()
    win(chat, "ann", "bob", "ban")
    said = chat.say("bob: !rr stats")
    assert said.values("stats.count.games", "count") == [1]
    assert not any(map(said.has, ("stats.count.wins", "stats.count.steals", "stats.lucky")))
    assert "0" not in said


def test_a_released_themes_record_still_has_its_figures():
    line = "{quote} {games} {wins} {steals} {streak} {best} {guesses} / {survived} {luck}"
    theme = load_theme(GAMES, wording={"stats.player": line})
    chat = Chat(theme=theme)
    win(chat, "ann", "bob", "ban")
    assert theme.ignored == {}
    counts, rest = chat.say("ann: !rr stats").split(" / ")
    assert counts == "ann 1 1 0 1 1 0"
    assert rest.split()[1].startswith("+")
