"""Who is asking, and whom each route is for. The guard refuses a route that does not say."""

from enum import IntEnum
from typing import NamedTuple

from aiohttp import web

from bot.engine.people import Person


class Role(IntEnum):
    """Each may do all that those before it may."""

    ANYONE = 0  # On this computer, with no key: an overlay.
    BUTTONS = 1  # A Stream Deck.
    MOD = 2
    STREAMER = 3


class Visitor(NamedTuple):
    role: Role
    person: Person  # In whose name they act.

    @property
    def is_streamer(self) -> bool:
        return self.role is Role.STREAMER


class Route(NamedTuple):
    least: Role
    definition: web.RouteDef


VISITOR = web.RequestKey("visitor", Visitor)  # The guard sets it, before any handler runs.


def open_to(least: Role, *definitions: web.RouteDef) -> list[Route]:
    return [Route(least, definition) for definition in definitions]
