"""In ghosts, honours, disputes and languages."""

from msgspec.structs import replace

from bot.channel.series import by_hand
from bot.channel.turns import tries
from bot.channel.view import ChannelView
from bot.chat import arguments
from bot.engine import decide
from bot.engine.events import GhostReturned, RunsCounted
from bot.engine.rules import ghosts
from bot.engine.rules.builder import RecordBuilder
from bot.projections import moments
from bot.projections.chat import career_lines, narration
from bot.projections.stats import awards, champions, tallying
from bot.projections.stats.careers import Career, career_of
from bot.projections.stats.standings import Standings
from bot.storage.channel.channel_events import PointsGiven
from bot.storage.channel.channel_state import ChannelState
from tests.simulation.planted.channel_bugs import WRONG_TABLE


def the_shortest_run(match, _dice):
    yield GhostReturned(*min(match.board.runs.items(), key=lambda each: each[1]), 1)


def with_no_bang(players, before, runs):
    return RunsCounted(players, before, (*map(max, before, runs),))


def with_no_return(builder, unasked=RecordBuilder._unasked):
    if not builder.match.crowded:
        builder.match.board.runs = {}
    return unasked(builder)


def tell_before_saving(*given, give=by_hand.give_points, **how):
    steps, answer = give(*given, **how), None
    while True:
        try:
            step = steps.send(answer)
        except StopIteration:
            return
        answer = None if isinstance(step, by_hand.Save) else (yield step)


def for_no_night(state, event, apply=ChannelState.apply):
    state.by_hand.append(event) if isinstance(event, PointsGiven) else apply(state, event)


def with_the_unranked(state, barred=ChannelState.out_of_the_running):
    return barred(state) - state.unranked


def the_oldest_first(nights, most, latest=champions.latest):
    return latest(nights[::-1], most)


def twice_over(match, feats=tallying._feats):
    return [*feats(match)] * 2


def as_if_new(*given):
    return Career(), career_of(*given)[1]


def to_the_champion(table, tallies, choose=awards.choose):
    return tuple(replace(each, place=1) for each in choose(table, tallies))


def with_void_moves(match, number, nights, standing=moments.standing):
    ever = (standing(match.refolded(each.n), number, nights) for each in match.records)
    return {n: moment for each in ever for n, moment in each.items()}


def with_what_was_typed(part, context, declined, note=tries.Tries.note):
    return (replace(each, answer=declined.attempt.rest) for each in note(part, context, declined))


def the_default_move(builder, _move):
    decide._move_for_them(builder, by_clock=False)


def with_every_hand(view, number):
    return replace(view.audience, hands="all", game=number)


def at_once(match, head, proof=narration.proof, **_):
    return proof(match, head, is_final=True)


def as_it_was_typed(_verb, call):
    return call.text


PLANTED = {
    "the shortest run returns": (ghosts, "bring_one_back", the_shortest_run, "wrong ghost"),
    "no ghost returns": (RecordBuilder, "_unasked", with_no_return, "no ghost had returned"),
    "a run is miscounted": (ghosts, "RunsCounted", with_no_bang, "not those of the dice"),
    "points are not saved": (by_hand, "give_points", tell_before_saving, "before it was saved"),
    "points miss the night": (ChannelState, "apply", for_no_night, WRONG_TABLE),
    "the unranked are listed": (Standings, "_ranked", lambda _, scores: scores, WRONG_TABLE),
    "or win a night": (ChannelState, "out_of_the_running", with_the_unranked, "night's result"),
    "an old champion reigns": (champions, "latest", the_oldest_first, "not those of the nights"),
    "a feat counts twice": (tallying, "_feats", twice_over, "titles are not|just earned"),
    "an old title is news": (career_lines, "career_of", as_if_new, "has not just earned"),
    "the champion takes all": (awards, "choose", to_the_champion, "whoever leads in it"),
    "there are no awards": (awards, "MOST_AWARDS", 0, "an award is missing"),
    "a void move is a moment": (moments, "standing", with_void_moves, "void move is a moment"),
    "a champion goes unnoticed": (moments, "reigning", lambda *_: None, "mistakes the champion"),
    "a late try is not noted": (tries, "_has_room", lambda *_: False, "left no trace"),
    "a try keeps its words": (tries.Tries, "note", with_what_was_typed, "too much of chat"),
    "a mod's move is ignored": (decide, "_make_their_move", the_default_move, "that a mod chose"),
    "a page shows the hands": (ChannelView, "audience_of", with_every_hand, "just as the game"),
    "the secret is told at once": (narration, "proof", at_once, "before it was final"),
    "keywords are only English": (arguments, "_in_english", as_it_was_typed, ", and not "),
}
