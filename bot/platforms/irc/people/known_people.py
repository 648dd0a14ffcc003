"""Which past players a ban covers, going by nothing but their ids and nicks.

There can be tens of thousands. Bans are rare, so no memory goes on an index.
"""

from collections.abc import Iterator
from math import inf

from bot.platforms.irc.connection.dialect import Dialect
from bot.platforms.irc.moderation.masks import Mask
from bot.platforms.irc.people import ids
from bot.platforms.irc.people.identity import User


def covered_by(nicks: dict[str, str], mask: Mask, dialect: Dialect) -> Iterator[tuple[str, User]]:
    """Each id, with as much of its user as is known. A digest matches only a whole address."""
    nick, _, address = mask.hostmask.partition("!")
    if mask.account:
        accounts = {each: account for each in nicks if (account := ids.account_in(each))}
        found, address = _matching(mask.account, accounts, dialect), ""
    elif not address.strip("*@"):
        found, address = _matching(nick, nicks, dialect), ""
    else:
        digest = ids.digest(address)
        found = [each for each in nicks if digest in each]
        found = [each for each in found if ids.address_digest_in(each) == digest]
    for person_id in sorted(found):
        user = User(nicks[person_id], address, ids.account_in(person_id))
        if mask.covers(user, dialect):
            yield person_id, user


def _matching(pattern: str, names: dict[str, str], dialect: Dialect) -> list[str]:
    """The ids of those names. Most are ruled out by their length, which is quicker."""
    least = len(pattern.replace("*", ""))
    most = inf if "*" in pattern else least
    fitting = {id_: dialect.fold(name) for id_, name in names.items() if least <= len(name) <= most}
    matches = set(dialect.matching(pattern, fitting.values()))
    return [id_ for id_, name in fitting.items() if name in matches]
