"""Tells the talk that may follow a command from words that would change what it means.

No command acts on just the part of its argument that it understood. It may pass over talk, but
it refuses a slip of the finger in a word that matters, and a word that contradicts the rest.
"""

import re
from collections.abc import Iterable

from bot.chat.clean import lowered, without_smileys

# What the bot suggests typing to get a repeated command past Twitch.
AGAIN = "again"

_COMMON_TALK = re.compile(
    rf"{AGAIN}|an?|the|my|me|i|it|this|that|is|in|on|of|for|to|too|and|then|now|here|go|you|u|will"
    r"|please|pl[sz]|thanks|thx|ty|sorry|ok|okay|yes|yeah|yay|nice|fine|gg|gl|ez|lol|lmao|(?:ha)+"
    r"|(?:he)+|o7|kappa|keepo|kekw|lulw?|omegalul|pog|poggers|sadge|copium|clap|kreygasm"
)
_EMOTE = re.compile(r"[^\W\d_]*[a-z]{2}[A-Z]\w*|\d[A-Z][a-z]{2,}")  # PogChamp, catJAM, 4Head
_NEGATION = re.compile(r"not|don['’]?t|never|except|instead")
PUNCTUATION = "@.,!?:;…\"'“”‘’<>()"


def words_in(text: str) -> list[str]:
    """Without smileys, emoji and the punctuation round each word."""
    words = (word.strip(PUNCTUATION) for word in without_smileys(text).split())
    return [word for word in words if any(map(str.isalnum, word))]


def is_talk(word: str) -> bool:
    """True only if it is surely an emote or small talk. Most words are neither sure nor slips."""
    return bool(_COMMON_TALK.fullmatch(lowered(word)) or _EMOTE.fullmatch(word))


def is_negation(word: str) -> bool:
    return _NEGATION.fullmatch(lowered(word)) is not None


def is_slip(word: str, meaningful: Iterable[str]) -> bool:
    """Whether it is one of these words mistyped. Too much is close to a word of two letters."""
    typed = lowered(word)
    if len(typed) < 3 or _COMMON_TALK.fullmatch(typed):
        return False
    return any(len(meant) >= 3 and _one_edit_apart(typed, meant) for meant in meaningful)


def _one_edit_apart(one: str, other: str) -> bool:
    """A letter is added, missing or wrong, or two have changed places."""
    if one == other or abs(len(one) - len(other)) > 1:
        return False
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    swapped = one[1::-1] + one[2:]
    return one[1:] in (other, other[1:]) or other in (swapped, other[:1] + one)
