"""Whatever happened to the bytes, a log is recovered or reported by line, and never misread."""

import codecs
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventstore import Damaged, Disk, LogError, NewerFormat, WriteFailed, _reader, read
from tests.eventstore.notes import CuedDisk, Note, chained, note, notes, opened, side_files

FIRST = b'{"format":1,"n":1,"events":[]}'


class Holding(Disk):
    """Any path holds these bytes, so that thousands of them can be read quickly."""

    def __init__(self, data):
        self.data = bytes(data)

    def stat(self, file):
        return 0, len(self.data)

    def read(self, path):
        return self.data


def read_bytes(data):
    return read(Path("notes.jsonl"), Note, disk=Holding(data))


def recovered(path, data):
    """The records that a writer finds and what it sets aside, after proving that it can go on."""
    path.write_bytes(data)
    with opened(path) as log:
        found = list(log.records)
        log.append(note(len(found) + 1))
    assert read(path, Note).records == notes(len(found) + 1)
    aside = side_files(path).get("torn-1", b"")
    path.with_name(f"{path.name}.torn-1").unlink(missing_ok=True)
    return found, aside


def test_a_log_cut_at_any_byte_keeps_its_whole_records_and_sets_the_rest_aside(path, data):
    for size in range(len(data) + 1):
        whole = data[: size + 1].count(b"\n")  # A record that lacks only its newline is kept.
        rest = b"" if data[size : size + 1] == b"\n" else data[:size].rpartition(b"\n")[2]
        assert recovered(path, data[:size]) == (notes(whole), rest)


def test_a_tail_zeroed_from_any_byte_is_set_aside(path, data):
    for size in range(len(data)):
        zeroed = data[:size].ljust(len(data), b"\0")
        assert recovered(path, zeroed) == (notes(zeroed.count(b"\n")), zeroed.rpartition(b"\n")[2])


@pytest.mark.parametrize("after", [b"", b"\0\0\0", b"\r\n\0\n"])
def test_a_last_line_with_a_hole_in_it_is_set_aside(path, data, after):
    holed = data[:-30] + bytes(10) + data[-20:] + after
    assert recovered(path, holed) == (notes(2), holed.split(b"\n", 2)[2])


def test_a_hole_before_the_last_line_is_damage(data):
    with pytest.raises(Damaged, match="line 2"):
        read_bytes(data.replace(b'"n":2', bytes(5)))


def test_each_torn_line_is_kept_under_its_own_name_with_a_warning(path, data, caplog):
    for torn in (b'{"one', b'{"two'):
        path.write_bytes(data + torn)
        contents = read(path, Note)
        assert (contents.torn, contents.torn_line, path.read_bytes()) == (torn, 4, data + torn)
        opened(path).close()
    assert side_files(path) == {"torn-1": b'{"one', "torn-2": b'{"two'}
    assert "line 4 was never finished" in caplog.messages[1]
    assert caplog.messages[1].endswith("notes.jsonl.torn-2")


@pytest.mark.parametrize(
    "fault",
    [{"write": 1}, {"sync": 1}, {"rename": 1}, {"sync_folder": 1}, {"truncate": 1}, {"sync": 2}],
    ids=str,
)
def test_a_recovery_that_fails_at_any_step_loses_nothing_and_can_be_run_again(path, data, fault):
    path.write_bytes(data + b'{"torn')
    (disk := CuedDisk()).fail(**fault)
    with pytest.raises(WriteFailed, match="No space left"):
        opened(path, disk)
    assert "new" not in side_files(path)
    opened(path).close()
    assert (path.read_bytes(), side_files(path)["torn-1"]) == (data, b'{"torn')


