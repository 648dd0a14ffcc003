"""Twitch: EventSub in and Helix out, or with no login, IRC in and nothing out.

twitchio is slow to load, and most commands never reach Twitch, so it is imported only when used.
"""

from pathlib import Path

from bot.platforms.description import (
    CheckOptions,
    Field,
    Finding,
    KeyHelp,
    PlatformDescription,
    ShowCode,
    Way,
    entry_findings,
)
from bot.platforms.protocol import Platform
from bot.platforms.twitch.settings import (
    ENTRIES,
    ENTRIES_WITH_NO_LOGIN,
    TwitchSettings,
    needs_registration,
)
from bot.platforms.twitch.setup.questions import REGISTERING, interview, log_in


def _create(settings: TwitchSettings, data: Path) -> Platform:
    if not settings.login:
        from bot.platforms.twitch.anonymous.platform import AnonymousTwitch

        return AnonymousTwitch(settings)
    from bot.platforms.twitch.platform import Twitch

    return Twitch(settings, data)


async def _check(settings: TwitchSettings, options: CheckOptions) -> list[Finding]:
    if not settings.login:
        from bot.platforms.twitch.anonymous import checkup as anonymous

        lacking = entry_findings(options, ENTRIES_WITH_NO_LOGIN, "on Twitch with no login")
        return [*await anonymous.checkup(settings, options), *lacking]
    from bot.platforms.twitch.setup.checkup import checkup

    return [*await checkup(settings, options), *entry_findings(options, ENTRIES, "on Twitch")]


async def _log_in_on_a_page(
    settings: TwitchSettings, data: Path, show: ShowCode, afresh: bool
) -> str:
    from bot.platforms.twitch.login import lifetime as login

    return await login.log_in(settings, data, show, afresh=afresh)


_CHANNELS = Field("channels", "names")
_CLIENT_ID = [Field("client_id", "text", steps=REGISTERING)] if needs_registration() else []

DESCRIPTION = PlatformDescription(
    name="twitch",
    title="Twitch",
    place="a Twitch channel",
    settings=TwitchSettings,
    key_help={
        "client_id": KeyHelp("From https://dev.twitch.tv/console/apps. It is no secret."),
        "channels": KeyHelp("Where to host games."),
        "login": KeyHelp("With false the bot only listens, and the overlay does the talking."),
        "hosts": KeyHelp("People who may run games without being mods.", ["a_friend"]),
    },
    kept_keys=("client_id", "channels", "login"),
    create=_create,
    check=_check,
    interview=interview,
    log_in=log_in,
    ways=(
        Way(
            name="twitch_no_login",
            platform="twitch",
            fields=[_CHANNELS],
            fixed={"login": False},
            entries=ENTRIES_WITH_NO_LOGIN,
            speaks=False,
        ),
        Way(
            name="twitch_login",
            platform="twitch",
            fields=[_CHANNELS, *_CLIENT_ID],
            fixed={"login": True},
            entries=ENTRIES,
            log_in=_log_in_on_a_page,
        ),
    ),
)
