"""Who is behind a nick.

A `User` is one connection to the network, and a `Player` is the lasting identity behind it.
- Only someone who has issued a command is a player.
- A logged-in player's id is their account. A guest's is a digest of their user@host and one of
  the nick they first played under, so it can be worked out again after a restart.
- A guest who logs in or changes address has aliases, which find their id after a restart.
- No guest takes an id that another connection holds.
- Everything here has a ceiling, and forgets the longest idle first.
"""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from bot.platforms.irc.people import ids
from bot.platforms.protocol import Person

CEILING = 30_000

_PLAYING = 30 * 60  # Seconds after a command for which someone is taken to be in a game.
_SAME_SITTING = 12 * 3600  # Idle for longer, a guest who has logged in goes by their account.


@dataclass(eq=False, slots=True)
class User:
    nick: str
    address: str = ""  # user@host, once seen.
    account: str | None = None
    ranks: dict[str, str] = field(default_factory=dict)  # For each room that they are in.
    left_as_op: bool = False
    player: "Player | None" = None
    met: int = 0  # Its place in the order of arrivals and commands.

    @property
    def mask(self) -> str:
        return f"{self.nick}!{self.address}"


@dataclass(eq=False, slots=True)
class Player:
    id: str
    latest: User  # Kept after they have gone: someone who walks out can still be timed out.
    online: list[User] = field(default_factory=list)  # An account can be connected twice.
    spoke: dict[str, float] = field(default_factory=dict)  # Their last command in each room.
    last_command: int = 0  # In the same order as `User.met`.
    aliases: list[str] = field(default_factory=list)  # As of their latest connection.

    def user_in(self, room: str) -> User | None:
        return next((user for user in reversed(self.online) if room in user.ranks), None)


