"""Appending, and every way in which the disk can refuse it."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

import pytest

from eventstore import (
    Disk,
    Displaced,
    Event,
    Locked,
    Log,
    Record,
    Rewound,
    WriteFailed,
    _log,
    read,
    repair,
    rewrite,
)
from tests.eventstore.notes import CuedDisk, Note, Said, chained, note, notes, opened

E = TypeVar("E", bound=Event)


class Entry(Record, Generic[E], frozen=True):
    event: E


def test_each_record_is_one_line_of_json_chained_by_the_hash_of_its_stored_bytes(path):
    with Log(path, Note) as log:
        hashes = log.append(note(1, "a\nb")) + log.append(note(2, "é"))
    assert path.read_bytes() == chained(
        b'{"format":1,"events":[{"type":"Said","text":"a\\nb"}],"n":1}',
        '{"events":[{"type":"Said","text":"é"}],"n":2}'.encode(),
    )
    assert read(path, Note).hashes == hashes
    assert log.head == hashes[-1]


def test_a_log_carries_on_where_it_was_closed(path, data):
    with opened(path) as log:
        assert log.records == notes(3)
        log.append(note(4))
        assert log.records == read(path, Note).records == notes(4)


def test_records_appended_together_share_one_sync_which_follows_the_write(path):
    with opened(path, disk := CuedDisk()) as log:
        disk.calls.clear()
        assert log.append() == []
        log.append(*notes(3))
    assert disk.calls == ["write", "sync"]


def test_a_new_log_and_each_new_folder_are_synced_into_their_parents(tmp_path):
    synced = []

    class Watching(Disk):
        def sync_folder(self, folder):
            super().sync_folder(folder)
            synced.append(folder)

    Log(tmp_path / "a" / "b" / "log", Note, disk=Watching()).close()
    assert synced == [tmp_path, tmp_path / "a", tmp_path / "a" / "b"]


def test_what_a_killed_writer_left_is_synced_before_it_is_trusted(path, data):
    opened(path, disk := CuedDisk()).close()
    assert disk.calls == ["sync", "sync_folder"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems sync and protect otherwise")
def test_the_real_disk_syncs_file_and_folder_and_keeps_them_private(tmp_path, monkeypatch):
    path, synced = tmp_path / "new" / "log", []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    with Log(path, Note) as log:
        log.append(note(1))
    assert synced == [each.stat().st_ino for each in (tmp_path, path.parent, path)]
    assert [each.stat().st_mode & 0o777 for each in (path.parent, path)] == [0o700, 0o600]


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("unfit", "why"),
    [
        (note(3), "record 2 is due, not 3"),
        (note(1), "record 2 is due, not 1"),
        (Note(n=2, events=(Said(5),)), "record 2 could not be read back"),
        (note(2, "\ud800"), "record 2 could not be read back"),
        (Note(n=2, events=(), extra=object()), "record 2 could not be read back"),
        (Note(n=2, events=(), extra=nested(100_000)), "record 2 could not be read back"),
    ],
    ids=["gap", "repeat", "wrong type", "surrogate", "not JSON", "too deep"],
)
def test_a_record_that_could_not_be_replayed_is_refused_with_its_whole_batch(path, unfit, why):
    with opened(path) as log:
        with pytest.raises(ValueError, match=why):
            log.append(note(1), unfit)
        assert path.read_bytes() == b""
        log.append(note(1))


def test_a_field_that_the_framing_would_overwrite_is_refused(path):
    class Upload(Record, frozen=True):
        hash: str

    with pytest.raises(TypeError, match="`hash`"):
        Log(path, Upload)


def test_a_line_and_a_log_may_reach_their_limits_but_not_pass_them(path, data, monkeypatch):
    path.unlink()
    monkeypatch.setattr(_log, "MAX_BYTES", len(data))
    monkeypatch.setattr(_log, "MAX_LINE", data.index(b"\n"))
    with opened(path) as log:
        with pytest.raises(ValueError, match=r"record 1 is over \d+ MiB long"):
            log.append(note(1, note(1).events[0].text + "!"))
        for record in notes(3):
            log.append(record)
        with pytest.raises(WriteFailed, match="reached its limit"):
            log.append(note(4))
    assert path.read_bytes() == data


def test_short_writes_are_continued(path, data):
    path.unlink()
    with opened(path, CuedDisk(bite=1)) as log:
        log.append(*notes(3))
    assert path.read_bytes() == data


@pytest.mark.parametrize("nth", range(1, 10))
def test_when_the_nth_write_fails_the_whole_batch_is_taken_back_and_can_be_retried(path, data, nth):
    with opened(path, disk := CuedDisk(bite=20)) as log:
        head = log.head
        disk.fail(write=nth)
        with pytest.raises(WriteFailed, match="No space left"):
            log.append(note(4), note(5))
        assert (path.read_bytes(), log.records, log.head) == (data, notes(3), head)
        log.append(note(4))
    assert read(path, Note).records == notes(4)


@pytest.mark.parametrize("nth", [1, 2, 3])
def test_after_the_nth_sync_fails_nothing_is_tried_until_the_log_is_opened_again(path, nth):
    with opened(path, disk := CuedDisk()) as log:
        disk.fail(sync=nth)
        for record in notes(nth - 1):
            log.append(record)
        with pytest.raises(WriteFailed, match="No space left"):
            log.append(note(nth))
        disk.calls.clear()
        with pytest.raises(WriteFailed, match="open it again"):
            log.append(note(nth))
        assert disk.calls == []
    with opened(path) as log:
        assert log.records == notes(nth - 1)


def test_a_write_that_cannot_be_taken_back_stops_the_log_until_it_is_opened_again(path, data):
    with opened(path, disk := CuedDisk(bite=20)) as log:
        disk.fail(write=2, truncate=1)
        with pytest.raises(WriteFailed, match="No space left"):
            log.append(note(4))
        with pytest.raises(WriteFailed, match="open it again"):
            log.append(note(4))
    with opened(path) as log:
        log.append(note(4))
    assert read(path, Note).records == notes(4)


def test_a_closed_log_takes_nothing(path):
    (log := opened(path)).close()
    with pytest.raises(WriteFailed, match="closed"):
        log.append(note(1))


def test_a_path_that_cannot_be_a_log_is_named_with_the_cause(path, data):
    with pytest.raises(WriteFailed, match=r"notes\.jsonl.inside: it cannot be opened: \w+ \w+"):
        opened(path / "inside")


def grow(path):
    path.write_bytes(path.read_bytes() + b"\n")


def save_over(path):
    path.with_name("copy").write_bytes(path.read_bytes())
    path.with_name("copy").replace(path)


@pytest.mark.parametrize("meddle", [grow, save_over, os.remove])
def test_a_log_that_another_program_changed_is_not_written_again(path, data, meddle):
    if sys.platform == "win32" and meddle is not grow:
        pytest.skip("Windows lets nobody replace or remove an open file")
    with opened(path) as log:
        meddle(path)
        with pytest.raises(Displaced, match="another program changed or moved it"):
            log.append(note(4))


def test_there_is_one_writer_and_any_number_of_readers(path, data):
    with opened(path):
        for write in (opened, lambda p: repair(p, Note), lambda p: rewrite(p, Note, list)):
            with pytest.raises(Locked, match="another program is writing"):
                write(path)
        assert read(path, Note).records == notes(3)


def test_a_lock_that_one_thread_took_can_be_released_by_another(path, data):
    with ThreadPoolExecutor(1) as thread:
        release = thread.submit(Disk().lock, path).result()
        release()
        with opened(path) as log:
            assert log.records == notes(3)


WRITER = """
import sys
from eventstore import Log, Record
log = Log(sys.argv[1], Record)
while True:
    log.append(Record(n=len(log.records) + 1))
    print(len(log.records), flush=True)
