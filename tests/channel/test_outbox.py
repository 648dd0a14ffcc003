import pytest

from bot.chat.renderer import Renderer
from bot.chat.theme import load_theme
from bot.engine.lines import Line, Quote
from bot.engine.match import Match
from bot.games import GAMES
from bot.outbox.outbox import Outbox
from bot.outbox.packing import Part, Priority
from bot.outbox.send_queue import Message
from bot.platforms.irc.connection.budget import IrcBudget
from bot.platforms.protocol import Done, Person, Refused, Retry, Said
from bot.platforms.twitch.connection.budget import TwitchBudget
from tests.support.chat import IRC, START, TWITCH, Chat, PretendRoom


def test_results_that_wait_are_merged_and_only_the_last_prompt_is_sent():
    chat = Chat()
    chat.start("chambers=100")
    chat.room.answer = lambda *_: Retry("429")
    chat.move("!pass")
    chat.say(f"{chat.bystander}: !pull")
    chat.move("!pass")
    chat.room.answer = lambda *_: Done()
    (said,) = chat.wait(2).messages
    assert (said.keys[0], said.values("word.move", "move")) == ("word.move", [7, 8])
    assert (said.times("turn.prompt"), said.has("word.reply")) == (1, False)


def test_a_rejected_line_is_tried_again_in_plain_words_with_seat_numbers():
    chat = Chat()
    chat.room.answer = lambda _, text: Refused("blocked term") if "rude" in text else Done()
    said = chat.start('prize="rude prize"', "ann rude")
    seats = [Line("word.seat", number=number) for number in (1, 2)]
    started = Line("game.started", game=Line("russian.title"), players=seats)
    assert Renderer(chat.settings.theme.plain).render(started) in said
    assert chat.core.clock.running


def test_if_plain_words_fail_too_the_game_pauses_and_the_console_says_why(caplog):
    chat = Chat()
    chat.start("chambers=100")
    chat.room.answer = lambda *_: Refused("emote-only mode")
    chat.move("!pass")
    assert chat.match.paused
    assert "emote-only mode" in chat.core.trouble
    assert "emote-only mode" in caplog.text
    chat.room.answer = lambda *_: Done()
    assert chat.say("host: !rr resume").has("brief.move", move=7)
    assert chat.core.trouble is None


def test_the_same_line_twice_is_made_to_differ_on_twitch():
    assert len(set(Chat(TWITCH).say(*["host: !rr rules"] * 4).messages)) == 4


def test_long_lines_are_split_and_no_piece_can_be_taken_for_a_command():
    chat = Chat()
    chat.room.limit = 45
    chat.start('prize="/ban /ban /ban /ban .ban .ban .ban .ban .ban !addcom !addcom !addcom"')
    assert " ".join(chat.room.said).count("!addcom") == 6
    assert all(len(line) <= 45 and line[0] not in "/.!" for line in chat.room.said)


def test_a_join_does_not_list_all_who_came_before(monkeypatch):
    chat, listed, entrants = Chat(TWITCH), [], Match.entrants.fget
    chat.say("host: !rr open party", "ann: !join")
    monkeypatch.setattr(Match, "entrants", property(lambda m: listed.append(1) or entrants(m)))
    chat.say(*(f"raider{n}: !join" for n in range(20)))
    assert (chat.match.left, listed) == (21, [])


def test_a_raid_loses_no_join_costs_few_messages_and_does_not_delay_the_first_prompt():
    chat = Chat(TWITCH, budget=TwitchBudget())
    chat.say("host: !rr open signup=11")
    for second in range(10):
        raiders = (Person(f"r{n}", f"r{n}", f"r{n}") for n in range(second, 10_000, 10))
        chat.hear(*(Said(raider, "!join") for raider in raiders))
        chat.wait(1)
    assert chat.wait(1).has("option.pull")
    assert len(chat.match.entrants) == 10_000
    assert len(chat.room.said) <= 7


@pytest.mark.parametrize(
    ("game", "players", "traits", "budget"),
    [("russian", 1000, TWITCH, TwitchBudget), ("ban", 150, IRC, IrcBudget)],
)
def test_a_crowd_reaches_its_live_table_within_three_minutes(game, players, traits, budget):
    chat = Chat(traits, budget=budget())
    chat.start(f"{game} seats=1000 timeout=30", " ".join(f"p{n}" for n in range(players)))
    chat.wait(40)
    chat.say("host: !rewind")
    chat.restart()
    while not chat.wait(1).has("crowd.live_table"):
        assert chat.now < START + 180
    assert len(chat.match.alive) <= 12
    assert chat.room.timeouts == []


def test_rooms_take_turns_and_results_go_before_hints():
    outbox, renderer = Outbox(IrcBudget(0)), Renderer(load_theme(GAMES))
    rooms = {name: PretendRoom(name, IRC, float) for name in ("hint", "busy", "quiet")}
    for name, room in rooms.items():
        room.limit = 24
        queue = outbox.queue(room, lambda _: None)
        queue.set_open(True)
        lines = [Line("word.name", quote=Quote(f"{name}-room"))] * (2 if name == "busy" else 1)
        queue.post(Part(Priority.HINT if name == "hint" else Priority.RESULT), renderer, lines)
    sent = []
    while isinstance(message := outbox.take(0), Message):
        sent.append(message.text)
        outbox.settle(message, Done(), 0)
    assert sent == ["busy-room", "quiet-room", "busy-room", "hint-room"]
