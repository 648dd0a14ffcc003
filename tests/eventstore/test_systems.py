"""What Windows and macOS need, with the system's name and its faults played by the test."""

import errno
import sys
from io import FileIO
from types import SimpleNamespace

import pytest

from eventstore import DISK, LogError, _disk, read
from tests.eventstore.notes import Note, notes


def pretend(monkeypatch, platform):
    monkeypatch.setattr(_disk, "sys", SimpleNamespace(platform=platform))


def hold_every_file(monkeypatch, waits):
    """As a virus scanner does, until it has been waited for that often. Returns the pauses."""
    pauses = []

    def held(path):
        if len(pauses) < waits:
            raise PermissionError(13, "Access is denied")
        return FileIO(path)

    monkeypatch.setattr(_disk, "FileIO", held)
    monkeypatch.setattr(_disk, "time", SimpleNamespace(sleep=pauses.append))
    return pauses


def test_windows_waits_for_a_virus_scanner(path, data, monkeypatch):
    pretend(monkeypatch, "win32")
    pauses = hold_every_file(monkeypatch, waits=2)
    assert read(path, Note).records == notes(3)
    assert len(pauses) == 2


@pytest.mark.parametrize(("platform", "waits"), [("win32", 5), ("linux", 0)])
def test_a_file_that_stays_forbidden_is_soon_reported(path, data, monkeypatch, platform, waits):
    pretend(monkeypatch, platform)
    pauses = hold_every_file(monkeypatch, waits=99)
    with pytest.raises(LogError, match="Access is denied"):
        read(path, Note)
    assert len(pauses) == waits
    assert sum(pauses) < 1


def test_macos_is_asked_to_flush_the_drive_itself(monkeypatch):
    calls = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda *call: calls.append(call))
    pretend(monkeypatch, "darwin")
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    DISK.sync(7)
    assert calls == [(7, 51)]


def refuse_full_sync(monkeypatch, number):
    """Returns the files that are given a plain fsync."""

    def refuse(*_):
        raise OSError(number, "Refused")

    synced = []
    pretend(monkeypatch, "darwin")
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=refuse))
    monkeypatch.setattr(_disk, "os", SimpleNamespace(fsync=synced.append))
    return synced


@pytest.mark.parametrize("number", [errno.ENOTSUP, errno.ENOTTY, errno.EINVAL])
def test_a_macos_drive_that_cannot_flush_itself_gets_a_plain_sync(monkeypatch, number):
    synced = refuse_full_sync(monkeypatch, number)
    DISK.sync(7)
    assert synced == [7]


def test_a_flush_that_fails_on_macos_is_not_covered_up_by_a_plain_sync(monkeypatch):
    synced = refuse_full_sync(monkeypatch, errno.EIO)
    with pytest.raises(OSError, match="Refused"):
        DISK.sync(7)
    assert synced == []


def test_windows_is_not_asked_to_open_a_folder(tmp_path, monkeypatch):
    pretend(monkeypatch, "linux")
    with pytest.raises(OSError, match="none"):
        DISK.sync_folder(tmp_path / "none")
    pretend(monkeypatch, "win32")
    DISK.sync_folder(tmp_path / "none")
