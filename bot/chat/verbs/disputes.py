"""The commands for settling a dispute."""

import re

from bot.chat import names, queries
from bot.chat.arguments import PERSON
from bot.chat.channel_commands import Replay
from bot.chat.verbs.declaring import adds_nothing, for_mods, is_all_talk, question
from bot.chat.verbs.two_mods import just_did, just_made_last_change
from bot.engine import commands as cmd
from bot.engine.commands import Command
from bot.engine.refusals import Refusal
from bot.engine.rules import rewinds
from bot.engine.verbs import Invocation

MAX_REASON = 100

_NUMBER = re.compile(r"#?([0-9]{1,9})[.,:!?]*")
_THE_GAME_BEFORE = ("last", "previous", "prev")
_LOOKING_BACK = ("typed.log", PERSON)
_FILLERS = ("game", "move", "moves", "from")

# After a move's number or a name, these make it a count or a range: "3 moves", "7 to 9", "bob 7".
_NOT_A_REASON = re.compile(
    r"(?:moves?|turns?|steps?|times|back)(?: back| ago| please)?\W*$"
    r"|(?:(?:to|and|or|move|[-&]) ?)?#?\d+\W*$",
    re.I,
)


def _rewind(call: Invocation) -> Command:
    match, first = call.latest, call.text.partition(" ")[0]
    if match is None:
        raise Refusal("nothing_to_rewind")
    if not first:
        _check_not_just_rewound(call, bare=True)
        return cmd.Rewind(rewinds.bare_target(match), bare=True)
    reason = call.text[len(first) :].strip()[:MAX_REASON]
    if _NOT_A_REASON.match(call.english(reason, "typed.log", "typed.joining")):
        raise Refusal("rewind_what")
    if number := _NUMBER.fullmatch(first):
        return cmd.Rewind(int(number[1]), reason=reason)
    player = names.exactly(match, first)
    second_player = names.exactly(match, after_and(call, reason))
    if player is None or second_player not in (None, player):
        raise Refusal("rewind_what")
    _check_not_just_rewound(call, bare=False)
    return cmd.Rewind(rewinds.named_target(match, player), player, reason=reason)


def after_and(call: Invocation, reason: str) -> str:
    """What may be a second name, as in "ann and bob"."""
    first, _, rest = reason.partition(" ")
    return rest if call.english(first, "typed.joining") in ("and", "or", "&") else reason


def _check_not_just_rewound(call: Invocation, *, bare: bool) -> None:
    """Without a number, a second rewind would void moves that were not at fault."""
    other = just_made_last_change(call, cmd.Rewind)
    if bare and not other:  # The move may have been made again already.
        other = just_did(call, lambda done: isinstance(done, cmd.Rewind) and done.bare)
    if other:
        raise Refusal("just_rewound", other=other)


def _undo(call: Invocation) -> Command:
    """`!rr undo 12` is surely meant as a rewind, and two mods who see one slip mean one undo."""
    if call.latest is None:
        raise Refusal("nothing_to_undo")
    if not adds_nothing(call) or re.search(r"\d", call.text):
        raise Refusal("undo_what")
    if other := just_did(call, lambda done: isinstance(done, cmd.Undo)):
        raise Refusal("just_undone", other=other)
    return cmd.Undo()


def _what_to_look_at(call: Invocation) -> tuple[bool, int | None, str]:
    """Whether it is the game before, a move's number, and a name. `@last` is a name."""
    last, moves = False, []
    others: list[str] = []
    for word in call.words:
        if number := _NUMBER.fullmatch(word):
            moves.append(int(number[1]))
        elif not word.startswith("@") and names.bare_name(word) in _THE_GAME_BEFORE:
            last = True
        elif call.latest and names.exactly(call.latest, word):
            others.insert(0, word)
        elif (
            names.bare_name(word) == names.ME and call.latest and call.player in call.latest.joined
        ):
            others.insert(0, call.latest.people[call.player].login)
        elif not (is_all_talk([word]) or names.bare_name(word) in _FILLERS):
            others.append(word)
    if len(moves) > 1:
        raise Refusal("one_move")
    return last, next(iter(moves), None), next(iter(others), "")


def _is_the_game_before(call: Invocation) -> bool:
    return any(names.bare_name(word) in _THE_GAME_BEFORE for word in call.words)


def _replay(call: Invocation) -> Replay:
    last, move, name = _what_to_look_at(call)
    if name:
        raise Refusal("replay_what")
    return Replay(last, move)


VERBS = (
    for_mods(
        "rewind",
        _rewind,
        "[Takes moves back](disputes.md#rewinding)",
        arguments="[N | NAME] [reason]",
        place="either",
        verbatim=True,
    ),
    for_mods("undo", _undo, "Takes back the latest rewind, if no move has been made since"),
    question(
        "log",
        lambda call: queries.ShowLog(*_what_to_look_at(call)),
        "Lists the last six moves; those around move N; a player's; or the end of the game before",
        arguments="[N | NAME | last]",
        words=_LOOKING_BACK,
    ),
    question(
        "why",
        lambda call: queries.ShowWhy(*_what_to_look_at(call)),
        "Tells a move in full: its cause, its dice, and whether it stands",
        arguments="[last] N [NAME]",
        words=_LOOKING_BACK,
    ),
    for_mods(
        "replay",
        _replay,
        "Pauses the game, and replays the last five moves on the overlay, or those from move N",
        arguments="[last] [N]",
        words=_LOOKING_BACK,
    ),
    question(
        "audit",
        lambda call: queries.ShowAudit(_is_the_game_before(call)),
        "Names the screw-up, if there is one",
        arguments="[last]",
        words=_LOOKING_BACK,
    ),
    question(
        "fair",
        lambda call: queries.ShowOdds(_is_the_game_before(call)),
        "Sets the channel's bangs against the odds, and says how to check a game's dice",
        arguments="[last]",
        words=_LOOKING_BACK,
    ),
)
