"""Whom an entry of a ban, quiet or exception list covers, in the spellings of common servers.

An extended ban of any other kind, such as one on real names, is taken to cover nobody.
"""

import re
from ipaddress import ip_address, ip_network
from typing import NamedTuple, Self

from bot.platforms.irc.connection.dialect import ACCOUNT_BAN, Dialect
from bot.platforms.irc.people.identity import User

_TIMED = re.compile(r"^~(?:t|time):\d+:")  # UnrealIRCd
_FORWARD = re.compile(r"(?<=.)\$#.*|(?<=[^:$])#[^!@]*$")  # Solanum; InspIRCd
_MUTE = re.compile(r"^(?:m|mute|~q|~quiet):")  # InspIRCd and Ergo; UnrealIRCd
_IF_GUEST = re.compile(r"^(?:U|unauthed):")  # InspIRCd
_ACCOUNT = re.compile(f"{ACCOUNT_BAN}(.+)")
_NOT_ACCOUNT = re.compile(r"\$~a(?::(.+))?|~(?:a|account):0")  # Solanum; UnrealIRCd

# No real name is spelt like this, so only wildcards can match them.
_ANY_GUEST = User("\0", "\0@\0")
_ANY_ACCOUNT = User("\0", "\0@\0", account="\0")


class Mask(NamedTuple):
    text: str
    mutes: bool = False  # It stops speech only, where a ban also stops joining.
    hostmask: str = "*"
    account: str | None = None  # They must be logged in to a matching account,
    not_account: str | None = None  # or must not be.

    @classmethod
    def parse(cls, text: str) -> Self:
        rest, mutes = _MUTE.subn("", _FORWARD.sub("", _TIMED.sub("", text)))
        if excluded := _NOT_ACCOUNT.fullmatch(rest):
            return cls(text, bool(mutes), not_account=excluded[1] or "*")
        if account := _ACCOUNT.fullmatch("$a:*" if rest == "$a" else rest):
            return cls(text, bool(mutes), account=account[1])
        rest, if_guest = _IF_GUEST.subn("", rest)
        return cls(text, bool(mutes), rest, not_account="*" if if_guest else None)

    def covers(self, user: User, dialect: Dialect) -> bool:
        if self.account and not _has_account(user, self.account, dialect):
            return False
        if self.not_account and _has_account(user, self.not_account, dialect):
            return False
        name = f"{user.nick}!{user.address or '@'}"
        return dialect.matches(self.hostmask, name) or _in_range(self.hostmask, name, dialect)

    def covers_everyone(self, dialect: Dialect) -> bool:
        return self.covers(_ANY_GUEST, dialect) and self.covers(_ANY_ACCOUNT, dialect)

    def is_personal(self, dialect: Dialect) -> bool:
        """False if it shuts out all guests or all accounts, which is aimed at nobody."""
        return not (self.covers(_ANY_GUEST, dialect) or self.covers(_ANY_ACCOUNT, dialect))


def list_key(text: str, dialect: Dialect) -> str:
    """The same for two spellings of one entry: servers may rewrite `~a:` as `~account:`."""
    account = _ACCOUNT.fullmatch(text)
    return dialect.fold(f"account:{account[1]}" if account else text)


def _has_account(user: User, pattern: str, dialect: Dialect) -> bool:
    return user.account is not None and dialect.matches(pattern, user.account)


def _in_range(hostmask: str, name: str, dialect: Dialect) -> bool:
    """For a host written as a block of addresses, like `10.0.0.0/8`."""
    if not hostmask.rpartition("/")[2].isdigit():
        return False
    (pattern, _, block), (who, _, host) = hostmask.rpartition("@"), name.rpartition("@")
    try:
        return ip_address(host) in ip_network(block, strict=False) and dialect.matches(pattern, who)
    except ValueError:
        return False
