"""What a page is told once, as it connects. When any of it changes, it is made to connect again."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bot.web.control.actions import OpeningForm
from bot.web.overlay.look import OwnLook
from bot.web.words import PageTheme


class OverlayHello(Struct, frozen=True):
    theme: PageTheme
    look: OwnLook


class ListedChannel(Struct, frozen=True):
    key: str
    name: str
    platform: str
    practice: bool


class ControlHello(Struct, frozen=True):
    theme: PageTheme
    forms: list[OpeningForm]
    channels: list[ListedChannel]
    channel: str  # The key of the one on show.
    role: Literal["mod", "streamer"]
    name: str
    extras: Sequence[str]  # The other pages that it may link to.
    usual_port: int  # Which OBS knows. 0 for a mod.
    no_overlay: str  # What `offline` says when the only voice is an overlay, and none is open.


Hello = OverlayHello | ControlHello
