"""What `sixshot doctor` says about a channel's chat modes."""

from bot.platforms.description import Finding
from bot.platforms.twitch.moderation.restrictions import ChatModes


def mode_findings(name: str, modes: ChatModes) -> list[Finding]:
    slow = modes.slow_seconds
    hindrances = [
        (modes.emotes_only, "emote-only mode: viewers cannot type commands", "/emoteonlyoff"),
        (modes.subscribers_only, "subscriber-only mode: others cannot play", "/subscribersoff"),
        (modes.followers_only, "follower-only mode: newcomers cannot play", "/followersoff"),
        (modes.unique, "unique-chat mode: repeats may be dropped", "/uniquechatoff"),
        (slow, f"slow mode: a player must wait {slow} s between two moves", "/slowoff"),
    ]
    return [
        Finding("warning", f"{name} is in {mode}", f"Type {command} in chat before a game.")
        for is_on, mode, command in hindrances
        if is_on
    ] or [Finding("ok", f"No chat mode in {name} gets in the way")]
