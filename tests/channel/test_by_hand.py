"""`!rr points`, `!rr unrank` and `!rr rank`, and a person's place in a table."""

from math import inf

import pytest

from bot.chat.parser import ParsedCommand
from bot.platforms.console import read_line
from bot.platforms.protocol import Moderated, Said
from bot.projections import history
from bot.projections.audience import Audience
from bot.projections.pages.frames import FrameBuilder
from bot.projections.retelling import Retelling
from bot.storage.channel.channel_log import read_records
from tests.storage.folders import DAY, win
from tests.support.chat import TWITCH, Chat


@pytest.fixture
def chat():
    chat = Chat()
    chat.say("host: !rr night start")
    win(chat, "ann", "bob")
    return chat


def tables(chat):
    def read(standings):
        shown = standings.tonight(), standings.month(), standings.all_time()
        return [[(row.name, row.points) for row in each.rows(standings.hidden)] for each in shown]

    return chat.ask_index(read)


def deeds(chat):
    context = chat.core.context
    listed, _ = history.page(read_records(chat.folder), None, context.hidden())
    return [context.renderer().render_all(each.lines) for each in listed]


async def cannot_tell(_name):
    return None


def test_points_count_for_the_night_the_month_and_all_time_and_have_an_author_and_a_reason(chat):
    said = chat.say("@mona: !rr points @bob +5 best costume")
    assert said.keys == ["by_hand.gave", "by_hand.reason", "points.place_tonight"]
    assert said.has("points.place_tonight", quote="bob", rank=1, count=2)
    assert tables(chat) == [[("bob", 12), ("ann", 10)]] * 3
    chat.restart(killed=True)
    assert tables(chat) == [[("bob", 12), ("ann", 10)]] * 3
    assert [word in deeds(chat)[0] for word in ("mona", "bob", "5", "best costume")] == [True] * 4
    assert chat.say("host: !rr night end").has("night.champion", quote="bob")


def test_they_count_for_no_other_night_or_month_and_for_no_one_game(chat):
    chat.say("host: !rr night end", "host: !rr points bob +5", "host: !rr night start")
    chat.say("host: !rr points cy +1", "host: !rr night end", "host: !rr night start")
    ever = [("bob", 12), ("ann", 10), ("cy", 1)]
    assert tables(chat) == [[], ever, ever]
    assert chat.say("bob: !rr top month russian me").has("points.place_month", rank=2, count=2)
    chat.restart(after=40 * DAY)
    assert tables(chat)[1:] == [[], ever]


def test_a_tie_goes_to_whoever_was_there_first_and_no_points_is_no_place(chat):
    chat.say("host: !rr points zed +10", "host: !rr points cy +10", "host: !rr points bob -9")
    assert tables(chat) == [[("ann", 10), ("zed", 10), ("cy", 10)]] * 3


def test_a_rewind_takes_back_the_games_points_and_leaves_those_by_hand(chat):
    chat.say("host: !rr points bob +5", "host: !rewind")
    assert tables(chat) == [[("bob", 5)]] * 3


def test_points_and_a_nights_end_are_taken_in_the_order_that_they_came(chat):
    lines = "!rr points bob +4", "!rr night end", "!rr points ann +9"
    said = chat.hear(*(Said(read_line("host:").person, line) for line in lines))
    assert said.has("night.champion", quote="bob")


@pytest.mark.parametrize(
    ("typed", "points"),
    [("+ 5", 12), ("\N{MINUS SIGN}2", 5), ("+3 pts", 10), ("+1000, wow", 1007)],
)
def test_an_amount_may_be_typed_loosely(chat, typed, points):
    chat.say(f"host: !rr points bob, {typed}")
    assert dict(tables(chat)[0])["bob"] == points


def test_but_never_guessed_at(chat):
    for typed in ("", "bob", "bob 5", "bob +0", "bob +1001", "bob +1.5", "bob +5k", "bob ann +5"):
        assert chat.wait(60) + chat.say(f"host: !rr points {typed}") != ""
    assert chat.say("ann: !rr points ann +5", "ann: !rr unrank bob") == ""
    assert tables(chat)[0] == [("ann", 10), ("bob", 7)]


@pytest.mark.parametrize("typed", ["+1 0", "+5 and ann", "+5 @ann", "+5, zed +3", "+5 and zed -3"])
def test_a_second_amount_or_player_is_no_reason(chat, typed):
    assert chat.say(f"host: !rr points bob {typed}").has("refusal.points_what")
    assert chat.say("host: !rr points bob +5 ann hit him with a +4").has("by_hand.gave")


def test_points_need_somebody_to_go_to(chat):
    assert chat.say("host: !rr points bbo +5").has("by_hand.stranger")
    chat.room.find = cannot_tell
    assert chat.say("host: !rr points obb +5").has("refusal.nobody_for_points")
    assert chat.say("host: !rr points bob +5").has("by_hand.gave", quote="bob")


