"""The commands' names, which a streamer may change."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.chat.clean import clean
from bot.chat.games import TELLERS

UNDER_RR = (
    *("open", "start", "pause", "resume", "stop", "again", "next", "kick"),
    *("rules", "log", "audit", "stats", "top"),
)
MOVES = tuple(dict.fromkeys(verb for teller in TELLERS.values() for verb in teller.verbs))
FOR_PLAYERS = ("join", "leave", "back", "plan", "hand", *MOVES)
VERBS = ("rr", "rewind", *FOR_PLAYERS, *UNDER_RR)


@dataclass(frozen=True)
class Vocabulary:
    prefix: str
    names: Mapping[str, tuple[str, ...]]  # Each verb's names; the first is the one shown.

    @classmethod
    def of(cls, changes: Mapping[str, object]) -> "Vocabulary":
        """Raises ValueError, with the key and a remedy."""
        prefix = changes.get("prefix", "!")
        if not isinstance(prefix, str) or not re.fullmatch(r"(?!/)[^\s@]{1,8}", prefix):
            raise ValueError(
                'commands.prefix must be 1 to 8 characters with no space, @ or /, as "!".'
            )
        for verb in changes:
            if verb not in (*VERBS, "prefix"):
                raise ValueError(
                    f"commands.{verb} is not a command. Use one of: {', '.join(VERBS)}."
                )
        names = {verb: _names(verb, changes.get(verb, verb), prefix) for verb in VERBS}
        _check_distinct(names, UNDER_RR)
        _check_distinct(names, ("rr", "rewind", *FOR_PLAYERS))
        return cls(prefix, names)

    def spell(self, verb: str) -> str:
        """The command as it should be typed."""
        under = f"{self.names['rr'][0]} " if verb in UNDER_RR else ""
        return f"{self.prefix}{under}{self.names[verb][0]}"


def _names(verb: str, given: object, prefix: str) -> tuple[str, ...]:
    names = given if isinstance(given, list) else [given]
    words = [clean(name).removeprefix(prefix).casefold() for name in names if isinstance(name, str)]
    if not words or len(words) < len(names) or any(len(word.split()) != 1 for word in words):
        raise ValueError(f'commands.{verb} must be one word in quotes, or a list: ["a", "b"].')
    return tuple(word.strip() for word in words)


def _check_distinct(names: Mapping[str, tuple[str, ...]], verbs: tuple[str, ...]) -> None:
    owners: dict[str, str] = {}
    for verb in verbs:
        for name in names[verb]:
            if owners.setdefault(name, verb) != verb:
                raise ValueError(
                    f'commands.{verb} and commands.{owners[name]} are both "{name}". Rename one.'
                )
