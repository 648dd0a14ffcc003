"""What `sixshot forget` does with copies, leftovers and files that are not its own."""

import gzip
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from bot.cli.problems import Failure
from bot.platforms.protocol import Person
from bot.storage.game.verify import verify
from tests.storage.folders import on_twitch
from tests.storage.forgetting.people import ZELDA, naming, plays

INDEX = [f"index.sqlite{end}" for end in ("", "-wal", "-shm", "-journal")]


def test_logs_that_were_moved_or_copied_are_cleared_too(renamed, chat, run, tmp_path):
    shutil.copytree(chat.folder.path, tmp_path / "old" / "kept")
    moved = chat.folder.game(1).rename(tmp_path / "the first game.txt")
    shutil.copy(chat.folder.channel_log, tmp_path / "channel - Copy")
    run("zelda")
    assert (renamed(), verify(moved).fault) == ([], None)


def test_a_linked_folder_is_followed_once(renamed, chat, run, tmp_path, tmp_path_factory):
    elsewhere = chat.folder.path.rename(tmp_path_factory.mktemp("disk") / "games")
    chat.folder.path.symlink_to(elsewhere)
    (elsewhere / "up").symlink_to(tmp_path)
    run("zelda")
    (elsewhere / "up").unlink()
    assert naming(elsewhere, "zelda", "sheik") == []


@pytest.mark.parametrize(
    "name",
    ["test-room-1.jsonl.new", "channel.log.backup-2.new", "games.cache", "stats.cache.new", *INDEX],
)
def test_what_a_crash_or_a_cache_has_kept_is_deleted(renamed, chat, run, name):
    (chat.folder.path / name).write_text('{"login":"sheik","na')
    run("zelda")
    assert renamed() == []


def in_sqlite(path, name):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE scores (a, b)")
        db.execute("INSERT INTO scores VALUES ('x', ?)", [name])


def in_a_zip(path, name):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("game", json.dumps({"login": name}))


WRITERS = {
    "bot.log": lambda path, name: path.write_text(f"12:00 could not whisper @{name}\n", "utf-8"),
    "notes.txt": lambda path, name: path.write_text(f"ann\r\n{name}\r\n", "utf-16"),
    "stats.csv": lambda path, name: path.write_text(f"1,{name},10\n", "utf-8"),
    "events.jsonl": lambda path, name: path.write_text(json.dumps({"name": name})),
    "sixshot.toml": lambda path, name: path.write_text(f'[irc]\nhosts = ["{name}"]', "utf-8"),
    "bot.log.gz": lambda path, name: path.write_bytes(gzip.compress(f"@{name}".encode())),
    "dump.bin": lambda path, name: path.write_bytes(f'\0\0\0"login":"{name}"'.encode()),
    "copy.db": in_sqlite,
    "backup.zip": in_a_zip,
}


@pytest.mark.parametrize("name", ["sam", "turn", "ゼルダ"])
@pytest.mark.parametrize("file", WRITERS)
def test_any_other_file_that_names_them_is_reported_and_kept(chat, run, tmp_path, file, name):
    plays(chat, Person("70001", "a_login", name))
    chat.close()
    WRITERS[file](path := tmp_path / file, name)
    before = path.read_bytes()
    with pytest.raises(Failure, match=file):
        run("a_login")
    assert path.read_bytes() == before
    path.unlink()
    run("a_login")
    assert naming(tmp_path, "a_login", "70001") == []


def test_a_file_is_reported_for_its_name_and_for_being_unreadable(renamed, run, tmp_path):
    (tmp_path / "sheik wins.png").touch()
    (tmp_path / "cut.zip").write_bytes(b"PK\3\4")
    with pytest.raises(Failure, match=r"cut\.zip, sheik wins\.png"):
        run("zelda")


def test_an_ordinary_word_in_prose_is_pointed_out_and_part_of_a_word_is_not(chat, run, tmp_path):
    plays(chat, Person("70001", "ann", "Turn"))
    chat.close()
    (tmp_path / "a.txt").write_text("It was my turn in that channel.")
    (tmp_path / "b.txt").write_text("That channel.")
    told = run("ann")
    assert ("a.txt" in told, "b.txt" in told) == (True, False)


def test_a_streamer_is_not_forgotten_while_their_channel_is_there(tmp_path, run):
    chat = on_twitch(tmp_path, "zelda", ZELDA.id)
    plays(chat, ZELDA)
    chat.close()
    with pytest.raises(Failure, match="twitch-zelda"):
        run("zelda")
    shutil.rmtree(chat.folder.path)
    run("zelda")
    assert naming(tmp_path, "zelda") == []
