"""The commands for following a game, and for passing the time."""

from contextlib import suppress

from bot.chat import names, queries
from bot.chat.arguments import GAME_NAMES, PERSON
from bot.chat.chatter import AGAIN, is_negation, is_slip, words_in
from bot.chat.clean import lowered
from bot.chat.dice_text import DICE_WORDS
from bot.chat.house_rules import openings
from bot.chat.verbs.declaring import game_if_named, in_game, is_all_talk, question
from bot.engine import commands as cmd
from bot.engine.commands import Command
from bot.engine.refusals import BadPick, Refusal
from bot.engine.verbs import Invocation, Query, Verb


def _back(call: Invocation) -> Command:
    match = call.match
    if not match.may_back(call.player):
        raise BadPick("settled" if match.may_back() else "closed")
    try:
        player = names.find_only(match, call.words)
    except Refusal:
        is_me = names.bare_name(call.text.partition(" ")[0]) == names.ME
        if not (is_me and is_all_talk(call.words[1:])):
            raise BadPick("unclear") from None
        player = call.player
    if not match.is_in(player):
        raise BadPick("unclear")
    return cmd.Back(player)


def _hand(call: Invocation) -> Command | Query:
    match = call.match
    still_secret = match.rules.keeps_secrets and call.player not in match.opened_hands
    if still_secret and _asks_to_open(call.text):
        return cmd.OpenHand()
    if match.game.narration.hand is None:
        raise Refusal("spectator")
    if match.state is None:
        raise Refusal("not_started")
    return queries.ShowHand()


def _asks_to_open(text: str) -> bool:
    """A hand cannot be hidden again, so only the very word opens it."""
    words = [lowered(word) for word in words_in(text)]
    if words[:1] == ["open"] and not any(map(is_negation, words)):
        return True
    if any(word.startswith("open") or is_slip(word, ["open"]) for word in words):
        raise Refusal("hand_what")
    return False


def _status(call: Invocation) -> Query:
    has_words = any(map(str.isalnum, call.text))
    is_known = not has_words or names.bare_name(call.text) in ("status", AGAIN)
    return queries.ShowStatus() if is_known else queries.ShowCommands()


def _rules(call: Invocation) -> queries.ShowRules:
    first = names.bare_name(call.words[0]) if call.words else ""
    if first in openings(call.games) and first not in call.games:
        return queries.ShowRules(first)
    return queries.ShowRules(game_if_named(call))


def _help(call: Invocation) -> Query:
    """Whoever asks for help gets some, whatever else they type."""
    with suppress(Refusal):
        if (rules := _rules(call)).opening:
            return rules
    return queries.ShowHelp(call.player)


VERBS = (
    question(
        "rr",
        _status,
        "Says where the game stands; in a crowd, whether you are in, and your pass or your run",
        place="alone",
        words=("typed.rr",),
    ),
    question(
        "rules",
        _rules,
        "Gives the rules in one message",
        arguments="[GAME]",
        words=(GAME_NAMES,),
    ),
    question(
        "help",
        _help,
        "Says what you can type now; with a game, gives its rules",
        arguments="[GAME]",
        words=(GAME_NAMES,),
    ),
    in_game(
        "back",
        _back,
        "[Picks the winner](rules.md#every-game)",
        arguments="NAME",
        words=(PERSON,),
    ),
    in_game(
        "hand",
        _hand,
        "Sends your hand again; or opens it to the channel for the rest of the game",
        arguments="[open]",
        who="players",
        words=("typed.hand",),
    ),
    Verb(
        "roll",
        lambda call: queries.RollDice(call.text),
        "Rolls up to 100 plain dice of up to a million sides, between games",
        arguments="2d6",
        who="anyone",
        when="idle",
        words=DICE_WORDS,
    ),
)
