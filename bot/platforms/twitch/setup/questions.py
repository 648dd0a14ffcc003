"""What set-up asks about Twitch. The words are the theme's, under `page.setup.twitch`."""

from pathlib import Path

from bot.platforms.description import ConnectionMethod, Question, ShowCode
from bot.platforms.twitch.settings import (
    BUILT_IN_CLIENT_ID,
    ENTRIES,
    ENTRIES_WITH_NO_LOGIN,
    TwitchSettings,
)

REGISTERING = (
    "Open https://dev.twitch.tv/console/apps and log in. Twitch insists on a verified email "
    "address and two-factor authentication: see https://www.twitch.tv/settings/security",
    "Click Register Your Application.",
    "Name: anything that nobody has taken, such as your name followed by 'games'.",
    "OAuth Redirect URLs: type http://localhost and click Add. Sixshot never uses it.",
    "Category: Chat Bot.",
    "Client Type: Public. This matters: with Confidential the login stops working within hours.",
    "Tick I'm not a robot, and click Create.",
    "Click Manage beside your application, and copy the Client ID. You need no secret.",
)


async def _log_in(settings: TwitchSettings, data: Path, show: ShowCode, afresh: bool) -> str:
    from bot.platforms.twitch.login.lifetime import log_in

    return await log_in(settings, data, show, afresh=afresh)


_CLIENT_ID = [] if BUILT_IN_CLIENT_ID else [Question("client_id", steps=REGISTERING)]

METHODS = (
    ConnectionMethod(
        name="twitch_no_login",
        platform="twitch",
        questions=[Question("channels")],
        fixed={"login": False},
        entries=ENTRIES_WITH_NO_LOGIN,
        speaks=False,
    ),
    ConnectionMethod(
        name="twitch_login",
        platform="twitch",
        questions=[Question("channels"), *_CLIENT_ID],
        fixed={"login": True},
        entries=ENTRIES,
        log_in=_log_in,
    ),
)
