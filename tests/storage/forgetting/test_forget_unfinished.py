"""`sixshot forget` can be stopped anywhere, and keeps up with what happens meanwhile."""

import errno
import itertools
import shutil
from contextlib import closing

import pytest

from bot.cli.commands.forget import forget
from bot.cli.commands.stats import stats
from bot.cli.problems import Failure
from bot.projections.stats.index import Index, Scope
from eventstore import DISK, Disk, Locked
from tests.storage.folders import moves_open_files, spoil
from tests.storage.forgetting.people import (
    ZELDA,
    naming,
)
from tests.support.disk import PowerCut


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), PowerCut()])
def test_stopped_at_any_write_it_names_the_cause_and_can_be_finished(
    renamed, tool, tmp_path, tmp_path_factory, monkeypatch, fault
):
    for stop_at in itertools.count():
        data = shutil.copytree(tmp_path, tmp_path_factory.mktemp("run") / "data")
        calls = itertools.count()

        def rename(disk, old, new, calls=calls, stop_at=stop_at, real=Disk.rename):
            if next(calls) >= stop_at:
                raise fault
            real(disk, old, new)

        with monkeypatch.context() as patch:
            patch.setattr(Disk, "rename", rename)
            try:
                tool(forget, "zelda", data=data)
                break
            except (Failure, PowerCut) as stopped:
                told = str(stopped)
        assert isinstance(fault, PowerCut) or "No space left on device" in told
        assert "Repair" not in told
        tool(forget, "zelda", data=data)
        assert naming(data, "zelda", "sheik", ZELDA.id) == []
    assert stop_at == 5  # The note, and four logs.


def test_a_damaged_log_still_tells_whose_the_name_was(renamed, chat, run):
    spoil(chat.folder.game(1), 1)
    with pytest.raises(Failure, match=r"test-room-1\.jsonl"):
        run("zelda")
    assert sorted(renamed()) == ["forgetting.json", "test-room-1.jsonl"]
    chat.folder.game(1).unlink()
    run("zelda")
    assert renamed() == []


def test_two_unfinished_runs_are_each_finished(renamed, chat, run, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("sheik and sam")
    for name in ("zelda", "sam"):
        with pytest.raises(Failure, match=r"notes\.txt"):
            run(name)
    notes.write_text("sam")
    run("zelda")
    assert renamed() == []
    notes.unlink()
    run("sam")
    assert naming(tmp_path, "sam") == []


@moves_open_files
@pytest.mark.parametrize("games_read", range(4))
def test_an_index_that_is_half_built_meanwhile_keeps_nothing(renamed, chat, run, games_read):
    def numbers_with_a_pause(numbers):
        yield from numbers[:games_read]
        if renamed():
            run("zelda")
        yield from numbers[games_read:]

    chat.folder.index.unlink(missing_ok=True)
    with closing(Index(chat.folder, numbers_with_a_pause)) as index:
        index.read(Scope(), lambda _tables: None)
    assert renamed() == []


@pytest.fixture
def meanwhile(monkeypatch):
    """Has something happen just after `forget` has written a file of that name."""

    def after(name, happen):
        def put(disk, path, data, real=Disk.put):
            real(disk, path, data)
            if path.name == name:
                happen()

        monkeypatch.setattr(Disk, "put", put)

    return after


def test_no_bot_can_start_meanwhile(renamed, run, tmp_path, meanwhile):
    meanwhile("test-room-2.jsonl", lambda: DISK.lock(tmp_path / "run"))
    with pytest.raises(Locked):
        run("zelda")


def test_stats_that_are_counted_meanwhile_keep_nothing(renamed, run, tool, tmp_path, meanwhile):
    kept = []

    def count():
        tool(stats, data=tmp_path)
        kept.extend(name for name in renamed() if name.endswith((".cache", ".sqlite")))

    meanwhile("test-room-1.jsonl", count)
    run("zelda")
    assert (len(kept), renamed()) == (1, [])


def test_a_file_that_comes_meanwhile_is_found_by_the_last_look(renamed, chat, run, meanwhile):
    backup, old = chat.folder.data / "a.jsonl.backup-1", chat.folder.game(1).read_bytes()
    meanwhile("test-room-3.jsonl", lambda: backup.write_bytes(old))
    run("zelda")
    assert renamed() == []


def test_a_log_that_keeps_coming_back_is_reported(renamed, chat, run, meanwhile):
    log, old = chat.folder.game(1), chat.folder.game(1).read_bytes()
    meanwhile(log.name, lambda: log.write_bytes(old))
    with pytest.raises(Failure, match=log.name):
        run("zelda")
