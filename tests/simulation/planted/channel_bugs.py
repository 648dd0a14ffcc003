"""In saving, sending, timeouts, nights and the index."""

from collections import Counter

from bot.channel.channel_writes import ChannelWrites
from bot.channel.core import Channel
from bot.channel.effects import NoteAutoSeen, Respond
from bot.channel.inputs import ChannelNotSaved, GameSaved
from bot.channel.moderation.penalties import Penalties
from bot.channel.series.auto_play import AutoPlay
from bot.channel.series.nights import Nights
from bot.channel.turns.hearing import Hearing
from bot.channel.turns.narrator import Narrator
from bot.engine.match import Match
from bot.engine.rules import points
from bot.engine.rules.points import for_backing
from bot.games.uno import chat as uno
from bot.outbox.send_queue import SendQueue
from bot.platforms.twitch.connection.budget import TwitchBudget
from bot.platforms.twitch.moderation.mod_bans import ModBans
from bot.projections.audience import HiddenNames
from bot.projections.stats import index as index_module
from bot.projections.stats import tallying
from bot.projections.stats.index import Index
from bot.projections.stats.standings import Table
from bot.runtime import driver
from bot.storage.channel.channel_events import AutoContinued, Blocked, TimeoutCancelled
from bot.storage.channel.channel_log import ChannelLog
from bot.storage.channel.channel_state import ChannelState
from eventstore import Log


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


def with_the_leavers(match, earned=tallying.points):
    return Counter(dict.fromkeys(match.board.seated, 1)) | earned(match)


def block_but_show(state, event, apply=ChannelState.apply):
    bans = dict(state.bans)
    apply(state, event)
    if isinstance(event, Blocked):
        state.bans.clear()
        state.bans |= bans


def save_no_command(log, entries, at, append=ChannelLog.append):
    append(log, [each for each in entries if not (each.by and each.by.mod)], at)


def save_a_refused_one_later(writes, why, now, failed=ChannelWrites.failed):
    writes._sent += writes.command[1:] if writes.command else ()
    return failed(writes, why, now)


def apply_a_refused_one(channel, item, answered=Channel._channel_answered):
    if isinstance(item, ChannelNotSaved) and channel._channel_writes.command:
        channel._apply(channel._channel_writes.command[1].events)
    return answered(channel, item)


def answer_no_refusal(drive, effect, perform=driver.Driver._perform):
    if not (isinstance(effect, Respond) and effect.why_not):
        perform(drive, effect)


def by_nobody(log, entries, at, append=ChannelLog.append):
    append(log, [each._replace(by=None) for each in entries], at)


def less_the_timed_out(state):
    return frozenset(player for player, ban in state.bans.items() if ban)


def move_up(table, hidden, most=None, rows=Table.rows):
    scores = sorted(table.scores, key=lambda each: each.player in hidden)
    return rows(table._replace(scores=scores), hidden, most)


def by_the_wall_clock(nights, context):
    return context.now.steady_at(nights._lapses_at(context))


def with_players_picks(match):
    return dict.fromkeys(match.called_it, 1) | for_backing(match)


def as_in_sign_ups(match):
    return {fan: points.for_a_pick(match.backs[fan].left) for fan in for_backing(match)}


def keep_the_picks(match, n, event, restore=Match._restore):
    picks = match.backs
    restore(match, n, event)
    match.backs = picks


def log_a_heartbeat(auto, context, keep_up=AutoPlay.keep_up):
    for output in keep_up(auto, context):
        yield AutoContinued(context.now.wall) if isinstance(output, NoteAutoSeen) else output


def skip_the_recount(index, db, scope, counted, catch_up=Index._catch_up):
    has_no_new_game = counted and scope.through <= counted.through and not index._unread
    return has_no_new_game or catch_up(index, db, scope, counted)


def believe_the_file(index, scope, query, open_and_read=Index._open_and_read):
    index._stamp = index._stamp and index_module._stamp(index._folder.index)
    return open_and_read(index, scope, query)


WRONG_TABLE = "not (those|that) of the logs"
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
    "replay skips a record": (Match, "of", fold_one_short, "fold|did not end|secret"),
    "a ban hides no name": (HiddenNames, "__contains__", lambda *_: False, "hidden name"),
    "a block hides no name": (ChannelState, "apply", block_but_show, "hidden name"),
    "a leaver scores": (tallying, "points", with_the_leavers, WRONG_TABLE),
    "a command is not saved": (ChannelLog, "append", save_no_command, "before it was saved"),
    "a refused one is saved": (ChannelWrites, "failed", save_a_refused_one_later, "but it counts"),
    "a refused one is applied": (Channel, "_channel_answered", apply_a_refused_one, "not saved"),
    "a refusal is not answered": (driver.Driver, "_perform", answer_no_refusal, "never answered"),
    "a stop saves nothing": (driver.Driver, "_last_save", driver.Driver._commit, "clean stop"),
    "a record has no author": (ChannelLog, "append", by_nobody, "wrong author"),
    "a timeout costs the night": (ChannelState, "out_of_the_running", less_the_timed_out, "result"),
    "a ban does not": (ChannelState, "out_of_the_running", lambda _: (), "result"),
    "the runner-up moves up": (Table, "rows", move_up, "places have changed"),
    "the wall clock ends a night": (Nights, "_idle_from", by_the_wall_clock, "middle of a game"),
    "a walkover counts": (index_module, "was_played_out", lambda m: m.board.winner, WRONG_TABLE),
    "a player's pick scores": (points, "for_backing", with_players_picks, WRONG_TABLE),
    "sign-ups make a long shot": (points, "for_backing", as_in_sign_ups, WRONG_TABLE),
    "an undo keeps its picks": (Match, "_restore", keep_the_picks, WRONG_TABLE),
    "a held log is noted": (index_module, "is_passing", lambda _: False, WRONG_TABLE),
    "auto play logs a heartbeat": (AutoPlay, "keep_up", log_a_heartbeat, "idle auto play"),
    "a recount is skipped": (Index, "_catch_up", skip_the_recount, WRONG_TABLE),
    "any index is believed": (Index, "_open_and_read", believe_the_file, WRONG_TABLE),
    "a chat mode is ignored": (Hearing, "learn", lambda *_: False, "could not be heard"),
}
