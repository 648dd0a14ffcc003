"""Reporting whom a channel's mods have banned and pardoned.

Each is reported once: a person is banned from the first ban that covers them until the last has
gone, whatever they call themselves meanwhile and however often the bot reconnects.
"""

import math
from collections.abc import Iterable, Iterator

from bot.platforms.irc.connection.dialect import Dialect
from bot.platforms.irc.moderation.masks import Mask
from bot.platforms.irc.moderation.modes import BANS, ChannelModes, Entry
from bot.platforms.irc.network import Network
from bot.platforms.irc.people import ids
from bot.platforms.irc.people.identity import User
from bot.platforms.protocol import Moderated, Person


class Moderation:
    def __init__(self, network: Network, room: str, modes: ChannelModes) -> None:
        self._network = network
        self._room = room
        self._modes = modes
        # Past players' nicks, by id: tens of thousands. Bans are rare, so there is no index.
        self._known: dict[str, str] = {}
        self._departed: dict[str, User] = {}  # Known people: a ban often follows the kick.
        self._banned: dict[str, set[str]] = {}  # The keys of the bans on each person.

    @property
    def knows_anyone(self) -> bool:
        return bool(self._known)

    def know(self, people: Iterable[Person], *, review: bool) -> None:
        news = {each.id: each.login for each in people if self._known.get(each.id) != each.login}
        self._known |= news
        if review and news:
            self._match(self._modes.lists[BANS].values(), news)

    def departed(self, user: User) -> None:
        if self._known and user.address:
            self._departed |= {id_: user for id_ in self._ids_of(user) if id_ in self._known}

    def banned(self, entry: Entry) -> None:
        self._match([entry], self._known)

    def unbanned(self, key: str) -> None:
        for person_id in list(self._banned):
            self._note(person_id, key, applies=False)

    def timeout_cut_short(self, entry: Entry) -> None:
        """A mod has lifted one of the bot's own bans."""
        for player in self._network.people.players_of(self._room):
            if player.id not in self._banned and self._modes.applies(entry, player.latest):
                self._network.report(self._room, Moderated(player.id, 0))

    def review(self) -> None:
        """Compare the whole list with what has been reported."""
        bans = self._modes.lists[BANS]
        self._match(bans.values(), self._known)
        for key in set().union(*self._banned.values()) - bans.keys():
            self.unbanned(key)

    def _match(self, entries: Iterable[Entry], known: dict[str, str]) -> None:
        dialect = self._network.dialect
        bans = [
            entry
            for entry in entries
            if entry.owner != "bot" and not entry.mask.mutes and entry.mask.is_personal(dialect)
        ]
        seen = self._seen() if bans else []
        seen_ids = {person_id for person_id, _ in seen}
        for ban in bans:
            covered = {id_: user for id_, user in seen if ban.mask.covers(user, dialect)}
            # What has been seen of someone outranks the nick that they once played under.
            covered |= {
                id_: user
                for id_, user in _covered_by(known, ban.mask, dialect)
                if id_ not in seen_ids
            }
            for person_id, user in covered.items():
                self._note(person_id, ban.key, applies=not self._modes.excepts(ban, user))

    def _note(self, person_id: str, key: str, *, applies: bool) -> None:
        before = self._banned.pop(person_id, set())
        after = before | {key} if applies else before - {key}
        if after:
            self._banned[person_id] = after
        if bool(after) != bool(before):
            self._network.report(self._room, Moderated(person_id, math.inf if after else 0))

    def _seen(self) -> list[tuple[str, User]]:
        """Everyone whose address the bot has seen, with the id that they go by."""
        people = self._network.people
        present = [(id_, user) for user in people.members(self._room) for id_ in self._ids_of(user)]
        gone = self._departed | {
            player.id: player.latest
            for player in people.players_of(self._room)
            if player.latest.address
        }
        for person_id, _ in present:
            gone.pop(person_id, None)
        return [*present, *gone.items()]

    def _ids_of(self, user: User) -> list[str]:
        """The id that they would play under now, and any other that they are known by."""
        if not user.address:
            return []
        usual, *others = dict.fromkeys(
            [
                *([user.player.id] if user.player else []),
                *([ids.account_id(user.account)] if user.account else []),
                ids.guest_id(user.nick, user.address),
            ]
        )
        return [usual, *(other for other in others if other in self._known)]


def _covered_by(nicks: dict[str, str], mask: Mask, dialect: Dialect) -> Iterator[tuple[str, User]]:
    """Past players, with as much of each user as their id tells. A digest needs a whole address."""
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
    most = math.inf if "*" in pattern else least
    fitting = {id_: dialect.fold(name) for id_, name in names.items() if least <= len(name) <= most}
    matches = set(dialect.matching(pattern, fitting.values()))
    return [id_ for id_, name in fitting.items() if name in matches]
