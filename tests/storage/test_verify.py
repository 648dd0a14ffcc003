import re

import pytest
from msgspec.structs import replace

from bot.engine.commands import Start
from bot.engine.events import Committed, Opened, Revealed, Rolled
from bot.engine.people import Person
from bot.games.russian.model import Pass
from bot.games.uno.model import Dealt
from bot.storage.game.reading import read_game
from bot.storage.game.secret import secret_path
from bot.storage.game.verify import Forged, Unprovable, verify
from bot.storage.repair import repair
from eventstore import Damaged, NewerFormat, rewrite


def played(chat, rules="chambers=20"):
    """A finished game that was rewound once in play and once after its end."""
    chat.start(rules)
    chat.say("host: !rr next", "host: !rewind")
    chat.finish()
    chat.say("host: !rewind")
    chat.finish()
    chat.close()
    return chat.folder.game(1)


def forge(path, n, change):
    """Change record `n` as a careful cheat would, recomputing the whole chain."""
    game, _ = read_game(path)
    rewrite(path, game.record, lambda records: [change(r) if r.n == n else r for r in records])


def assert_fault(path, kind, complaint):
    fault = verify(path).fault
    assert type(fault) is kind
    assert re.search(complaint, str(fault)), fault


def checked(path):
    verdict = verify(path)
    assert (verdict.fault, verdict.dice.passed) == (None, verdict.rules.passed)
    return verdict.rules.passed


def in_events(kind, **changes):
    def change(record):
        events = (replace(e, **changes) if isinstance(e, kind) else e for e in record.events)
        return replace(record, events=tuple(events))

    return change


@pytest.mark.parametrize("rules", ["russian loose_trigger seats=3", "ban live=2", "uno"])
def test_an_honest_log_checks_and_gives_what_was_said_in_chat(chat, rules):
    verdict = verify(path := played(chat, rules))
    assert checked(path) == verdict.records
    assert len(verdict.seals) == len(verdict.hashes) == 2
    assert all(each in " ".join(chat.room.said) for each in verdict.seals + verdict.hashes)


@pytest.mark.parametrize(
    ("n", "change", "complaint"),
    [
        (9, in_events(Rolled, value=0), 'it has .*"value":0'),
        (7, in_events(Rolled, value=0), "where the dice give"),
        (9, lambda record: replace(record, draws=record.draws + 1), "draws"),
        (9, lambda record: replace(record, message="luckier"), "where the dice give"),
        (9, lambda record: replace(record, command=Pass()), "refuse its command"),
        (8, lambda record: replace(record, by=Person("ann", "ann", "ann")), "mods_only"),
        (8, lambda record: replace(record, by=None), "mods_only"),
        (8, lambda record: replace(record, events=()), "it has nothing"),
        (6, lambda record: replace(record, command=Start((), ("dee", "cy"))), "alphabetical"),
        (9, lambda r: replace(r, events=(*r.events, Committed("00"))), "dice changed"),
    ],
)
def test_a_forgery_is_caught_at_its_line_though_the_chain_holds(chat, n, change, complaint):
    path = played(chat)
    forge(path, n, change)
    assert_fault(path, Forged, f"line {n} does not check: .*{complaint}")


def test_a_secret_that_is_swapped_or_withheld_is_caught(chat):
    path = played(chat)
    last, honest = chat.match.records[-1].n, path.read_bytes()
    forge(path, last, in_events(Revealed, secret="00" * 32))
    assert_fault(path, Forged, "not the one that was committed to")
    path.write_bytes(honest)
    forge(path, last, lambda record: replace(record, events=record.events[:-1]))
    assert_fault(path, Forged, "not revealed")


def test_an_unfinished_game_is_checked_only_where_its_secret_is(chat):
    chat.start()
    path = chat.folder.game(1)
    assert checked(path) == 6
    secret_path(path).unlink()
    assert checked(path) == 0


def test_a_complaint_about_an_unfinished_game_shows_no_card(chat):
    chat.start("uno")
    chat.close()
    forge(chat.folder.game(1), 6, in_events(Dealt, cards=("wild",) * 7))
    assert_fault(chat.folder.game(1), Forged, r"line 6 .* the dice give$")


@pytest.mark.parametrize("finished", [False, True])
def test_after_a_repair_play_goes_on_with_unseen_dice_and_the_log_still_checks(chat, finished):
    chat.start("chambers=100")
    seal = chat.match.commitment
    chat.finish() if finished else chat.say("host: !rr next", "host: !rr next")
    chat.close()
    path = chat.folder.game(1)
    path.write_bytes(path.read_bytes().replace(b'"n":7,', b'"n":0,'))
    assert repair(path).kept == checked(path) == 6
    chat.restart()
    assert chat.say("host: !rr next").has("dice.fresh")
    chat.finish()
    verdict = verify(path)
    assert (checked(path), verdict.seals[0], len(verdict.seals)) == (verdict.records, seal, 2)


def test_rolls_whose_secret_was_lost_are_not_passed(chat):
    chat.start()
    secret_path(chat.folder.game(1)).unlink()
    chat.restart()
    chat.finish()
    assert_fault(chat.folder.game(1), Unprovable, r"line 7 .* lost or withheld")


def test_a_torn_last_line_is_named(chat):
    path = played(chat)
    path.write_bytes(path.read_bytes()[:-9])
    assert_fault(path, Damaged, f"line {len(chat.match.records)} ")


def test_newer_rules_are_not_taken_for_a_forgery(chat):
    path = played(chat)
    forge(path, 1, in_events(Opened, revision=99))
    assert_fault(path, NewerFormat, "revision 99")
    assert verify(path).dice.passed == len(chat.match.records)


def test_the_chain_the_dice_and_the_rules_are_judged_apart(chat):
    path = played(chat)
    forge(path, 8, lambda record: replace(record, by=None))
    verdict = verify(path)
    assert (verdict.chain.fault, verdict.dice.fault, verdict.rules.fault.line) == (None, None, 8)