class People:
    def __init__(
        self,
        fold: Callable[[str], str],
        clock: Callable[[], float] = time.monotonic,
        ceiling: int = CEILING,
    ) -> None:
        self._fold = fold
        self._clock = clock
        self._ceiling = ceiling
        self._users: OrderedDict[str, User] = OrderedDict()
        self._players: OrderedDict[str, Player] = OrderedDict()
        self._claims: OrderedDict[str, str] = OrderedDict()  # An account or a guest's key, to id.
        self._seated: dict[str, set[str]] = {}  # In each room, as last told.
        self._order = count(1)

    def user(self, nick: str) -> User | None:
        return self._users.get(self._fold(nick))

    def player(self, person_id: str) -> Player | None:
        return self._players.get(person_id)

    def members(self, room: str) -> Iterator[User]:
        return (user for user in self._users.values() if room in user.ranks)

    def players_of(self, room: str) -> Iterator[Player]:
        return (player for player in self._players.values() if room in player.spoke)

    def idle(self, player: Player | None, room: str | None = None) -> float:
        """Seconds since their last command, in this room or in any."""
        times = [at for name, at in player.spoke.items() if room in (None, name)] if player else []
        return self._clock() - max(times, default=-math.inf)

    def is_playing(self, player: Player | None) -> bool:
        return self.idle(player) < _PLAYING

    def seat(
        self, room: str, players: Sequence[Person], aliases: Mapping[str, Sequence[str]]
    ) -> None:
        self._seated[room] = {person.id for person in players}
        for person in players:
            player = self.player(person.id) or self._keep(person.id, User(person.login))
            player.spoke.setdefault(room, self._clock())
            if player.latest.address or not ids.is_guest(person.id):
                continue  # Anything that the bot has seen for itself is newer.
            for name in (person.id, *aliases.get(person.id, ())):
                if digest := ids.address_digest_in(name):
                    self._claim(_key(digest, person.login), person.id)
                elif ids.account_in(name):
                    self._claim(name, person.id)

    def meet(self, nick: str, address: str = "") -> User:
        """The user with this nick. One who is already known keeps their address."""
        user = self.user(nick)
        # The bot sees no QUIT from outside its rooms, so there a nick can change hands unseen.
        if user and not user.ranks and address != user.address:
            self.forget(user)
            user = None
        if user is None:
            self._make_space()
            user = self._users[self._fold(nick)] = User(nick, address, met=next(self._order))
        return user

    def recognise(self, user: User) -> Player | None:
        """Give this user back the identity that they played under, if any."""
        player = (
            self._by_account(user, user.account)
            if user.account
            else user.player or self._as_guest(user)
        )
        self._attach(user, player)
        return player

    def identify(self, user: User, room: str) -> Player:
        """The player behind a command, who may be new."""
        if (player := self.recognise(user)) is None:
            player = self._keep(self._new_id(user), user)
            self._attach(user, player)
        player.spoke[room] = self._clock()
        player.last_command = next(self._order)
        self._players[player.id] = player
        self._players.move_to_end(player.id)
        self._users.move_to_end(self._fold(user.nick))
        return player

    def rename(self, user: User, nick: str) -> None:
        if (stale := self.user(nick)) and stale is not user:
            self.forget(stale)
        if user.player and self._claims.get(_guest_key(user)) == user.player.id:
            del self._claims[_guest_key(user)]
        del self._users[self._fold(user.nick)]
        user.nick = nick
        self._users[self._fold(nick)] = user
        if earlier := self._before_redial(user):
            self._attach(user, earlier)
        self.recognise(user)

    def forget(self, user: User) -> None:
        self._users.pop(self._fold(user.nick), None)
        self._attach(user, None)
        user.ranks.clear()

    def forget_users(self, room: str | None = None) -> None:
        """The bot has lost sight of this room, or of all of them."""
        for user in list(self._users.values()):
            if room is None or (user.ranks.pop(room, None) is not None and not user.ranks):
                self.forget(user)
        if room is None:
            self._users.clear()

    def _before_redial(self, user: User) -> Player | None:
        """Who this guest was until they had to come back under a spare nick, now given up."""
        spare = user.player
        if spare is None or user.account or not ids.is_guest(spare.id) or self._is_seated(spare):
            return None
        earlier = self._as_guest(user)
        # Someone who was here while that player still spoke is a neighbour at the same address.
        if earlier is None or earlier.last_command > user.met:
            return None
        return earlier if self._is_seated(earlier) or self.is_playing(earlier) else None

    def _is_seated(self, player: Player) -> bool:
        return any(player.id in self._seated.get(room, ()) for room in player.spoke)

    def _as_guest(self, user: User) -> Player | None:
        if not user.address:
            return None
        for person_id in (self._claims.get(_guest_key(user), ""), _guest_id(user)):
            if (player := self.player(person_id)) and not self._is_held(player, user):
                return player
        return None

    def _by_account(self, user: User, account: str) -> Player | None:
        own = ids.account_id(account)
        usual = self.player(self._claims.get(own, own))
        if self.is_playing(usual):
            return usual
        # Logging in must not cost a guest the seat they are sitting in.
        for guest in (user.player or self._as_guest(user), usual):
            if guest and ids.is_guest(guest.id) and self.idle(guest) < _SAME_SITTING:
                return guest
        return self.player(own)

    def _is_held(self, player: Player, asker: User) -> bool:
        """Whether it is someone else's, or may be once the server has said who has its nick."""
        namesake = self.user(player.latest.nick)
        unchecked = namesake is not None and not namesake.address
        return unchecked or any(user is not asker for user in player.online)

    def _new_id(self, user: User) -> str:
        if user.account:
            return ids.account_id(user.account)
        return next(id_ for n in count() if (id_ := _guest_id(user, n)) not in self._players)

    def _attach(self, user: User, player: Player | None) -> None:
        if before := user.player:
            before.online.remove(user)
            before.latest = before.online[-1] if before.online else user
        user.player = player
        if player is None:
            return
        player.online.append(user)
        player.latest = user
        if user.account:
            self._claim(ids.account_id(user.account), player.id)
        if ids.is_guest(player.id):
            self._claim(_guest_key(user), player.id)
            player.aliases = list(_aliases(user, player.id))

    def _keep(self, person_id: str, user: User) -> Player:
        if len(self._players) >= self._ceiling:
            for holder in self._players.popitem(last=False)[1].online:
                holder.player = None
        return self._players.setdefault(person_id, Player(person_id, user))

    def _claim(self, key: str, person_id: str) -> None:
        self._claims[key] = person_id
        self._claims.move_to_end(key)
        if len(self._claims) > self._ceiling:
            self._claims.popitem(last=False)

    def _make_space(self) -> None:
        if len(self._users) < self._ceiling:
            return
        # Ranks are told only once, so those who hold one are the last to be forgotten.
        for _ in range(100):
            key, user = self._users.popitem(last=False)
            if not any(user.ranks.values()):
                break
            self._users[key] = user
        self.forget(user)


def _aliases(user: User, guest_id: str) -> Iterator[str]:
    if user.account:
        yield ids.account_id(user.account)
    if user.address and ids.digest(user.address) != ids.address_digest_in(guest_id):
        yield ids.address_alias(user.address)


def _key(address_digest: str, nick: str) -> str:
    return f"{address_digest} {nick.lower()}"


def _guest_key(user: User) -> str:
    return _key(ids.digest(user.address), user.nick)


def _guest_id(user: User, attempt: int = 0) -> str:
    return ids.guest_id(user.nick, user.address, attempt)
