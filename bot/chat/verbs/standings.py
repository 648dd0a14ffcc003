"""The commands about players' records, points and nights."""

from bot.chat import names
from bot.chat.channel_commands import EndNight, StartNight
from bot.chat.chatter import AGAIN, is_talk, words_in
from bot.chat.clean import lowered
from bot.chat.queries import ShowPlace, ShowStats, ShowTop, Span
from bot.chat.verbs.declaring import game_and_others, is_all_talk, question
from bot.engine.lines import Text
from bot.engine.refusals import Refusal
from bot.engine.verbs import ChannelCommand, Invocation, Query

_SPANS: dict[str, Span] = {
    **dict.fromkeys(("tonight", "night"), "tonight"),
    **dict.fromkeys(("month", "monthly"), "month"),
    **dict.fromkeys(("all", "all-time", "alltime", "time"), "all"),
}
_FOR_MODS = {"start": StartNight(), "end": EndNight(), "stop": EndNight()}


def _stats(call: Invocation) -> Query:
    game, others = game_and_others(call)
    name, *rest = others or [AGAIN]
    if not is_all_talk(rest):
        raise Refusal("stats_what", games=Text(", ".join(call.games)))
    if names.bare_name(name) == AGAIN:
        return ShowStats(game, "", call.player)
    name = names.bare_name(name)
    return ShowStats(game, name, call.player if name == names.ME else "")


def _top(call: Invocation) -> Query:
    game, others = game_and_others(call)
    words = words_in(" ".join(others))
    spans = {_SPANS[lowered(word)] for word in words if lowered(word) in _SPANS}
    if len(spans) > 1 or not all(lowered(word) in _SPANS or is_talk(word) for word in words):
        raise Refusal("top_what", games=Text(", ".join(call.games)))
    return ShowTop(game, *spans)


def _night(call: Invocation) -> Query | ChannelCommand:
    first, *rest = [word for word in call.words if words_in(word)] or [AGAIN]
    name = names.bare_name(first)
    if not is_all_talk(rest):
        raise Refusal("night_what")
    if not first.startswith("@"):  # Which is how to ask about a viewer called "end".
        if name in _FOR_MODS:
            return _FOR_MODS[name]
        if name == AGAIN:
            return ShowTop(None, "tonight")
    return ShowPlace(name, call.player if name == names.ME else "")


VERBS = (
    question("stats", _stats, "Gives a player's record in this channel", arguments="[NAME] [GAME]"),
    question(
        "top",
        _top,
        "Lists the five with most wins, or with most [points](nights.md) tonight or this month",
        arguments="[tonight|month|all] [GAME]",
    ),
    question(
        "night",
        _night,
        "Gives the [night's](nights.md) top five, or one person's place. Mods start and end it",
        arguments="[NAME|start|end]",
    ),
)