def test_any_flipped_bit_is_reported_on_its_line_or_set_aside_with_the_last(data):
    for bit in range(len(data) * 8):
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << bit % 8
        line = data[: bit // 8].count(b"\n") + 1
        try:
            contents = read_bytes(flipped)
        except Damaged as damage:
            reported = damage.line
        except NewerFormat as doubt:  # The format's own number, which the message points at.
            reported = doubt.line if "put back" in doubt.why else None
        else:
            harmless = flipped.strip() == data.strip()  # The last newline became other space.
            assert contents.records == notes(3 if harmless else 2)
            reported = 3 if harmless else contents.torn_line
        assert reported == line


@pytest.mark.parametrize(("order", "line"), [((1, 2), 1), ((0, 2), 2), ((0, 2, 1), 2), ((0, 0), 2)])
def test_a_dropped_moved_or_repeated_line_breaks_the_chain(data, order, line):
    lines = data.splitlines(keepends=True)
    with pytest.raises(Damaged, match=f"line {line} is damaged: it does not match its hash"):
        read_bytes(b"".join(lines[at] for at in order))


def test_only_a_head_hash_kept_elsewhere_shows_that_last_lines_were_deleted(data):
    shortened = read_bytes(b"".join(data.splitlines(keepends=True)[:2]))
    assert shortened.records == notes(2)
    assert shortened.hashes[-1] != read_bytes(data).hashes[-1]


def test_a_writer_refuses_a_damaged_log_changes_nothing_and_lets_go_of_it(path, data):
    damaged = data.replace(b'"n":2', b'"n":7')
    path.write_bytes(damaged)
    for _ in range(2):
        with pytest.raises(Damaged, match=r"notes\.jsonl: line 2"):
            opened(path)
    assert (path.read_bytes(), side_files(path)) == (damaged, {})


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        (lambda data: codecs.BOM_UTF8 + data, [1, 2, 3]),
        (lambda data: data.replace(b"\n", b"\r\n"), [1, 2, 3]),
        (lambda data: b"\n" + data.replace(b"\n", b" \n\t\n") + b" ", [2, 4, 6]),
        (lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n").rstrip(), [1, 2, 3]),
    ],
    ids=["BOM", "CRLF", "blank lines", "Notepad"],
)
def test_what_an_editor_adds_is_ignored(path, data, edit, lines):
    assert read_bytes(edit(data)).lines == lines
    assert recovered(path, edit(data)) == (notes(3), b"")
    assert recovered(path, edit(data).rstrip() + b'\r\n{"to') == (notes(3), b'{"to')


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_named_with_its_remedy(data, bom, encoding):
    with pytest.raises(LogError, match="UTF-16; save it again as UTF-8"):
        read_bytes((bom + data.decode()).encode(encoding))


def test_a_log_with_bare_carriage_returns_is_not_set_aside_as_one_torn_line(data):
    with pytest.raises(Damaged, match="line 1"):
        read_bytes(data.replace(b"\n", b"\r"))


@pytest.mark.parametrize(
    ("newer", "line"),
    [
        (chained(b'{"format":2,"n":1,"events":[]}'), 1),
        (b'{ "format": 12, "sealed": "in some new way" }\n', 1),
        (chained(FIRST, b'{"n":2,"events":[{"type":"Sung"}]}'), 2),
        (chained(FIRST, b'{"n":2,"events":[{"type":"Said","text":"","tone":"sly"}]}'), 2),
    ],
    ids=["format", "framing", "event", "choice"],
)
def test_a_newer_log_is_refused_as_such_and_not_as_damage(newer, line):
    with pytest.raises(NewerFormat, match=f"line {line} is in a newer format.*upgrade") as caught:
        read_bytes(newer)
    assert caught.value.line == line


def test_a_field_that_a_later_version_added_is_ignored():
    contents = read_bytes(chained(b'{"format":1,"n":1,"events":[],"mood":"new"}'))
    assert contents.records == [Note(n=1, events=())]


@pytest.mark.parametrize(
    ("body", "why"),
    [
        (b'{"n":3,"events":[]}', "it is record 3, not 2"),
        (b'{"n":2}', "missing required field `events`"),
        (b'{"n":2,"events":[],"extra":"\xff"}', "(?i)utf-8|unicode"),
        (
            b'{"n":2,"events":[],"extra":' + b"[" * 100_000 + b"]" * 100_000 + b"}",
            "recursion|Stack",
        ),
    ],
    ids=["number", "field", "encoding", "nesting"],
)
def test_a_sound_hash_does_not_excuse_an_unsound_record(body, why):
    with pytest.raises(Damaged, match=why) as caught:
        read_bytes(chained(FIRST, body))
    assert caught.value.line == 2


