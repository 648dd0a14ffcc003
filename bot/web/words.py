"""The theme, as the pages take it."""

import re

from bot.chat.theme import Theme
from bot.web.frames import Data

_COMMAND = re.compile(r"\{!(\w+)\}")


def look(theme: Theme) -> Data:
    """The pictures to use, and every page line with its commands spelt. Pages fill the rest."""
    words = {
        key.removeprefix("page."): _COMMAND.sub(lambda m: theme.vocabulary.spell(m[1]), variants[0])
        for key, variants in theme.lines.items()
        if key.startswith(("page.", "color."))
    }
    return {"art": theme.base, "words": words}
