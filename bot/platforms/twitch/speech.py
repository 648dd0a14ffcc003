"""Saying one line in a channel, for both the running bot and the doctor."""

from typing import Any

from msgspec import Struct

from bot.platforms.protocol import Refused, Retry
from bot.platforms.twitch.connection.faults import faults, tidy
from bot.platforms.twitch.login.lifetime import Account

LONGEST_MESSAGE = 500
TOO_LONG = Refused(f"Twitch takes at most {LONGEST_MESSAGE} characters in a message")
# Twitch publishes no list of drop codes. These are parts of the ones that time will cure.
PASSING_DROPS = ("ratelimit", "slowmode", "duplicate")


class Drop(Struct, frozen=True):
    """Why Twitch took a line and did not show it. Either part may be empty."""

    code: str
    message: str

    @property
    def outcome(self) -> Retry | Refused:
        if not (self.code or self.message):
            return Refused("Twitch dropped the message and gave no reason")
        why = f"Twitch dropped the message: {tidy(self.message or self.code)}"
        passing = any(part in self.code.replace("_", "") for part in PASSING_DROPS)
        return Retry(why) if passing else Refused(why)


async def post_line(account: Account, channel_id: str, text: str) -> Drop | None:
    """None if it was said, which any 2xx means unless it says otherwise. Raises `Fault`."""
    with faults():
        answer: Any = await account.client.http.post_chat_message(
            broadcaster_id=channel_id, sender_id=account.id, message=text, token_for=account.id
        )
    match answer:
        case {"data": [{"is_sent": False, "drop_reason": dict(reason)}]}:
            return Drop(str(reason.get("code") or ""), str(reason.get("message") or ""))
        case {"data": [{"is_sent": False}]}:
            return Drop("", "")
        case _:
            return None
