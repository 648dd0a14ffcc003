"""What `sixshot doctor` says about Twitch with no login."""

import asyncio
from collections.abc import Collection

from bot.platforms.description import CheckOptions, Finding
from bot.platforms.protocol import Connected, Disconnected, RoomEvent
from bot.platforms.twitch.anonymous.platform import AnonymousTwitch
from bot.platforms.twitch.anonymous.room import AnonymousRoom
from bot.platforms.twitch.connection.faults import Fault, sentence
from bot.platforms.twitch.connection.timing import TIMING, TwitchTiming
from bot.platforms.twitch.moderation.restrictions import ChatModes
from bot.platforms.twitch.settings import TwitchSettings
from bot.platforms.twitch.setup.mode_check import mode_findings
from bot.tasks import race

NO_STAKES = Finding(
    "warning",
    "Games are set to have stakes, but with no login nobody can be timed out",
    "Games are played without them. For stakes, log in to Twitch.",
)


async def checkup(
    settings: TwitchSettings, options: CheckOptions, timing: TwitchTiming = TIMING
) -> list[Finding]:
    platform, answers = AnonymousTwitch(settings, timing=timing), _Answers(settings.channels)
    try:
        await race(platform.listen(answers), answers.complete.wait())
    except Fault as fault:
        if not answers.complete.is_set():
            return [Finding("failed", sentence(fault), fault.remedy)]
    findings = [finding for room in platform.rooms for finding in _channel(room)]
    return [*findings, NO_STAKES] if options.stakes else findings


def _channel(room: AnonymousRoom) -> list[Finding]:
    if not room.id:
        what = f"The chat of {room.name} cannot be read: {room.trouble}"
        return [Finding("failed", what, "Check the name against what follows twitch.tv/.")]
    heard = f"The chat of {room.name} can be read with no login. Games run while an overlay is open"
    return [Finding("ok", heard), *mode_findings(room.name, room.restrictions.modes or ChatModes())]


class _Answers:
    """A listener that waits for each channel to be joined or given up on."""

    def __init__(self, channels: Collection[str]) -> None:
        self.complete = asyncio.Event()
        self._awaited = set(channels)

    def wants(self, text: str) -> bool:
        return False

    def hear(self, room: str, event: RoomEvent) -> None:
        if isinstance(event, Connected | Disconnected):
            self._awaited.discard(room)
            if not self._awaited:
                self.complete.set()
