"""Logs written by released versions. They are never regenerated: if this fails, mend the code."""

from pathlib import Path

import msgspec
import pytest

from bot.archive.shelf import load
from bot.archive.story import scenes
from bot.archive.verify import verify
from bot.chat.theme import load_theme
from bot.match.commands import AnyCommand
from bot.match.events import AnyEvent
from eventstore import NewerFormat

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format-1"


@pytest.mark.parametrize(
    ("game", "standings", "log_hash"),
    [
        ("russian", "ann eve bob flo dee", "ee5ce579b846eb44"),
        ("ban", "ann dee flo bob eve", "8c19d2d6b798f76c"),
        ("uno", "bob flo ann eve dee", "a508a0bd5a2e1897"),
    ],
)
def test_a_format_1_log_with_rewinds_replays_and_verifies(game, standings, log_hash):
    path = FORMAT_1 / f"{game}.jsonl"
    match, verdict = load(path), verify(path)
    assert (match.standings(), match.rewinds) == (standings.split(), 2)
    assert (verdict.checked, verdict.hashes[-1]) == (len(match.records), log_hash)
    assert any(scene.void and scene.text for scene in scenes(match, load_theme()))


@pytest.mark.parametrize(
    ("kind", "written"),
    [
        (AnyEvent, b'{"type":"PassStolen","thief":"ann","victim":"bob"}'),
        (AnyEvent, b'{"type":"HandOpened","player":"ann"}'),
        (AnyEvent, b'{"type":"Refilled"}'),
        (AnyEvent, b'{"type":"Spun"}'),
        (AnyCommand, b'{"type":"CallUno"}'),
        (AnyCommand, b'{"type":"OpenHand"}'),
    ],
)
def test_what_those_games_happen_to_lack_still_reads(kind, written):
    assert msgspec.json.encode(msgspec.json.decode(written, type=kind)) == written


def test_a_log_from_a_newer_format_is_refused_as_such(tmp_path):
    newer = (FORMAT_1 / "ban.jsonl").read_bytes().replace(b'"format":1', b'"format":2')
    (tmp_path / "newer.jsonl").write_bytes(newer)
    with pytest.raises(NewerFormat, match="upgrade"):
        verify(tmp_path / "newer.jsonl")
