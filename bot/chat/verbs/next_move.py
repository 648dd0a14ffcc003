"""`!rr next`, with or without a move. It can put a player out, so no word of it is passed over."""

from bot.chat import arguments, names
from bot.chat.chatter import is_negation, words_in
from bot.chat.verbs.declaring import adds_nothing
from bot.chat.verbs.two_mods import just_made_last_change
from bot.engine.commands import Move, Next
from bot.engine.decide import whoever_is_up
from bot.engine.refusals import Refusal, on_behalf_of
from bot.engine.verbs import Invocation
from bot.engine.waiting import Beat

CROSSING = 3.0  # Seconds that it takes to see a move, and to stop typing.

_FILLERS = "player", "turn", "move", "one", "round", "volley"


def read_next(call: Invocation) -> Next[Move]:
    match, text = call.match, call.text
    if match.over:
        raise Refusal("no_game")
    if other := just_made_last_change(call, Next):
        raise Refusal("just_undone", other=other)
    _check_not_crossed(call)
    first, _, rest = text.partition(" ")
    if not call.find_move(text) and names.exactly(match, first):
        _check_is_up(call, first)
        text = rest
    if not (found := call.find_move(text)):
        if not _is_filler(call, text):
            raise Refusal("next_what")
        return Next()
    player, (verb, text) = whoever_is_up(match), found
    for word in words_in(text):
        if not verb.takes_a_name and names.exactly(match, word):
            _check_is_up(call, word)
        elif is_negation(word) or not (verb.arguments or _is_filler(call, word)):
            raise Refusal("next_what")
    with on_behalf_of(player, match.private_hands):
        move = arguments.read(verb, call._replace(player=player, text=text))
    assert isinstance(move, Move)
    return Next(move)


def _check_not_crossed(call: Invocation) -> None:
    """It was meant for a turn that has just ended, and would take the next player's from them."""
    match = call.match
    if call.lag is None or not match.board.last_change or isinstance(match.waiting, Beat):
        return
    last = match.records[match.board.last_change - 1]
    is_own = last.by is not None and last.by.id == call.player
    if not is_own and 0 <= call.wall_time - last.at.timestamp() < CROSSING:
        raise Refusal("next_crossed")


def _is_filler(call: Invocation, text: str) -> bool:
    return adds_nothing(call._replace(text=text), _FILLERS)


def _check_is_up(call: Invocation, name: str) -> None:
    """A mod who names a player may not have seen that the clock has moved for them."""
    if names.exactly(call.match, name) != (player := whoever_is_up(call.match)):
        raise Refusal("next_not_up", other=player)
