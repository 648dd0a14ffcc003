"""Puts lines into a theme's words."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, Protocol
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from bot.chat.chatter import AGAIN
from bot.chat.clean import printable
from bot.chat.name_lists import MOST_LISTED, MOST_PINGED, Few, Pinged
from bot.chat.theme import PLACEHOLDER, Theme
from bot.engine.lines import Line, Name, Spelt
from bot.engine.match import Match
from bot.engine.people import PlayerId, name_pattern

MAX_NAME = 32

_split = cache(PLACEHOLDER.split)  # Words and placeholders by turns.


class Hidden(Protocol):
    """The people whose names must not be shown."""

    def __contains__(self, player: PlayerId) -> bool: ...

    def names(self) -> Collection[str]:
        """Theirs, as far as they are known."""


class Renderer(Struct, frozen=True, eq=False):
    theme: Theme
    match: Match | None = None
    variety: int = 0  # Chooses among variants, the same way each time a game is told.
    hidden: Hidden | None = None
    repeated: str | None = None  # A command that Twitch would drop if it were typed as before.
    anonymous: bool = False  # Seat numbers for names, and nobody's own words.

    def plainly(self) -> "Renderer":
        """With nothing that a platform's filter could object to."""
        return replace(self, theme=self.theme.plain, anonymous=True)

    def render(self, line: Line) -> str:
        variants = self.theme.lines[line.key]
        chosen = len(variants) > 1 and crc32(f"{line.key}{self.variety}".encode()) % len(variants)
        # Split before it is filled, so braces in a name or a reason are never placeholders.
        pieces = list(_split(variants[chosen]))
        for at in range(1, len(pieces), 2):
            name = pieces[at]
            if name[0] == "!":
                pieces[at] = self._command(name[1:])
            else:
                pieces[at] = self._value(name, line.values[name])
        return "".join(pieces)

    def render_all(self, lines: Iterable[Line]) -> str:
        return " ".join(filter(None, map(self.render, lines)))

    def name(self, player: PlayerId) -> str:
        match = self.match
        if self.anonymous:
            seats = list(match.board.seated or match.joined) if match else []
            if player not in seats:
                return self.render(Line("word.someone"))
            return self.render(Line("word.seat", number=seats.index(player) + 1))
        person = match.people.get(player) if match else None
        return self._name(Name(player, person.name if person else player))

    def quote(self, text: str) -> str:
        """Somebody's own words, less any hidden name."""
        if text and self.hidden and (names := self.hidden.names()):
            removed = self.render(Line("page.hidden_name"))
            text = name_pattern(names).sub(lambda _: removed, text)
        return printable(text)

    def _name(self, name: Name) -> str:
        if self.hidden and name.player in self.hidden:
            return self.render(Line("page.hidden_name"))
        return printable(name.text)[:MAX_NAME]

    def _command(self, verb: str) -> str:
        spelt = self.theme.vocabulary.spell(verb)
        return f"{spelt} {AGAIN}" if verb == self.repeated else spelt

    def _value(self, name: str, value: Any) -> str:
        if type(value) is int:
            return str(value)
        if isinstance(value, Spelt):
            return self.theme.vocabulary.spell(value.verb)
        if name in ("player", "other"):
            return self.name(value)
        if name in ("players", "others"):
            return self._listed(value, self._ping if isinstance(value, Pinged) else self.name)
        if name == "people":
            return self._listed(value, self._ping, whole=isinstance(value, tuple))
        if name == "quote":
            if self.anonymous:
                return self.render(Line("word.withheld"))
            return self._name(value) if isinstance(value, Name) else self.quote(value)
        if name == "options":
            return self._alternatives([*map(self._text, value)])
        if isinstance(value, tuple):  # Such as a hand, which is never cut short.
            return ", ".join(map(self._text, value))
        return self._listed(value, self._text) if isinstance(value, list) else self._text(value)

    def _ping(self, person: Name | PlayerId) -> str:
        player = person.player if isinstance(person, Name) else person
        if self.anonymous or (self.hidden and player in self.hidden):
            return self.name(player)
        return f"@{self._name(person) if isinstance(person, Name) else self.name(player)}"

    def _text(self, value: object) -> str:
        return self.render(value) if isinstance(value, Line) else printable(str(value))

    def _alternatives(self, texts: list[str]) -> str:
        *others, last = texts
        return self.render(Line("word.or", list=", ".join(others), last=last)) if others else last

    def _listed(
        self, items: Sequence[Any], text_of: Callable[[Any], str], *, whole: bool = False
    ) -> str:
        most = len(items) if whole else MOST_PINGED if isinstance(items, Pinged) else MOST_LISTED
        texts = [*map(text_of, items[:most])]
        if isinstance(items, Few):
            sizes = accumulate(len(f"{text}, ".encode()) for text in texts)
            texts = texts[: max(1, sum(size <= items.room for size in sizes))]
        shown = ", ".join(texts) or self.render(Line("word.nobody"))
        if len(texts) == len(items):
            return shown
        return self.render(Line("word.and_more", list=shown, count=len(items) - len(texts)))
