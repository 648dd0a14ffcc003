"""Something to say, not yet in any words."""

from typing import Any, NamedTuple


class Name(NamedTuple):
    """Of somebody who need not be in the game."""

    player: str
    text: str


class Spelt(NamedTuple):
    """A command, as this channel has named it."""

    verb: str


class Line:
    """A theme's key, and the values for its placeholders.

    `player` and `other` hold an id, `players` and `others` several, `quote` a person's own words or
    a `Name`, `people` those to ping, and `options` alternatives. Any other value is a number, text,
    another line, or several of these: a long list is cut short, and a tuple never is.
    """

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key = key
        self.values = values

    def __repr__(self) -> str:
        return f"Line({self.key!r}, {self.values!r})"
