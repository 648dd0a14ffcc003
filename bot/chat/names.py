"""Which player a typed name means."""

from collections.abc import Iterator

from bot.chat.chatter import AGAIN, PUNCTUATION, is_talk, words_in
from bot.chat.clean import without_smileys
from bot.engine.lines import MOST_LISTED
from bot.engine.match import Match
from bot.engine.people import PlayerId, folded
from bot.engine.refusals import Refusal

ME = "me"

_BEFORE_A_NAME = ("a", "the", "from", "at", "on")
_LONGEST_NAME = 32


def bare_name(word: str) -> str:
    return folded(word).strip(PUNCTUATION).replace("’", "'").removesuffix("'s")


def only_name(words: list[str]) -> str:
    """A whole name as it was typed, for somebody who need not be in the game."""
    name = words[0].strip(PUNCTUATION) if words else ""
    if not 0 < len(name) <= _LONGEST_NAME or not all(map(is_talk, words_in(" ".join(words[1:])))):
        raise Refusal("one_name")
    return name


def exactly(match: Match, word: str) -> PlayerId | None:
    """The one player with this login or display name, if there is just one."""
    name = bare_name(word)
    players = [player for player in match.named.get(name, ()) if player in match.joined]
    if len(players) > 1:  # A nick has changed hands; whoever wears it now is meant.
        players = [player for player in players if name in match.people[player].known_as]
    return players[0] if len(players) == 1 else None


def find(match: Match, word: str) -> PlayerId:
    """As `exactly`, or else the one living player whose name starts so."""
    if player := exactly(match, word):
        return player
    found: set[PlayerId] = set()
    for player in _starting_with(match, start) if (start := bare_name(word)) else ():
        found.add(player)
        if len(found) > MOST_LISTED:
            raise Refusal("type_more")
    if len(found) > 1:
        raise Refusal("which_player", others=sorted(found))
    if not found:
        raise Refusal("no_such_player")
    return found.pop()


def _starting_with(match: Match, start: str) -> Iterator[PlayerId]:
    """Of those who are in. After a lottery they may be a few among tens of thousands."""
    index = match.named
    if not match.state:
        return filter(match.is_in, index.starting_with(start))
    return (each for each in match.alive for name in index.names_of(each) if name.startswith(start))


def find_only(match: Match, words: list[str]) -> PlayerId:
    """The player whom the first word names. The rest may be talk, but may not name another."""
    player = find(match, words[0] if words else "")
    also_named = (exactly(match, word) for word in words[1:])
    others = {other for other in also_named if other and match.is_in(other)} - {player}
    if others:
        raise Refusal("which_player", others=[player, *sorted(others)])
    return player


def find_if_named(match: Match, text: str) -> PlayerId | None:
    """For commands whose name is optional. A name that fits nobody is refused, never guessed."""
    words = [word for word in without_smileys(text).split() if any(map(str.isalnum, word))]
    while words and _is_filler(words) and not exactly(match, words[0]):
        if bare_name(words.pop(0)) == AGAIN:  # Then emotes may follow with no name before them.
            words = [word for word in words if exactly(match, word) or not is_talk(word)]
    return find_only(match, words) if words else None


def _is_filler(words: list[str]) -> bool:
    """As in "!steal a pass from bob". On its own, "a" may be the start of a name."""
    first = bare_name(words[0])
    return first in ("pass", AGAIN) or (len(words) > 1 and first in _BEFORE_A_NAME)
