"""What to do about a fault, in parts that the terminal and the pages each word in their own way.

The terminal names a key in the config, or a command. A page names a box, or a button.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Self, TypeAlias, assert_never


@dataclass(frozen=True)
class Setting:
    key: str  # Dotted.


@dataclass(frozen=True)
class Key:
    """A setting whose value has a mistake, or a part in one."""

    key: str


@dataclass(frozen=True)
class Switch:
    """The act of turning a setting on or off."""

    key: str
    on: bool


@dataclass(frozen=True)
class Command:
    words: str  # What follows `sixshot`.


@dataclass(frozen=True)
class InTerminal:
    """Words that mean nothing on a page, such as how a file is written."""

    text: str


class Step(Enum):
    LOG_IN = "log in"


Reference: TypeAlias = Setting | Key | Switch | Command | InTerminal | Step


def in_terminal(part: Reference, spell: Callable[[str], str] = "sixshot {}".format) -> str:
    match part:
        case Setting(key):
            section, _, name = key.rpartition(".")
            return f"`{name}` under [{section}]"
        case Key(key):
            return key
        case Switch(key, on):
            section, _, name = key.rpartition(".")
            return f"set {name} = {str(on).lower()} under [{section}]"
        case Command(words):
            return f"`{spell(words)}`"
        case InTerminal(text):
            return text
        case Step.LOG_IN:
            return f"run `{spell('setup')}` and log in again"
        case _:
            assert_never(part)


class Advice(str):
    """As text, it is the terminal's wording. To add to it, make another with it as a part."""

    parts: tuple[str | Reference, ...]

    def __new__(cls, *given: str | Reference) -> Self:
        parts = tuple(part for each in given for part in parts_of(each))
        advice = super().__new__(cls, _joined(parts, in_terminal))
        advice.parts = parts
        return advice


class Mistake(ValueError):
    """In the config. `key` is the subject of a sentence, which the `rest` completes."""

    def __init__(self, key: str, *rest: str | Reference) -> None:
        self.advice = Advice(Key(key), " ", *rest)
        self.key, self.rest = key, rest
        super().__init__(self.advice)

    def within(self, prefix: str) -> "Mistake":
        return Mistake(prefix + self.key, *self.rest)


def worded(text: str, word: Callable[[Reference], str]) -> str:
    """Text that is no `Advice` is the same everywhere."""
    return _joined(parts_of(text), word)


def parts_of(given: str | Reference) -> tuple[str | Reference, ...]:
    return given.parts if isinstance(given, Advice) else (given,)


def _joined(parts: tuple[str | Reference, ...], word: Callable[[Reference], str]) -> str:
    text = ""
    for part in parts:
        piece = part if isinstance(part, str) else word(part)
        opens_sentence = isinstance(part, Switch | Step) and (not text or text.endswith(". "))
        text += piece[:1].upper() + piece[1:] if opens_sentence else piece
    return text
