"""The mask that a loser is banned by: the hardest to dodge that hits nobody else."""

import re

from bot.platforms.irc.moderation.masks import Mask
from bot.platforms.irc.network import Network
from bot.platforms.irc.people.identity import Player, User

_BY_NICK = re.compile(r"[^\s:*]\S*!\S+@\S+")
_BY_ADDRESS = re.compile(r"\*![^\s*]+@[^\s*]+")
_ACCOUNT_NAME = re.compile(r"[^\s*?$#:,]+")


def target_for(network: Network, room: str, player: Player, user: User) -> str:
    prefix = network.dialect.account_ban
    if prefix and user.account and _ACCOUNT_NAME.fullmatch(user.account):
        return f"{prefix}{user.account}"
    address = re.sub(r"[*$!#]", "?", user.address)
    by_address = f"*!{address}"
    if _BY_ADDRESS.fullmatch(by_address) and not _hits_others(network, room, player, by_address):
        return by_address
    return f"{user.nick}!{address.partition('@')[0] or '*'}@*"


def is_target(text: str) -> bool:
    """Whether it has one of the forms that `target_for` gives."""
    if account := Mask.parse(text).account:
        return bool(_ACCOUNT_NAME.fullmatch(account))
    return bool(_BY_NICK.fullmatch(text) or _BY_ADDRESS.fullmatch(text))


def _hits_others(network: Network, room: str, player: Player, text: str) -> bool:
    people, mask = network.people, Mask.parse(text)
    members = [user for user in people.members(room) if user.player is not player]
    if not all(user.address for user in members):
        return True  # The server has yet to say where they are.
    others = (other.latest for other in people.players_of(room) if other is not player)
    return any(mask.covers(user, network.dialect) for user in (network.me, *members, *others))
