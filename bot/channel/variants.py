"""Gives each of a line's wordings its turn in chat, from one game to the next.

This is kept only in memory. A retelling, which has just the log, goes by the record's number.
"""

from collections import Counter

from msgspec.structs import replace

from bot.channel.effects import Post
from bot.engine.lines import Line


class Variants:
    def __init__(self, start: int) -> None:
        self._start = start  # So that not every run begins with the same joke.
        self._said = Counter[str]()

    def chosen_for(self, post: Post) -> Post:
        return post if post.template.to else replace(post, lines=[*map(self._next, post.lines)])

    def _next(self, line: Line) -> Line:
        self._said[line.key] += 1
        chosen = Line(line.key, **line.values)
        chosen.variant = self._start + self._said[line.key]
        return chosen
