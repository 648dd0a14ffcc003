"""The Twitch questions of `sixshot setup`."""

import asyncio
from contextlib import suppress
from pathlib import Path

from bot.cli.config_text import Keys
from bot.cli.questions import agrees, ask, tell
from bot.platforms.finding import Finding
from bot.platforms.twitch.checkup import checkup
from bot.platforms.twitch.login import log_in
from bot.platforms.twitch.settings import TwitchSettings, login_of, valid_client_id
from bot.table.room import Unusable

_REGISTERING = (
    "Open https://dev.twitch.tv/console/apps and log in. Twitch insists on a verified email "
    "address and two-factor authentication: see https://www.twitch.tv/settings/security",
    "Click Register Your Application.",
    "Name: anything that nobody has taken, such as your name followed by 'games'.",
    "OAuth Redirect URLs: http://localhost (Sixshot never uses it).",
    "Category: Chat Bot.",
    "Client Type: Public. This matters: with Confidential the login stops working within hours.",
    "Tick I'm not a robot, and click Create.",
    "Click Manage beside your application, and copy the Client ID. You need no secret.",
)


def interview(earlier: Keys) -> Keys:
    print()
    usual = ", ".join(earlier.get("channels", ()))
    channels = ask("Your channel's name, as it appears after twitch.tv/", _channels, usual)
    if not earlier:
        print()
        tell("Twitch wants each bot registered as an application. It is free, and done only once:")
        for number, step in enumerate(_REGISTERING, 1):
            tell(step, f"  {number}. ")
        print()
    client_id = ask("Paste the Client ID", _client_id, earlier.get("client_id", ""))
    return {"client_id": client_id, "channels": channels}


def try_out(keys: Keys, data: Path, *, stakes: bool) -> list[Finding]:
    settings = TwitchSettings(**keys)
    try:
        log_in_as_they_wish(settings, data)
    except Unusable as error:
        return [Finding("failed", f"The login did not work: {error}")]
    return asyncio.run(checkup(settings, data, stakes=stakes))


def log_in_as_they_wish(settings: TwitchSettings, data: Path, *, afresh: bool = False) -> None:
    """Raises `Unusable`."""
    while True:
        account = asyncio.run(log_in(settings, data, _show_code, afresh=afresh))
        print()
        if agrees(f"The bot will speak as {account}. Is that right?", usually=True):
            return
        afresh = True


def _show_code(address: str, code: str) -> None:
    print()
    tell(
        "Now log in with the account that the bot should speak as. Your own is simplest. For a "
        "separate bot account, use a private browser window."
    )
    tell(f"Open {address}", "  1. ")
    tell(f"Check that it shows the code {code}, or type it in, and authorize.", "  2. ")
    tell("Waiting for you to do that...")


def _channels(answer: str) -> list[str]:
    with suppress(ValueError):
        return [login_of("channels", name) for name in answer.split(",")]
    raise ValueError("A name has only letters, digits and _. Put commas between several.")


def _client_id(answer: str) -> str:
    if not valid_client_id(answer):
        raise ValueError("A Client ID is a run of about 30 letters and digits. Paste it alone.")
    return answer
