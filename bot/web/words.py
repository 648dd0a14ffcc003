"""The theme, as the pages take it."""

import re
from collections.abc import Iterable

from msgspec import Struct

from bot.chat.languages.built_in import for_viewers
from bot.chat.languages.direction import directed
from bot.chat.theme import Theme
from bot.games import GAMES

_COMMAND = re.compile(r"\{!(\w+)\}")


class PageTheme(Struct, frozen=True):
    art: str  # Which pictures to use.
    words: dict[str, str]  # With their commands spelt. Pages fill the rest.
    language: str


def page_theme(theme: Theme) -> PageTheme:
    """For an overlay or a replay."""
    return _page_theme(theme, for_viewers(tuple(GAMES.values()), "plain"))


def streamers_page_theme(theme: Theme) -> PageTheme:
    """In English, and with the words of the streamer's own pages too."""
    return _page_theme(theme.for_streamer, theme.lines)


def _page_theme(theme: Theme, keys: Iterable[str]) -> PageTheme:
    spell, lines = theme.vocabulary.spell, theme.lines
    words = {
        key.removeprefix("page."): _COMMAND.sub(lambda m: spell(m[1]), directed(lines[key][0]))
        for key in keys
        if key.startswith(("page.", "color.", "card."))
    }
    words |= {f"command.{verb}": spell(verb) for verb in theme.vocabulary.names}
    return PageTheme(theme.base, words, theme.language)
