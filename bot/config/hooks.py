"""One `[[hooks]]` section of the config. Its address is a secret, and no message may quote it."""

from contextlib import suppress
from typing import Literal, TypeAlias, get_args
from urllib.parse import urlsplit

from msgspec import Struct

from bot.advice import Mistake
from bot.projections.public.public_schema import EventType

Format: TypeAlias = Literal["json", "streamerbot", "firebot", "discord"]

MOST_HOOKS = 20  # Each reads every channel's logs for itself.
EVERY_TYPE: tuple[EventType, ...] = get_args(EventType)
# A message for each move would bury a Discord channel, and run into its limits.
FOR_DISCORD: tuple[EventType, ...] = ("won", "stopped", "rewound", "restored", "night_ended")


def usual_types(form: Format) -> tuple[EventType, ...]:
    return FOR_DISCORD if form == "discord" else EVERY_TYPE


class Hook(Struct, kw_only=True):
    url: str
    format: Format = "json"
    action: str = ""
    on: tuple[EventType, ...] = ()  # The usual ones, if it is left out.

    def __post_init__(self) -> None:
        self.url, self.action = self.url.strip(), self.action.strip()
        self.on = self.on or usual_types(self.format)
        if not _is_an_address(self.url):
            raise Mistake("url", "must be a whole web address, starting with http:// or https://.")
        if self.format == "streamerbot" and not self.action:
            raise Mistake("action", "is missing. Give the name of the Streamer.bot action to run.")
        if self.format != "streamerbot" and self.action:
            raise Mistake("action", 'is only for Streamer.bot. Set format = "streamerbot".')

    def __repr__(self) -> str:
        return f"Hook({self.format}, on={self.on})"


def _is_an_address(url: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(url)
        is_one_word = url.isprintable() and " " not in url
        is_web = parts.scheme in ("http", "https") and parts.port != 0
        return bool(is_one_word and is_web and parts.hostname)
    return False
