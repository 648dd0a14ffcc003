"""The Twitch questions of `sixshot setup`."""

import asyncio
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.platforms.description import Dialogue, Keys
from bot.platforms.twitch.settings import (
    TwitchSettings,
    login_of,
    needs_registration,
    valid_client_id,
)

WITHOUT_A_LOGIN = (
    "Sixshot reads your chat, and the overlay does the talking, so games run only while it is "
    "open. Twitch does not document this way in, and could close it."
)
WHAT_A_LOGIN_ADDS = (
    "With a login the bot also speaks in chat, times losers out for stakes, and whispers hands."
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


def interview(dialogue: Dialogue, earlier: Keys) -> Keys:
    usual = ", ".join(earlier.get("channels", ()))
    channels = dialogue.ask("Your channel's name, as it appears after twitch.tv/", _channels, usual)
    dialogue.tell("")
    dialogue.tell(f"You can play at once, with no login. {WITHOUT_A_LOGIN}")
    dialogue.tell(f"{WHAT_A_LOGIN_ADDS} You can add one later, and keep your stats.")
    client_id = earlier.get("client_id", "")
    usual = (client_id or "yes") if earlier.get("login") else "no"
    how = " Type yes or no, or paste a Client ID" if client_id else ""
    login = dialogue.ask(f"Log in to Twitch?{how}", _login, usual)
    if isinstance(login, str):
        login, client_id = True, login
    elif login and (client_id or needs_registration()):
        client_id = _ask_for_client_id(dialogue, client_id)
    return {"channels": channels, "login": login} | ({"client_id": client_id} if client_id else {})


def _ask_for_client_id(dialogue: Dialogue, earlier: str) -> str:
    if not earlier:
        dialogue.tell("")
        dialogue.tell(
            "Twitch wants each bot registered as an application. It is free, and done only once:"
        )
        for number, step in enumerate(REGISTERING, 1):
            dialogue.tell(step, f"  {number}. ")
        dialogue.tell("")
    return dialogue.ask("Paste the Client ID", _client_id, earlier)


def log_in(dialogue: Dialogue, settings: TwitchSettings, data: Path, *, afresh: bool) -> None:
    """Until it is with the account that they want. Raises `Unusable`."""
    if not settings.login:
        if afresh:
            dialogue.tell("Your config has no login. To add one, run this again: choose replace.")
        return
    from bot.platforms.twitch.login import lifetime as login

    show = partial(_show_code, dialogue)
    while True:
        account = asyncio.run(login.log_in(settings, data, show, afresh=afresh))
        dialogue.tell("")
        if dialogue.agrees(f"The bot will speak as {account}. Is that right?", usually=True):
            return
        afresh = True


def _show_code(dialogue: Dialogue, address: str, code: str) -> None:
    dialogue.tell("")
    dialogue.tell(
        "Now log in with the account that the bot should speak as. Your own is simplest. For a "
        "separate bot account, use a private browser window."
    )
    dialogue.tell(f"Open {address}", "  1. ")
    dialogue.tell(f"Check that it shows the code {code}, or type it in, and authorize.", "  2. ")
    dialogue.tell("Waiting for you to do that...")


def _channels(answer: str) -> list[str]:
    with suppress(ValueError):
        return [login_of("channels", name) for name in answer.split(",")]
    raise ValueError("A name has only letters, digits and _. Put commas between several.")


def _login(answer: str) -> bool | str:
    """A Client ID is a yes, so that answers written for when it was asked for outright still do."""
    if answer.lower() in ("y", "yes", "n", "no"):
        return answer.lower().startswith("y")
    if not valid_client_id(answer):
        raise ValueError("Type yes or no. A Client ID is a run of about 30 letters and digits.")
    return answer


def _client_id(answer: str) -> str:
    if not valid_client_id(answer):
        raise ValueError("A Client ID is a run of about 30 letters and digits. Paste it alone.")
    return answer
