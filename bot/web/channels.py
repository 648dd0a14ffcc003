"""Which channels a visitor may see. Practice is the streamer's own, and shows their hand."""

from aiohttp import web

from bot.platforms import PLATFORMS
from bot.runtime.driver import Driver
from bot.runtime.practice import Practice
from bot.runtime.runtime import Runtime
from bot.web.server.access import VISITOR, Role, Visitor
from bot.web.server.responses import HttpRefusal


class Channels:
    def __init__(self, runtime: Runtime, practice: Practice | None) -> None:
        self._runtime = runtime
        self._practice = practice

    def seen_by(self, visitor: Visitor) -> list[Driver]:
        """In an order that a platform's restart does not change, with practice last."""
        places = {name: place for place, name in enumerate(PLATFORMS)}
        channels = (
            channel
            for channel in self._runtime.channels.values()
            if visitor.role is not Role.MOD or not self.practice_in(channel)
        )
        return sorted(channels, key=lambda each: places.get(each.platform, len(places)))

    def find(self, visitor: Visitor, asked: str) -> Driver | None:
        """By its key or its name; the first if none is asked for."""
        channels, asked = self.seen_by(visitor), asked.casefold().removeprefix("#")
        found = [each for each in channels if each.key == asked] or [
            each for each in channels if asked in ("", each.name.casefold().removeprefix("#"))
        ]
        return found[0] if found else None

    def find_for(self, request: web.Request) -> Driver | None:
        return self.find(request[VISITOR], request.query.get("channel", ""))

    def asked_for(self, request: web.Request) -> Driver:
        if channel := self.find_for(request):
            return channel
        raise HttpRefusal(404, no_channel(request[VISITOR]))

    def practice_in(self, channel: Driver) -> Practice | None:
        return self._practice if self._practice and self._practice.channel is channel else None


def no_channel(visitor: Visitor) -> str:
    """The notice for them when there is none."""
    return "not_live" if visitor.role is Role.MOD else "no_channel"