def test_a_file_over_256_mib_is_refused_unread():
    class Huge(Disk):
        def stat(self, file):
            return 0, 256 * 2**20 + 1

    with pytest.raises(LogError, match="over 256 MiB"):
        read("no such file", Note, disk=Huge())


def test_a_line_over_32_mib_is_damage():
    with pytest.raises(Damaged, match="line 1 is damaged: it is over 32 MiB"):
        read_bytes(b"x" * (32 * 2**20 + 1))


def test_a_log_right_at_both_limits_is_read(data, monkeypatch):
    monkeypatch.setattr(_reader, "MAX_BYTES", len(data))
    monkeypatch.setattr(_reader, "MAX_LINE", data.index(b"\n"))
    assert read_bytes(data).records == notes(3)


def test_a_missing_file_is_named(path):
    with pytest.raises(LogError, match=r"notes\.jsonl: it cannot be read: \w+ \w+") as caught:
        read(path, Note)
    assert caught.value.path == path


BODIES = [b'{"format":1,"n":1,"events":[{"type":"Said","text":"hi"}]}']
BODIES += [b'{"n":%d,"events":[{"type":"Rewound","to":1}]}' % n for n in (2, 3)]
JUNK = st.binary(max_size=6) | st.sampled_from(
    [b"\n", b"\r", b"\0", b'"}', b"[", b"-9e99", b"null"]
)
SPLICES = st.lists(st.tuples(st.integers(0, 300), st.integers(0, 100), JUNK), max_size=3)
FUZZ = settings(max_examples=250, deadline=None, database=None, derandomize=True)


def spliced(data, splices):
    for at, length, junk in splices:
        at %= len(data) + 1
        data = data[:at] + junk + data[at + length :]
    return data


@FUZZ
@given(SPLICES)
def test_a_mangled_log_gives_a_true_beginning_or_a_log_error(splices):
    true = read_bytes(chained(*BODIES)).records
    with suppress(LogError):
        records = read_bytes(spliced(chained(*BODIES), splices)).records
        assert records == true[: len(records)]


@FUZZ
@given(SPLICES)
def test_a_mangled_record_under_a_sound_hash_gives_typed_records_or_a_log_error(splices):
    with suppress(LogError):
        records = read_bytes(chained(spliced(BODIES[0], splices), *BODIES[1:])).records
        assert [(type(each), each.n) for each in records] == [
            (Note, n + 1) for n in range(len(records))
        ]


def test_blank_lines_are_counted_and_take_no_memory(data):
    first, rest = data.split(b"\n", 1)
    disk = Holding(first + b"\n \r\n" * 2_000_000 + b"  " + rest + b" ")
    tracemalloc.start()
    try:
        contents = read("notes.jsonl", Note, disk=disk)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (contents.records, contents.lines) == (notes(3), [1, 4_000_001, 4_000_002])
    assert peak < 2**20


def test_a_reading_that_is_not_strict_ends_at_the_damage(data):
    disk = Holding(data.replace(b'"n":2', b'"n":9'))
    assert read("notes.jsonl", Note, strict=False, disk=disk).records == notes(1)


@pytest.mark.parametrize(
    "spoilt",
    [
        b"rubbish\nmore\n",
        chained(FIRST, FIRST),
        chained(FIRST, b'{"n":2,"events":7}'),
        chained(FIRST, b'{"n":2,"events":[{"type":"Novel"}]}'),
        chained(FIRST.replace(b'"format":1', b'"format":9')),
        chained(FIRST).decode().encode("utf-16"),
    ],
)
def test_every_refusal_names_its_file(path, spoilt):
    path.write_bytes(spoilt)
    with pytest.raises(LogError) as refused:
        read(str(path), Note)
    assert refused.value.path == path
    assert "None" not in refused.value.why
