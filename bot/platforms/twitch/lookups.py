"""Questions for Twitch, asked by both the running bot and the doctor. Each may raise `Fault`."""

import twitchio

from bot.platforms.twitch.faults import Fault, faults
from bot.platforms.twitch.login import Account
from bot.platforms.twitch.scopes import ROLES

CHECK_SPELLING = "Check its spelling in channels, under [twitch] in the config."


async def channel_id(account: Account, login: str) -> str | None:
    """None if there is no such channel. Asked singly, as one odd name fails a whole batch."""
    try:
        with faults():
            users = await account.client.fetch_users(logins=[login], token_for=account.id)
    except Fault as fault:
        if fault.status != 400:
            raise
        return None
    return next((user.id for user in users if user.name == login), None)


async def moderated_ids(account: Account) -> set[str]:
    """The channels where the account is a mod, its own included."""
    if ROLES not in account.rights:
        raise Fault(f"the bot has no permission to {ROLES.purpose}", 401)
    with faults():
        channels = account.client.create_partialuser(account.id).fetch_moderated_channels(first=100)
        return {account.id} | {channel.id async for channel in channels}


async def chat_modes(account: Account, channel: str) -> twitchio.ChatSettings:
    with faults():
        broadcaster = account.client.create_partialuser(channel)
        return await broadcaster.fetch_chat_settings(token_for=account.id)


def slow_seconds(modes: twitchio.ChatSettings) -> int:
    return (modes.slow_mode_wait_time or 0) if modes.slow_mode else 0
