"""Old logs outlive the code: a change of rule, a new field, and the upcasts."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from bot.engine import commands as cmd
from bot.engine.events import NameChanged, Pulled, Rewound, Rolled
from bot.engine.match import Match
from bot.engine.people import Person
from bot.engine.record import SCHEMA
from bot.engine.refusals import Refusal
from bot.games import GAMES, ban, russian, uno
from bot.games.russian.model import FinalsStarted
from bot.games.uno.model import DrawBegun, Skipped
from bot.storage.game.reading import load
from bot.storage.game.verify import Forged, verify
from eventstore import NewerFormat
from tests.support.chat import Chat
from tests.support.rules import MOD
from tests.support.rules_copy import SourceCopy
from tests.support.rules_play import Session

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
RELEASED = russian.GAME

PRINT_FAULTS = """
import pathlib, sys
from bot.storage.game.verify import verify
for log in sys.argv[1:]:
    print(verify(pathlib.Path(log)).fault)
"""

# Spelt out, since schema 1 is history and cannot be worked out from today's classes.
ADDED_IN_SCHEMA_2 = {
    "Rolled": ["purpose"],
    "Pulled": ["sides", "target", "why"],
    "Rewound": ["reason"],
    "PassStolen": ["rolls"],
    "StealFailed": ["rolls"],
    "TriggerSlipped": ["rolls"],
    "Ordered": ["rolls"],
}


def with_two_chambers_in_the_finals(*, since):
    """Russian Roulette at revision 2, with that rule for games of revision `since` on."""

    def evolve(state, event):
        state = RELEASED.evolve(state, event)
        if state.revision >= since and isinstance(event, FinalsStarted):
            return msgspec.structs.replace(state, chamber=2)
        return state

    return replace(RELEASED, revision=2, evolve=evolve)


def played(data):
    """The log of a game for two, which is all finals."""
    chat = Chat(data=data)
    chat.start("russian", "ann bob")
    chat.finish()
    return chat.folder.game(1)


def events_of(log, kind):
    return [each for record in load(log).records for each in record.events if type(each) is kind]


def test_after_a_change_of_rule_old_and_new_logs_both_verify(monkeypatch, tmp_path):
    old = played(tmp_path / "old")
    monkeypatch.setitem(GAMES, "russian", with_two_chambers_in_the_finals(since=2))
    new = played(tmp_path / "new")
    assert [events_of(log, Pulled)[0].sides for log in (old, new)] == [6, 2]
    for log, revision in {new: 2, old: 1, FORMAT_1 / "russian.jsonl": 1}.items():
        verdict = verify(log)
        assert (verdict.fault, verdict.revision) == (None, revision)
        assert verdict.rules.passed == verdict.records


def test_a_change_of_rule_that_ignores_the_revision_fails_old_logs(monkeypatch):
    monkeypatch.setitem(GAMES, "russian", with_two_chambers_in_the_finals(since=1))
    verdict = verify(FORMAT_1 / "russian.jsonl")
    assert (verdict.dice.fault, type(verdict.rules.fault)) == (None, Forged)


def test_a_game_that_outlasts_an_upgrade_keeps_its_rules(monkeypatch, tmp_path):
    chat = Chat(data=tmp_path)
    chat.say("host: !rr open russian", "ann: !join", "bob: !join")
    monkeypatch.setitem(GAMES, "russian", with_two_chambers_in_the_finals(since=2))
    chat.restart()
    chat.say("host: !rr start")
    assert chat.match.state.chamber == 6


@pytest.mark.parametrize("revision", [1, 2])
def test_unos_default_move_is_that_of_the_revision_it_was_opened_under(
    revision, monkeypatch, tmp_path
):
    with monkeypatch.context() as then:
        then.setitem(GAMES, "uno", replace(uno.GAME, revision=revision))
        chat = Chat(data=tmp_path)
        chat.start("uno")
    chat.restart()
    chat.finish()
    log = chat.folder.game(1)
    drew = any(not draw.owed for draw in events_of(log, DrawBegun))
    assert (bool(events_of(log, Skipped)), drew) == (revision == 1, revision == 2)
    verdict = verify(log)
    assert (verdict.fault, verdict.revision) == (None, revision)
    assert verdict.rules.passed == verdict.records


def test_a_log_of_a_later_revision_is_newer_and_not_forged(monkeypatch, tmp_path):
    with monkeypatch.context() as later:
        later.setitem(GAMES, "russian", with_two_chambers_in_the_finals(since=2))
        log = played(tmp_path)
    verdict = verify(log)
    assert (verdict.dice.fault, type(verdict.rules.fault)) == (None, NewerFormat)
    assert load(log).over


def test_after_a_new_field_on_pulled_old_and_new_logs_both_verify(tmp_path):
    copy, old = SourceCopy(tmp_path), played(tmp_path / "old")
    last_field = '    why: str = ""  # What cost'
    copy.edit("bot/engine/events.py", last_field, f"    round: int | None = None\n{last_field}")
    pull = "Pulled(player, fired, state.chamber, "
    copy.edit("bot/games/russian/rules.py", pull, f"{pull}round=state.round, ")
    script = "host: !rr open\nann: !join\nbob: !join\nhost: !rr start\n/wait 600\n"
    last = copy.play(script)[-1]
    assert {each["round"] for each in last["events"] if each["type"] == "Pulled"} == {1}
    logs = FORMAT_1 / "russian.jsonl", old, last["log"]
    assert copy.python("-c", PRINT_FAULTS, *logs).split() == ["None"] * 3


def as_schema_1(game, record):
    line = msgspec.to_builtins(record)
    del line["schema"]
    line["events"] = [event for event in line["events"] if event["type"] != "NameChanged"]
    for event in line["events"]:
        for name in ADDED_IN_SCHEMA_2.get(event["type"], ()):
            event.pop(name, None)
    return msgspec.json.decode(msgspec.json.encode(line), type=game.record)


@pytest.mark.parametrize(
    "rules",
    [
        russian.Rules(thieves=True, quick_draw=True, loose_trigger=True),
        russian.Rules(live=2),
        ban.Rules(referee="table", forced_fire=True),
        ban.Rules(live=2),
        uno.Rules(hand=2),
    ],
    ids=["russian", "russian crowd", "ban", "ban crowd", "uno"],
)
def test_upcasting_gives_what_is_written_today(rules):
    for seed in range(20):
        session = Session(rules, 5, seed)
        for _ in range(60):
            with suppress(Refusal):
                session.execute(*session.wild_command())
        game, records = session.match.game, session.match.records
        assert Match.of(game, [as_schema_1(game, each) for each in records]).records == records


def test_an_old_rename_becomes_an_event_and_an_old_rewind_gains_its_reason():
    session, renamed = Session(ban.Rules(), 3, seed=1), Person("p0", "pat", "Pat")
    move = session.execute(MOD, cmd.Next()).n
    session.execute(MOD, cmd.Rewind(move, reason="lag"))
    session.execute(renamed, cmd.Rename())
    old = [as_schema_1(ban.GAME, record) for record in session.match.records]
    *_, rewind, rename = Match.of(ban.GAME, old).records
    assert rewind.events == (Rewound(move, (move,), reason="lag"),)
    assert rename.events == (NameChanged(renamed),)


@pytest.mark.parametrize(
    ("game", "purposes"),
    [("russian", {"pull", "battle"}), ("ban", {"order", "lap", "bad_lap"}), ("uno", {"pull"})],
)
def test_a_released_log_is_read_in_todays_shape(game, purposes):
    log = FORMAT_1 / f"{game}.jsonl"
    assert b'"purpose"' not in log.read_bytes()
    assert {record.schema for record in load(log).records} == {SCHEMA}
    assert {roll.purpose for roll in events_of(log, Rolled)} == purposes
    assert all(pull.sides for pull in events_of(log, Pulled))