def test_from_a_page_chat_is_told_once(chat):
    assert chat.request(ParsedCommand("points", "bob -2")) == ""
    assert chat.wait(0).keys == ["by_hand.took", "points.place_tonight"]


def test_another_bots_points_command_is_no_slip():
    chat = Chat(TWITCH)
    chat.start()
    chat.wait(5)
    assert chat.say("host: !points", "host: !rank") == ""


def test_somebody_unranked_wins_but_is_in_no_table_and_is_not_champion(chat):
    assert chat.say("@ann: !rr unrank me").has("by_hand.unranked", quote="ann")
    assert chat.say("host: !rr unrank ANN").has("refusal.already_unranked")
    chat.restart()
    said = win(chat, "ann", "bob")
    assert said.has("game.won", player="ann")
    assert said.has("night.leads", quote="bob")
    assert tables(chat) == [[("bob", 14)]] * 3
    assert chat.say("zed: !rr top").has("stats.empty")
    assert chat.say("ann: !rr top month me").has("points.unranked")
    assert chat.say("host: !rr night end").has("night.champion", quote="bob")
    assert chat.say("host: !rr rank ann").has("by_hand.ranked", quote="ann")
    assert tables(chat) == [[("bob", 14)], *[[("ann", 20), ("bob", 14)]] * 2]
    assert chat.say("host: !rr rank ann").has("refusal.not_unranked")


def test_a_name_can_be_unranked_before_it_is_known_whose_it_is(chat):
    chat.room.find = cannot_tell
    chat.say("host: !rr unrank cy")
    win(chat, "cy", "bob")
    assert tables(chat)[0] == [("bob", 14), ("ann", 10)]


def test_the_pages_tables_follow_at_once(chat):
    chat.say("host: !rr night end", "host: !rr unrank ann", "host: !rr points bob +1")
    chat.wait(2)
    assert [(it.name, it.points) for it in chat.driver.view.leaders.month.scores] == [("bob", 8)]


@pytest.mark.parametrize("hide", [Moderated("bob", inf), read_line("host: !rr block bob")])
def test_a_hidden_name_is_in_neither_chat_nor_the_history(chat, hide):
    chat.say("host: !rr points bob -1 bob cheats", "host: !rr unrank bob", "host: !rr rank bob")
    chat.start("", "cy dee")
    chat.hear(hide)
    said = chat.say(
        "host: !rr points bob +1 sorry bob", "host: !rr unrank bob", "host: !rr rank bob"
    )
    assert said.keys == ["by_hand.gave", "by_hand.unranked", "by_hand.ranked"]
    assert "bob" not in said + "".join(deeds(chat))
    assert chat.say("zed: !rr top month bob") == chat.say("cy: !rr top month nobody")


def test_a_reason_repeats_no_blocked_name_though_it_is_in_no_game(chat):
    chat.say("host: !rr points ann +1 stood up to Troll", "host: !rr block troll")
    said = chat.say("host: !rr points bob +1 put up with troll")
    assert said.has("by_hand.reason")
    assert "troll" not in "".join((said, *deeds(chat))).lower()
    chat.say("host: !rr unblock troll")
    assert "stood up to Troll" in "".join(deeds(chat))


def test_nor_does_a_prize_on_the_pages_or_in_a_replay(tmp_path):
    chat = Chat(data=tmp_path)
    chat.start('russian prize="tea with Troll"', "cy dee")
    chat.say("host: !rr block troll")
    beside = Audience.beside(chat.folder.game(1), chat.settings.theme)
    for audience in chat.driver.view.audience, beside:
        frame = FrameBuilder(Retelling(chat.match, audience)).frame()
        assert frame.rules["prize"] == f"tea with {chat.words('page.hidden_name')}"


@pytest.mark.parametrize(
    ("typed", "key", "name"),
    [
        ("month me", "place_month", "bob"),
        ("me this month please", "place_month", "bob"),
        ("tonight russian @Ann", "place_tonight", "ann"),
        ("ann", "place_all", "ann"),
        ("month CoolCat", "place_month", "coolcat"),
        ("@month month", "place_month", "month"),
    ],
)
def test_a_name_after_top_gives_their_place_and_not_the_top_five(chat, typed, key, name):
    win(chat, "coolcat", "month")
    said = chat.say(f"bob: !rr top {typed}")
    assert said.has(f"points.{key}", quote=name)


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("me", ["points.yours_all"]),
        ("week", ["points.none_all", "points.how_to_ask"]),
        ("month PogChamp", ["points.month"]),
        ("5 of the month", ["points.month"]),
    ],
)
def test_a_word_that_is_nobodys_name(chat, typed, keys):
    assert chat.say(f"bob: !rr top {typed}").keys == keys
