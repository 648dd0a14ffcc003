"""`sixshot games`, which remembers what it has read."""

from bot.cli.commands.games import games
from bot.cli.terminal import progress
from bot.projections import game_list
from bot.storage.folders import GAMES_CACHE
from bot.storage.forget import forget
from tests.storage.folders import DAY, everything_in, spoil, walkover


def test_only_a_log_that_has_changed_is_read_again(chat, tool, tmp_path, monkeypatch):
    for winner in ("ann", "cy", "dee"):
        walkover(chat, winner)
    tool(games, data=tmp_path)
    spoil(chat.folder.game(2), line=3)
    chat.say("host: !rewind")
    read, load = [], game_list.load
    monkeypatch.setattr(game_list, "load", lambda path: read.append(path.stem) or load(path))
    _, first, second, third = tool(games, data=tmp_path).splitlines()
    assert read == ["test-room-2", "test-room-3"]
    assert ("won by ann" in first, "damaged" in second, "in play" in third) == (True,) * 3


def test_a_cache_that_makes_no_sense_is_made_again(chat, tool, tmp_path):
    walkover(chat)
    listed = tool(games, data=tmp_path)
    (chat.folder.path / GAMES_CACHE).write_bytes(b'{"1": [[1]]')
    assert tool(games, data=tmp_path) == listed


def test_no_name_outlives_its_game_or_forget_in_the_cache(chat, tool, tmp_path):
    walkover(chat, "zelda")
    chat.sleep(40 * DAY)
    walkover(chat, "sheik")
    tool(games, data=tmp_path)
    chat.virtual.loop.run_until_complete(chat.virtual.runtime.prune(30))
    assert "zelda" not in everything_in(tmp_path)
    tool(games, data=tmp_path)
    chat.close()
    forget(tmp_path, "sheik")
    assert "sheik" not in everything_in(tmp_path)


def test_a_long_job_tells_of_itself_apart_from_its_output(capsys, monkeypatch):
    monkeypatch.setattr(progress, "SHOWN_AFTER", -1)
    assert [*progress.with_progress(range(3), "Reading")] == [0, 1, 2]
    assert capsys.readouterr() == ("", "Reading: 3 of 3 to go...\n")
