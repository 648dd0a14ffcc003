from collections import Counter

import pytest

from bot.channel.inputs import GameSaved
from bot.channel.moderation.penalties import Penalties
from bot.channel.turns.hearing import Hearing
from bot.channel.turns.narrator import Narrator
from bot.engine.match import Match
from bot.games.uno import chat as uno
from bot.outbox.send_queue import SendQueue
from bot.platforms.twitch.connection.budget import TwitchBudget
from bot.platforms.twitch.moderation.mod_bans import ModBans
from bot.projections.audience import HiddenNames
from bot.projections.stats import tallying
from bot.runtime import driver
from bot.storage.channel.channel_events import Blocked, TimeoutCancelled
from bot.storage.channel.channel_state import ChannelState
from eventstore import Log
from tests.simulation.auditor import Broken
from tests.simulation.world import GAMES, is_a_show, simulate


@pytest.mark.parametrize("seed", range(20))
def test_every_promise_is_kept(seed):
    assert simulate(seed)["games"] >= GAMES


def test_a_seed_gives_the_same_world_again():
    assert simulate(8) == simulate(8)


def skip_the_sync(log, data):
    log._disk.write_all(log._file, data)


def send_and_hope(queue, message, _outcome, _now):
    queue._sent(message.parts)


def restart_only_the_clock(narrator, _context, match):
    narrator._prompter.start_afresh(match)
    return ()


def top_card_from_a_hand(state):
    return uno.card_line(next(iter(state.hands.values()))[0])


def never_cancel(state, event, apply=ChannelState.apply):
    if not isinstance(event, TimeoutCancelled):
        apply(state, event)


def fold_one_short(game, records):
    match = Match.before(game, records)
    match.replay(records[:-1] or records)
    return match


def with_the_leavers(match, points=tallying.points):
    return Counter(dict.fromkeys(match.board.seated, 1)) | points(match)


def block_but_show(state, event, apply=ChannelState.apply):
    bans = dict(state.bans)
    apply(state, event)
    if isinstance(event, Blocked):
        state.bans.clear()
        state.bans |= bans


UNTOLD = "never heard|did not end"
PLANTED = {
    "a write is not synced": (Log, "_write", skip_the_sync, "before it was synced"),
    "a failed send is not retried": (SendQueue, "settle", send_and_hope, UNTOLD),
    "a restart says nothing": (Narrator, "_recap", restart_only_the_clock, UNTOLD),
    "the budget never waits": (TwitchBudget, "wait", lambda *_, **__: 0, "in a second|over \\d+"),
    "a prompt shows a hand": (uno, "_top", top_card_from_a_hand, "leaked"),
    "a rewind pardons nobody": (ChannelState, "apply", never_cancel, "outlived"),
    "a mod's timeout is ignored": (Penalties, "_overruled", lambda *_, **__: (), "mod's"),
    "a gap is ignored": (ModBans, "missed_events", lambda _: None, "in a gap"),
    "a failed save counts": (
        driver.inputs,
        "GameNotSaved",
        lambda *_: GameSaved(""),
        "synced|fold|crashed",
    ),
    "replay skips a record": (Match, "of", fold_one_short, "fold|did not end"),
    "a ban hides no name": (HiddenNames, "__contains__", lambda *_: False, "hidden name"),
    "a block hides no name": (ChannelState, "apply", block_but_show, "hidden name"),
    "a leaver scores": (tallying, "points", with_the_leavers, "standings"),
    "a chat mode is ignored": (Hearing, "learn", lambda *_: False, "could not be heard"),
}


@pytest.mark.slow
@pytest.mark.parametrize(("owner", "name", "bug", "complaint"), PLANTED.values(), ids=PLANTED)
def test_a_planted_bug_is_caught(monkeypatch, owner, name, bug, complaint):
    monkeypatch.setattr(owner, name, bug)
    with pytest.raises(Broken, match=complaint):
        list(map(simulate, (seed for seed in range(100) if not is_a_show(seed))))
