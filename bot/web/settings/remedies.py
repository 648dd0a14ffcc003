"""Remedies are written for the terminal. On a page they name its buttons and boxes instead."""

import re
from functools import partial

from bot.chat.theme import Theme
from bot.setup.answers import word

_LOG_IN = re.compile(r"([Rr])un `sixshot setup` (?:and log in again|to log in)")
_SETTING = re.compile(r"`?(\w+)`?,? under \[(\w+)\](?: in the config)?(?:, or SIXSHOT_\w+)?")


def for_a_page(text: str, theme: Theme) -> str:
    label = partial(word, theme)

    def button(found: re.Match[str]) -> str:
        return f"{'Press' if found[1].isupper() else 'press'} {label('log_in_again')}"

    def box(found: re.Match[str]) -> str:
        name = label(f"{found[2]}.{found[1]}")
        return f"the box “{name}”" if name else found[0]

    return _SETTING.sub(box, _LOG_IN.sub(button, text)).replace("`sixshot setup`", label("title"))
