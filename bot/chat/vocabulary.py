"""The commands' names, which a streamer may change or switch off."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from bot.advice import InTerminal, Key, Mistake
from bot.chat.clean import clean, lowered
from bot.chat.verbs import COMMON_VERBS, all_verbs
from bot.engine.verbs import Games, Verb

_NOT_NEEDED = (
    *("back", "leave", "rules", "next", "kick"),
    *("audit", "why", "fair"),
    *("me", "stats", "top", "night", "champions", "points", "unrank", "rank"),
)
# A config from before these existed may have given the name to another. Then `undo` is `undo2`.
_ADDED_LATER = (
    *("help", "auto", "block", "unblock", "seat", "double"),
    *("undo", "why", "replay", "fair"),
    *("me", "night", "champions", "points", "unrank", "rank"),
)

Names: TypeAlias = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Vocabulary:
    prefix: str
    verbs: tuple[Verb, ...]
    names: Names  # Each verb's names; the first is the one shown.
    off: frozenset[str] = frozenset()  # These are in neither `verbs` nor `names`.

    @classmethod
    def of(
        cls, games: Games, changes: Mapping[str, object], local: Names | None = None
    ) -> "Vocabulary":
        """A language's `local` names go before the English, and a streamer's replace both.

        Raises ValueError, with the key and a remedy.
        """
        prefix = changes.get("prefix", "!")
        if not isinstance(prefix, str) or not re.fullmatch(r"(?!/)[^\s@]{1,8}", prefix):
            raise Mistake(
                "commands.prefix", 'must be 1 to 8 characters with no space, @ or /, as "!".'
            )
        verbs = tuple(all_verbs(games))
        known = dict.fromkeys(verb.name for verb in verbs)
        for name in changes:
            if name not in (*known, "prefix"):
                raise Mistake(
                    f"commands.{name}", f"is not a command. Use one of: {', '.join(known)}."
                )
        off = frozenset(name for name in changes if changes[name] is False)
        if needed := off - optional_verbs(games):
            raise Mistake(
                f"commands.{min(needed)}",
                "cannot be switched off, since games need it. Give it another name instead.",
            )
        verbs = tuple(verb for verb in verbs if verb.name not in off)
        names = {
            verb.name: _names(verb.name, changes.get(verb.name, verb.name), prefix)
            for verb in verbs
        }
        taken = {name for verb in names if verb in changes for name in names[verb]}
        for verb in taken.intersection(_ADDED_LATER, names).difference(changes):
            names[verb] = (f"{verb}2",)
        for verb, its_own in (local or {}).items():
            if verb in names and changes.get(verb, True) is True:
                free = (name for name in its_own if lowered(name) not in map(lowered, taken))
                names[verb] = (*dict.fromkeys([*free, *names[verb]]),)
        _check_distinct(names, [verb.name for verb in verbs if verb.place == "after_rr"])
        _check_distinct(names, [verb.name for verb in verbs if verb.place != "after_rr"])
        return cls(prefix, verbs, names, off)

    def spell(self, verb: str) -> str:
        """The command as it should be typed."""
        return self._spellings[verb]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        rr = f"{self.names['rr'][0]} "
        return {
            verb.name: f"{self.prefix}{rr * (verb.place == 'after_rr')}{self.names[verb.name][0]}"
            for verb in self.verbs
        }


def optional_verbs(games: Games) -> set[str]:
    """Those that every game can be played without. Of a game's own, any that is not a move."""
    own = (verb for verb in all_verbs(games) if verb not in COMMON_VERBS)
    return {*_NOT_NEEDED, *(verb.name for verb in own if verb.when != "play")}


def _names(verb: str, given: object, prefix: str) -> tuple[str, ...]:
    if given is True:
        return (verb,)
    names = given if isinstance(given, list) else [given]
    words = [clean(name).removeprefix(prefix).casefold() for name in names if isinstance(name, str)]
    if not words or len(words) < len(names) or any(len(word.split()) != 1 for word in words):
        raise Mistake(
            f"commands.{verb}",
            "must be one word for each name.",
            InTerminal(' In the file, write it in quotes, or a list: ["a", "b"].'),
        )
    return tuple(word.strip() for word in words)


def _check_distinct(names: Names, verbs: list[str]) -> None:
    owners: dict[str, str] = {}
    for verb in verbs:
        for name in names[verb]:
            if owners.setdefault(name, verb) != verb:
                other = Key(f"commands.{owners[name]}")
                raise Mistake(f"commands.{verb}", "and ", other, f' are both "{name}". Rename one.')
