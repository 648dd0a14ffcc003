import errno
import gc
import sys

import pytest

from bot.games.russian import rules
from bot.platforms.protocol import Done, Person, Said
from bot.runtime.driver import MOST_QUEUED
from bot.storage.game.reading import load
from bot.storage.game.secret import secret_path
from bot.storage.game.verify import verify
from tests.support.chat import Chat


def test_a_full_disk_pauses_the_game_with_a_clear_word_and_loses_nothing():
    chat = Chat()
    chat.start()
    state = chat.match.state
    chat.disk.full = True
    said = chat.move("!pass")
    assert said.has("pause.disk", why="reason.disk_full")
    assert not said.has("russian.passed")
    assert chat.wait(1000) == ""
    assert chat.say("host: !rr resume").has("reason.disk_full")
    chat.disk.full = False
    assert chat.say("host: !rr resume").has("turn.prompt", player=chat.turn)
    assert chat.match.state == state
    chat.finish()
    assert load(chat.folder.game(1), chat.disk).records == chat.match.records


def test_a_game_that_cannot_be_saved_is_not_opened():
    chat = Chat()
    chat.start()
    chat.finish()
    chat.disk.full = True
    assert chat.say("host: !rr again").has("pause.cannot_save")
    assert (chat.match.over, chat.folder.numbers()) == (True, [1])


def test_a_game_that_another_bot_opened_meanwhile_is_left_alone(tmp_path):
    first, second = Chat(data=tmp_path), Chat(data=tmp_path, seed=2)
    first.start()
    first.close()
    before = {path: path.read_bytes() for path in first.folder.path.glob("*-1.*")}
    assert second.say("host: !rr open").has("pause.disk")
    assert {path: path.read_bytes() for path in before} == before


def test_an_opening_that_could_be_neither_synced_nor_taken_back_can_be_resumed():
    def fail(call):
        if call in ("sync", "truncate") and b"Opened" in log():
            failed.append(call)
            if len(failed) <= 2:
                raise OSError(errno.EIO, "Input/output error")

    def log():
        return chat.disk.read(chat.folder.game(1))

    chat, failed = Chat(), []
    chat.disk.fault = fail
    assert chat.say("host: !rr open").has("pause.disk")
    assert chat.say("host: !rr resume").has("status.lobby")


def test_a_disk_that_fails_at_start_up_does_not_cost_the_game():
    def fail(call):
        if call == "sync":
            raise OSError(errno.EIO, "Input/output error")

    chat = Chat()
    chat.start()
    chat.disk.fault = fail
    assert not chat.restart().has("status.playing")  # The disk has not confirmed it.
    chat.disk.fault = lambda _: None
    assert chat.say("host: !rr resume").has("status.playing")
    assert chat.move("!pass").has("russian.passed")


def test_a_half_written_line_that_a_full_disk_kept_is_set_aside_when_the_next_game_opens():
    chat = Chat()
    chat.start()
    chat.finish()
    log = chat.folder.game(1)
    chat.disk.folders[log.parent][log.name].data += b'{"n":99,"at":"and then the power fail'
    chat.disk.full = True
    chat.restart(killed=True)
    assert "never finished" in str(verify(log, chat.disk).fault)
    chat.disk.full = False
    chat.say("host: !rr open")
    assert verify(log, chat.disk).fault is None


def test_commands_that_wait_together_share_one_sync():
    chat, calls = Chat(), []
    chat.say("host: !rr open")
    chat.disk.fault = calls.append
    chat.hear(*(Said(Person(f"p{n}", f"p{n}", f"p{n}"), "!join") for n in range(100)))
    assert calls == ["write", "sync"]


def test_a_crash_in_the_rules_pauses_the_game_where_it_was(monkeypatch, caplog):
    chat = Chat()
    chat.start()
    state = chat.match.state
    with monkeypatch.context() as patch:
        patch.setattr(rules, "choose", lambda *_: 1 / 0)
        assert chat.move("!pass").has("pause.fault")
    assert "ZeroDivisionError" in caplog.text
    assert chat.match.state == state
    chat.say("host: !rr resume")
    chat.finish()
    assert load(chat.folder.game(1), chat.disk).board.winner


def test_a_bug_in_a_platforms_call_ends_the_run_and_does_not_hang_the_clock():
    chat = Chat()
    chat.start()
    chat.room.answer = lambda call, _: 1 / 0 if call == "probe" else Done()
    with pytest.raises(ZeroDivisionError):
        chat.wait(100)


def test_a_damaged_log_is_left_alone_and_the_channel_plays_on(caplog):
    chat = Chat()
    chat.start()
    file = chat.disk.folders[chat.folder.path][chat.folder.game(1).name]
    file.data[:] = damaged = file.data.replace(b"bob", b"rob")
    chat.restart()
    assert "line 3 is damaged" in caplog.text
    assert chat.say("host: !rr").has("status.unreadable")
    chat.start()
    assert (chat.folder.numbers(), file.data) == ([1, 2], damaged)


def test_the_secret_is_on_disk_only_until_it_is_revealed():
    chat = Chat()
    chat.start()
    path = secret_path(chat.folder.game(1))
    secret = chat.disk.durable(path)
    assert len(secret) == 64
    assert secret not in chat.disk.read(chat.folder.game(1))
    assert chat.finish().has("dice.revealed", secret=secret.decode())
    with pytest.raises(FileNotFoundError):
        chat.disk.read(path)


def test_if_the_secret_is_lost_play_goes_on_under_a_new_seal():
    chat = Chat()
    chat.start()
    chat.disk.remove(secret_path(chat.folder.game(1)))
    chat.restart()
    assert chat.move("!pass").has("dice.fresh")


def test_a_full_queue_turns_viewers_away_but_not_mods():
    chat = Chat()
    flood = [Said(Person("zed", "zed", "zed"), "hi")] * MOST_QUEUED
    late = Said(Person("ann", "ann", "ann"), "!join")
    chat.hear(*flood, Said(Person("mo", "mo", "mo", mod=True), "!rr open"), late)
    assert chat.match.entrants == []


def test_memory_stays_flat_however_many_people_talk():
    chat = Chat()
    chat.start("turn=3600")
    asks = ("!pull", "!join", "!rr", "!rr stats", "!roll d6", "hello", "!back nobody")

    def blocks_after(start):
        people = (Person(f"p{n}", f"p{n}", f"p{n}") for n in range(start, start + 10_000))
        chat.hear(*(Said(who, asks[n % len(asks)], who.id) for n, who in enumerate(people)))
        chat.wait(20)
        gc.collect()
        return sys.getallocatedblocks()

    settled = blocks_after(0)
    assert blocks_after(10_000) - settled < 1000
