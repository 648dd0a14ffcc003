"""The commands with which mods run a game."""

from functools import partial

from msgspec.structs import asdict

from bot.chat import names
from bot.chat.channel_commands import StopAuto
from bot.chat.chatter import is_slip, words_in
from bot.chat.clean import lowered
from bot.chat.house_rules import fields, openings, read_rules
from bot.chat.verbs.declaring import (
    always,
    for_mods,
)
from bot.chat.verbs.two_mods import just_made_last_change
from bot.engine import commands as cmd
from bot.engine.commands import Command
from bot.engine.match import Match
from bot.engine.refusals import Refusal
from bot.engine.verbs import Invocation


def _open(call: Invocation) -> Command:
    return cmd.Open(read_rules(call.text, call.games, call.defaults()))


def _again(call: Invocation) -> Command:
    """Refuses to be told of a change, rather than open the same game without it."""
    match = call.match
    changes = {*openings(call.games), *fields(type(match.rules))} - _names_for(match)
    changes |= {rule.partition("_")[0] for rule in changes}
    words = words_in(call.text)
    if any("=" in word or lowered(word) in changes or is_slip(word, changes) for word in words):
        raise Refusal("same_rules")
    return cmd.Open(match.rules)


def _or_end_auto_play(command: Command, call: Invocation) -> Command | StopAuto:
    """Between two games, it is the next one that the mod wants to hold off."""
    is_between_games = call.latest is None or call.latest.over
    return StopAuto() if call.auto and is_between_games else command


def _next(call: Invocation) -> Command:
    if not call.match.over and (other := just_made_last_change(call, cmd.Next)):
        raise Refusal("just_undone", other=other)
    return cmd.Next()


def _names_for(match: Match) -> set[str]:
    """Its game's, and that of any preset which its rules are in keeping with."""
    rules, presets = asdict(match.rules).items(), match.game.presets
    return {match.game.name, *(name for name in presets if presets[name].items() <= rules)}


def _kick(call: Invocation) -> Command:
    return cmd.Kick(names.find_only(call.match, call.words))


VERBS = (
    for_mods(
        "open",
        _open,
        "Opens sign-ups, with any [house rules](rules.md)",
        arguments="[GAME] [RULE…]",
    ),
    for_mods("start", always(cmd.Start()), "Starts now, if two have joined"),
    for_mods("pause", partial(_or_end_auto_play, cmd.Pause()), "Holds the clock and the moves"),
    for_mods("resume", always(cmd.Resume()), "Goes on with the time that was left, 5 s at least"),
    for_mods("next", _next, "Makes the default move for whoever is up"),
    for_mods("kick", _kick, "Removes a player, who cannot join this game again", arguments="NAME"),
    for_mods(
        "stop",
        partial(_or_end_auto_play, cmd.Stop()),
        "Abandons the game, and ends unattended play",
    ),
    for_mods("again", _again, "Opens another game with the same rules"),
)
