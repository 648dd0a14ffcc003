"""Every error names its file and its cause."""

import logging
import threading

import pytest

from eventstore import (
    DISK,
    Disk,
    Displaced,
    Locked,
    LogError,
    WriteFailed,
    _log,
    _reader,
    read,
    repair,
    rewrite,
)
from tests.eventstore.notes import CuedDisk, Note, note, notes, opened

MIB = 2**20


def message_of(error, work):
    with pytest.raises(error) as caught:
        work()
    return str(caught.value)


def test_a_second_writer_is_told_of_the_first(path):
    with opened(path):
        told = message_of(Locked, lambda: opened(path))
    assert told == f"{path}: another program is writing this log"


def test_a_writer_whose_file_has_changed_stays_stopped_even_once_it_is_put_back(path, data):
    why = f"{path}: another program changed or moved it while it was open"
    with opened(path) as log:
        path.write_bytes(data + b"\n")
        assert message_of(Displaced, log.check) == why
        path.write_bytes(data)
        assert message_of(WriteFailed, lambda: log.append(note(4))) == why


@pytest.mark.parametrize("error", [OSError(28, "No room"), OSError("No room")])
def test_a_failed_write_gives_the_systems_words(path, error):
    class Full(CuedDisk):
        def write(self, file, data):
            raise error

    with opened(path, Full()) as log:
        assert message_of(WriteFailed, lambda: log.append(note(1))) == f"{path}: No room"


def test_a_limit_is_given_in_mebibytes(path, monkeypatch):
    long = note(1, "x" * 2 * MIB)
    with opened(path) as log:
        with monkeypatch.context() as patch:
            patch.setattr(_log, "MAX_BYTES", MIB)
            told = message_of(WriteFailed, lambda: log.append(long))
            assert told == f"{path}: it has reached its limit of 1 MiB"
            patch.setattr(_log, "MAX_LINE", MIB)
            assert message_of(ValueError, lambda: log.append(long)) == "record 1 is over 1 MiB long"
        log.append(long)
    monkeypatch.setattr(_reader, "MAX_LINE", MIB)
    told = message_of(LogError, lambda: read(path, Note))
    assert told == f"{path}: line 1 is damaged: it is over 1 MiB long"
    monkeypatch.setattr(_reader, "MAX_BYTES", MIB)
    told = message_of(LogError, lambda: read(path, Note))
    assert told == f"{path}: it is over 1 MiB, too large to be a log"


def test_a_log_in_utf_16_gets_the_remedy(path, data):
    path.write_bytes(data.decode().encode("utf-16"))
    told = message_of(LogError, lambda: read(path, Note))
    assert told == f"{path}: an editor saved it as UTF-16; save it again as UTF-8"


@pytest.mark.parametrize("work", [read, repair])
def test_a_format_number_that_alone_was_changed_gets_a_hint(path, data, work):
    path.write_bytes(data.replace(b'"format":1', b'"format":2'))
    assert message_of(LogError, lambda: work(path, Note)) == (
        f"{path}: line 1 is in a newer format (format 2; this one reads 1, and would read this log "
        "if that number alone were put back); upgrade to read it"
    )


def test_setting_a_torn_line_aside_says_where_it_went(path, data, caplog):
    path.write_bytes(data + b'{"n":4')
    with caplog.at_level(logging.WARNING):
        opened(path).close()
    assert caplog.messages == [f"{path}: line 4 was never finished; it is now in {path}.torn-1"]


def test_a_file_that_cannot_be_put_gives_the_first_cause_and_not_that_of_tidying_up(path):
    class Failing(CuedDisk):
        def remove(self, path):
            self._call("remove")

        def rename(self, old, new):
            raise OSError("the first cause")

    disk = Failing()
    disk.fail(remove=2)
    assert message_of(OSError, lambda: disk.put(path, b"x")) == "the first cause"


def test_a_folder_that_another_program_makes_meanwhile_is_no_error(tmp_path):
    class Raced(Disk):
        def make_folder(self, folder):
            if folder == tmp_path:
                (tmp_path / "logs").mkdir()
            super().make_folder(folder)

    Raced().make_folder(tmp_path / "logs")
    assert (tmp_path / "logs").is_dir()


def test_a_log_can_be_closed_on_another_thread(path):
    log = opened(path)
    closing = threading.Thread(target=log.close)
    closing.start()
    closing.join()
    with opened(path) as again:
        assert again.records == []


def test_peeking_reads_no_more_than_is_asked(path, data):
    assert DISK.peek(path, 5) == data[:5]


def test_a_repair_counts_none_of_the_lines_that_it_drops(path, data):
    assert repair(path, Note, from_line=3).kept == 2


def test_a_repair_from_beyond_the_last_line_drops_nothing(path, data):
    assert repair(path, Note, from_line=9).kept == 3
    assert path.read_bytes() == data


def test_a_rewrite_reads_through_the_disk_that_it_is_given(path, data):
    class Shorter(CuedDisk):
        def read(self, path):
            return data.partition(b"\n")[0]

    rewrite(path, Note, list, disk=Shorter())
    assert read(path, Note).records == notes(1)
