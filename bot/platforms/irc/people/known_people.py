"""Past players, and which of them a ban covers, going by nothing but their ids and nicks."""

from collections import defaultdict
from collections.abc import Iterator

from bot.platforms.irc.connection.dialect import Dialect
from bot.platforms.irc.moderation.masks import Mask
from bot.platforms.irc.people import ids
from bot.platforms.irc.people.identity import User
from bot.platforms.protocol import Person

# Before a server has said how it compares names, they are filed as the loosest would.
_LOOSEST = Dialect()


class KnownPeople:
    """Indexed, since a channel can have a hundred bans and tens of thousands of past players."""

    def __init__(self) -> None:
        self._nicks: dict[str, str] = {}
        self._by_nick: defaultdict[str, set[str]] = defaultdict(set)
        self._by_account: defaultdict[str, set[str]] = defaultdict(set)
        self._by_address: defaultdict[str, set[str]] = defaultdict(set)

    def __contains__(self, person_id: str) -> bool:
        return person_id in self._nicks

    def __len__(self) -> int:
        return len(self._nicks)

    def add(self, person: Person) -> bool:
        """Whether they are new, or have a new nick."""
        if self._nicks.get(person.id) == person.login:
            return False
        self._nicks[person.id] = person.login
        self._by_nick[_LOOSEST.fold(person.login)].add(person.id)
        if account := ids.account_in(person.id):
            self._by_account[_LOOSEST.fold(account)].add(person.id)
        elif digest := ids.address_digest_in(person.id):
            self._by_address[digest].add(person.id)
        return True

    def covered_by(self, mask: Mask, dialect: Dialect) -> Iterator[tuple[str, User]]:
        """Each id, with as much of its user as is known. A digest matches only a whole address."""
        nick, _, address = mask.hostmask.partition("!")
        if mask.account:
            found, address = _look_up(self._by_account, mask.account), ""
        elif not address.strip("*@"):
            found, address = _look_up(self._by_nick, nick), ""
        else:
            found = self._by_address.get(ids.digest(address), set())
        for person_id in sorted(found):
            user = User(self._nicks[person_id], address, ids.account_in(person_id))
            if mask.covers(user, dialect):
                yield person_id, user


def _look_up(index: dict[str, set[str]], pattern: str) -> set[str]:
    if "*" not in pattern and "?" not in pattern:
        return index.get(_LOOSEST.fold(pattern), set())
    return set().union(*(index[name] for name in _LOOSEST.matching(pattern, index)))
