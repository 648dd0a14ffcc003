"""The doctor's test line. Nothing but speaking shows whether Twitch lets the bot speak."""

import asyncio
import time

from bot.platforms.description import Finding
from bot.platforms.protocol import Retry
from bot.platforms.twitch.connection.budget import TwitchBudget
from bot.platforms.twitch.connection.faults import Fault
from bot.platforms.twitch.login.lifetime import Account
from bot.platforms.twitch.login.scopes import CHAT, LOG_IN_AGAIN
from bot.platforms.twitch.speech import LONGEST_MESSAGE, TOO_LONG, post_line

VERIFY = "Verify a phone number and email address for {bot} at twitch.tv/settings/security."
UNBAN = "In {channel}'s chat, have a mod type /unban {bot}"
MAKE_MOD = "In {channel}'s chat, have the streamer type /mod {bot}, or turn that chat mode off."
WAIT = "Try again in two minutes."
OTHERWISE = f"{VERIFY} Then, in {{channel}}'s chat, have the streamer type /mod {{bot}}"
# Twitch publishes no list of drop codes, so these are looked for in the code and the message.
REMEDIES = [
    (("phone", "verif", "email"), VERIFY),
    (("banned", "timed out", "timedout", "not permitted"), UNBAN),
    (("warn",), "Open {channel}'s chat as {bot}, and acknowledge the warning."),
    (("follower", "subsonly", "subscriber", "emote", "unique", "r9k", "settings"), MAKE_MOD),
]


class SpeechCheck:
    def __init__(self, account: Account, text: str) -> None:
        self._account = account
        self._text = text
        self._budget = TwitchBudget()  # A line in each of many channels could get the bot muted.

    async def check(self, name: str, channel_id: str, *, is_mod: bool) -> Finding:
        failure = f"The bot could not say the test line in {name}"
        if len(self._text) > LONGEST_MESSAGE:
            return Finding("failed", f"{failure}: {TOO_LONG.why}", "Use a shorter one.")
        if CHAT not in self._account.rights:
            return Finding("failed", f"{failure}: it has no permission", LOG_IN_AGAIN)
        self._budget.set_role(name, privileged=is_mod)
        await asyncio.sleep(self._budget.wait(name, time.monotonic(), private=False, urgent=True))
        try:
            drop = await post_line(self._account, channel_id, self._text)
        except Fault as fault:
            if fault.passing:
                return Finding("warning", f"{failure}: {fault}", fault.remedy)
            return Finding("failed", f"{failure}: {fault}", self._remedy(name, str(fault)))
        finally:
            self._budget.spend(name, time.monotonic(), private=False)
        if drop is None:
            return Finding("ok", f"Twitch took the test line in {name}")
        what = f"{failure}: {drop.outcome.why}"
        if isinstance(drop.outcome, Retry):
            return Finding("warning", what, WAIT)
        return Finding("failed", what, self._remedy(name, f"{drop.code} {drop.message}"))

    def _remedy(self, name: str, reason: str) -> str:
        reason = reason.lower().replace("_", " ")
        fitting = (remedy for words, remedy in REMEDIES if any(word in reason for word in words))
        return next(fitting, OTHERWISE).format(bot=self._account.login, channel=name)
