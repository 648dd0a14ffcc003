import pytest

from bot.archive.forget import forget
from bot.archive.retention import prune
from bot.archive.shelf import Shelf, channel_key, load
from bot.archive.story import scenes, table_at
from bot.archive.verify import verify
from bot.chat.theme import load_theme
from bot.table.room import Person, Said
from eventstore import Locked
from tests.support.table import cards_in

ZELDA = Person("8675309", "zelda", "ゼルダ", mod=True)


def everything_in(folder):
    return "".join(p.read_text(encoding="utf-8") for p in folder.rglob("*") if p.is_file())


@pytest.mark.parametrize("rules", ["russian thieves", "ban doomed=Zelda", "uno"])
def test_a_forgotten_person_is_nowhere_and_the_logs_still_check(chat, tmp_path, rules):
    for _ in range(2):
        chat.hear(Said(ZELDA, f'!rr open {rules} prize="tea with Zelda"'), Said(ZELDA, "!join"))
        chat.say(*(f"{name}{n}: !join" for name in ("a", "zz") for n in range(3)), "fan: !back zel")
        chat.say("host: !rr start", "host: !rr next", "host: !rewind 11 @zelda lagged")
        chat.finish()
    chat.table.close()
    (chat.shelf.folder / "test-room-1.jsonl.backup-1").write_bytes(chat.shelf.path(1).read_bytes())
    before = load(chat.shelf.path(1))
    assert len(forget(tmp_path, "@Zelda").logs) == 2
    assert not any(
        name in everything_in(tmp_path).lower() for name in ("zelda", "ゼルダ", ZELDA.id)
    )
    verdict = verify(chat.shelf.path(1))
    assert (verdict.edited, verdict.checked) == (True, len(before.records))


def test_forgetting_leaves_other_logs_untouched_and_other_words_alone(chat, tmp_path):
    chat.start("uno", "ann bob")
    chat.finish()
    chat.start("uno", "ann red wild left")
    chat.say("left: !leave")
    chat.finish()
    chat.table.close()
    first = chat.shelf.path(1).read_bytes()
    for name in ("red", "wild", "left"):
        forget(tmp_path, name)
    assert chat.shelf.path(1).read_bytes() == first
    assert verify(chat.shelf.path(2)).over


@pytest.mark.parametrize("doomed", ["bob", "bob-2"])
def test_forgetting_changes_nobodys_doom_and_leaves_no_ghost_in_the_stats(chat, tmp_path, doomed):
    chat.start(f"ban doomed={doomed}", "bob bob-2")
    chat.say("host: !rr kick bob")
    chat.table.close()
    forget(tmp_path, "bob")
    assert verify(chat.shelf.path(1)).over
    chat.restart()
    assert list(chat.table.desk.scorer.tallies()) == ["bob-2"]


def test_forgetting_is_refused_while_a_bot_holds_a_log(chat, tmp_path):
    chat.start()
    with pytest.raises(Locked):
        forget(tmp_path, "ann")


def test_a_damaged_log_that_names_them_is_reported(chat, tmp_path):
    chat.start()
    chat.table.close()
    chat.shelf.path(1).write_bytes(chat.shelf.path(1).read_bytes().replace(b"bob", b"rob"))
    assert [error.path for error in forget(tmp_path, "ann").unreadable] == [chat.shelf.path(1)]


def test_old_games_are_deleted_but_not_one_that_is_held_open(chat, tmp_path):
    now = chat.clock.time
    for days_ago in (40, 31, 29, 0):
        chat.clock.time = now - days_ago * 86_400
        chat.start()
        chat.finish()
    assert prune(tmp_path, before=now - 30 * 86_400) == 2
    assert chat.shelf.numbers() == [3, 4]
    assert prune(tmp_path, before=now + 1) == 1
    assert chat.shelf.numbers() == [4]


def test_a_replay_hides_private_hands_until_the_end_and_again_once_reopened(chat):
    def cards_told():
        match, theme = chat.match, load_theme()
        texts = [scene.text for scene in scenes(match, theme)] + table_at(match, theme, 7)
        return cards_in(" ".join(texts))

    chat.start("uno")
    top = chat.match.state.top
    chat.move("!draw")
    assert cards_told() == {top}
    chat.say("host: !rr stop")
    assert len(cards_told()) > 10
    chat.say("host: !rewind")
    assert cards_told() == {top}


@pytest.mark.parametrize(
    "room", ["#../../etc", "#con", "#a/b", "#a\\b", "##x", "#" + "é" * 60, "&x"]
)
def test_any_channels_folder_is_safe_and_its_own(tmp_path, room):
    key = channel_key("irc", room)
    assert Shelf(tmp_path, key).folder.resolve().parent == tmp_path / "logs"
    assert key.replace("-", "").replace("_", "").isalnum()
    assert key != channel_key("irc", room + "?") != channel_key("irc", room + "*")
