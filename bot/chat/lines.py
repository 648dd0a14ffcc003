"""Something to say, not yet in any words."""

from typing import Any


class Line:
    """A theme's key, and the values for its placeholders.

    `player` and `other` hold an id, `players` and `others` several, and `quote` a person's own
    words. Any other value is a number, plain text, another line or a list of these.
    """

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key = key
        self.values = values

    def __repr__(self) -> str:
        return f"Line({self.key!r}, {self.values!r})"
