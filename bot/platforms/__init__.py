"""Twitch, IRC and the console, behind one protocol."""

from typing import Any

from bot.platforms import irc, twitch
from bot.platforms.description import PlatformDescription, Way

PLATFORMS: dict[str, PlatformDescription[Any]] = {
    each.name: each for each in (twitch.DESCRIPTION, irc.DESCRIPTION)
}
WAYS = {way.name: way for each in PLATFORMS.values() for way in each.ways}


def way_of(platform: str, settings: object) -> Way:
    return next(
        way
        for way in PLATFORMS[platform].ways
        if all(getattr(settings, key) == value for key, value in way.fixed.items())
    )