"""


def test_a_writer_in_another_process_keeps_others_out_and_loses_nothing_when_killed(path):
    with subprocess.Popen([sys.executable, "-c", WRITER, path], stdout=subprocess.PIPE) as writer:
        try:
            confirmed = [writer.stdout.readline() for _ in range(5)]
            with pytest.raises(Locked):
                Log(path, Record)
        finally:
            writer.kill()
        confirmed += writer.stdout.readlines()
    with Log(path, Record) as log:
        assert len(log.records) - len(confirmed) in (0, 1)
        log.append(Record(n=len(log.records) + 1))


def test_a_generic_record_type_takes_only_its_own_events(path):
    with Log(path, Entry[Said]) as log:
        log.append(entry := Entry(n=1, event=Said("hello")))
        with pytest.raises(ValueError, match="could not be read back"):
            log.append(Entry(n=2, event=Rewound(1)))
    assert read(path, Entry[Said]).records == [entry]


def test_a_writer_s_refusals_name_its_file(path):
    with opened(path) as log:
        with pytest.raises(Locked) as held:
            opened(path)
        path.write_bytes(b"\n")
        with pytest.raises(Displaced) as changed:
            log.append(note(1))
        with pytest.raises(WriteFailed, match="another program") as again:
            log.append(note(1))
    with pytest.raises(WriteFailed, match=r": it is closed$") as closed:
        log.append(note(1))
    assert [each.value.path for each in (held, changed, again, closed)] == [path] * 4


def test_a_log_has_the_format_of_its_first_line_or_else_the_latest(path):
    class Newer(Note, frozen=True):
        FORMAT = 2

    with Log(path, Newer) as log:
        assert log.format == 2
    path.write_bytes(chained(b'{"format":1,"n":1,"events":[]}'))
    with Log(path, Newer) as log:
        assert log.format == 1
    path.write_bytes(chained(b'{"n":1,"events":[]}'))
    with Log(path, Newer) as log:
        assert log.format == 0
