"""Twitch, IRC and the console, behind one protocol."""

from typing import Any

from bot.platforms import irc, twitch
from bot.platforms.description import ConnectionMethod, PlatformDescription

PLATFORMS: dict[str, PlatformDescription[Any]] = {
    each.name: each for each in (twitch.DESCRIPTION, irc.DESCRIPTION)
}
METHODS = {method.name: method for each in PLATFORMS.values() for method in each.methods}


def method_of(platform: str, settings: object) -> ConnectionMethod:
    return next(
        method
        for method in PLATFORMS[platform].methods
        if all(getattr(settings, key) == value for key, value in method.fixed.items())
    )
