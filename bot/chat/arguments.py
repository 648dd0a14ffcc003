"""Has a verb read what follows it, in whatever language that was typed."""

import re
from itertools import groupby

from bot.chat import names
from bot.chat.languages.glossary import TYPED
from bot.engine.commands import Command
from bot.engine.verbs import ChannelCommand, Invocation, Query, Verb

GAME_NAMES = "typed.game"
PERSON = "typed.person"
BEFORE_A_NAME = "typed.name"
TALK = "typed.talk"


def read(verb: Verb, call: Invocation) -> Command | ChannelCommand | Query:
    return verb.read(call if verb.verbatim else call._replace(text=_in_english(verb, call)))


def with_games_in_english(call: Invocation, *sections: str) -> str:
    """Up to the first rule that has a value, which may be a mod's own words."""
    head, *rest = re.split("([=:])", call.text, maxsplit=1)
    return "".join([call.english(head, GAME_NAMES, *sections), *rest])


def _in_english(verb: Verb, call: Invocation) -> str:
    """A name is left as it is, though it be a word too."""
    may_name = verb.who == "mods" or verb.takes_a_name

    def sections(place: int, word: str) -> tuple[str, ...]:
        if may_name and (word[0] == "@" or (call.latest and names.exactly(call.latest, word))):
            return ()
        if place == 0 and verb.starts_with_a_name == "always":
            return verb.words
        # In a move a short word is more likely part of it, as the y of "y 5" is.
        is_talk_doubtful = verb.when == "play" or (
            place == 0 and verb.starts_with_a_name == "maybe"
        )
        return (*verb.words, TYPED) if is_talk_doubtful else (*verb.words, TYPED, TALK)

    runs = groupby(
        enumerate(_from_the_name(call) if may_name else call.words), lambda each: sections(*each)
    )
    return " ".join(call.english(" ".join(word for _, word in run), *key) for key, run in runs)


def _from_the_name(call: Invocation) -> list[str]:
    """Without the "a" of "!apoyar a beto", which could be taken for the start of another name."""
    match, words = call.latest, call.words
    if match and words[1:] and call.english(words[0], BEFORE_A_NAME) == "from":
        is_needless = names.exactly(match, words[1]) and not names.exactly(match, words[0])
        return words[1:] if is_needless else words
    return words
