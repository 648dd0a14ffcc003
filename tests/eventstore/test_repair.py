"""Repairing, rewriting and rewinding."""

import pytest

from eventstore import (
    Damaged,
    NewerFormat,
    Repair,
    Rewound,
    WriteFailed,
    read,
    repair,
    rewrite,
    standing,
)
from tests.eventstore.notes import CuedDisk, Note, Said, chained, note, notes, opened, side_files


def test_a_sound_log_needs_no_repair(path, data):
    assert repair(path, Note) is None
    assert (path.read_bytes(), side_files(path)) == (data, {})


@pytest.mark.parametrize(
    ("spoil", "line", "kept"),
    [
        (lambda data: data.replace(b'"n":1', b'"n":0'), 1, 0),
        (lambda data: data.replace(b'"n":2', b'"n":0'), 2, 1),
        (lambda data: data.replace(b'"n":3', b'"n":0').replace(b"\n", b"\r\n\r\n"), 5, 2),
        (lambda data: data[:-9], 3, 2),
    ],
)
def test_a_repair_keeps_the_sound_beginning_and_a_copy_of_everything(path, data, spoil, line, kept):
    path.write_bytes(spoil(data))
    backup = path.with_name("notes.jsonl.backup-1")
    assert repair(path, Note) == Repair(line, kept, backup)
    assert side_files(path) == {"backup-1": spoil(data)}
    with opened(path) as log:
        log.append(note(kept + 1))
    assert read(path, Note).records == notes(kept + 1)


def test_a_newer_log_is_never_repaired_and_is_let_go_of(path):
    path.write_bytes(newer := chained(b'{"format":2,"n":1}'))
    with pytest.raises(NewerFormat) as caught:  # Kept, so that no finaliser frees the lock.
        repair(path, Note)
    assert (path.read_bytes(), caught.value.line) == (newer, 1)
    with pytest.raises(NewerFormat):
        repair(path, Note)


def test_a_repair_at_a_mistyped_path_leaves_nothing_behind(tmp_path):
    with pytest.raises(WriteFailed, match="typo"):
        repair(tmp_path / "typo" / "log", Note)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("call", ["write", "sync", "rename"])
@pytest.mark.parametrize("nth", [1, 2])
def test_a_repair_that_fails_leaves_the_log_as_it_was(path, data, call, nth):
    path.write_bytes(data + b"junk\n")
    (disk := CuedDisk()).fail(**{call: nth})
    with pytest.raises(WriteFailed, match="No space left"):
        repair(path, Note, disk=disk)
    assert path.read_bytes() == data + b"junk\n"
    assert "new" not in side_files(path)


def test_a_rewrite_makes_a_new_sound_chain_durably_and_keeps_no_copy(path, data):
    edited = [note(1), note(2, "redacted"), note(3)]
    path.with_name("notes.jsonl.new").write_bytes(b"left by a crash")
    rewrite(path, Note, lambda old: [old[0], edited[1], old[2]], disk=(disk := CuedDisk()))
    assert (read(path, Note).records, side_files(path)) == (edited, {})
    assert disk.calls == ["write", "sync", "rename", "sync_folder"]


def test_a_rewrite_that_is_unfit_or_of_a_damaged_log_changes_nothing(path, data):
    with pytest.raises(ValueError, match="record 1 is due"):
        rewrite(path, Note, lambda old: old[1:])
    assert path.read_bytes() == data
    path.write_bytes(b"junk\n" + data)
    with pytest.raises(Damaged):
        rewrite(path, Note, list)
    assert path.read_bytes() == b"junk\n" + data


A, B, C = Said("a"), Said("b"), Said("c")


def test_a_rewind_voids_from_its_target_up_to_itself():
    events = [(1, A), (2, B), (2, B), (3, B), (4, Rewound(2)), (4, C)]
    assert standing(events) == [(1, A), (4, Rewound(2)), (4, C)]


def test_a_record_can_void_its_own_beginning():
    assert standing([(1, A), (1, Rewound(1)), (1, B)]) == [(1, Rewound(1)), (1, B)]


def test_rewinding_past_a_rewind_brings_nothing_back():
    events = [(1, A), (2, B), (3, Rewound(2)), (4, C), (5, Rewound(3))]
    assert standing(events) == [(1, A), (5, Rewound(3))]
