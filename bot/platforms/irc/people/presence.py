"""Following other people as they come, go, speak and change their names."""

from collections.abc import Sequence

from irctokens.line import Line

from bot.engine.house_rules import Entry
from bot.platforms.irc.channel import IrcChannel
from bot.platforms.irc.network import Network
from bot.platforms.irc.people.identity import Player, User
from bot.platforms.protocol import Aliased, Quit, Renamed, Said


class Presence:
    """An `account` is None when the server did not say, and `*` when it said there is none."""

    def __init__(self, network: Network, channels: Sequence[IrcChannel]) -> None:
        self._network = network
        self._people = network.people
        self._channels = {channel.name: channel for channel in channels}

    def listed(self, channel: IrcChannel, names: str) -> None:
        for entry in names.split():
            ranks, name = self._network.dialect.unprefix(entry)
            nick, _, address = name.partition("!")
            if self._network.is_me(nick):
                channel.set_ranks(self._network.me, ranks)
            elif nick:
                channel.set_ranks(self._people.meet(nick, address), ranks)

    def described(self, nick: str, address: str, account: str | None) -> None:
        if user := self._people.user(nick):
            self._update(user, address, "*" if account == "0" else account)

    def said(self, channel: IrcChannel, line: Line, text: str) -> None:
        network = self._network
        user = self._sender(line, "*" if network.dialect.tags_accounts else None)
        player = self._people.identify(user, channel.name)
        channel.commanded_by(user)
        person = network.person(player.id, user, channel.name)
        message = (line.tags or {}).get("msgid") or None
        network.report(channel.name, Said(person, text, message, _groups(user, channel.name)))
        # With every command, since any of them may be the one that gives them a seat.
        for alias in player.aliases:
            network.report(channel.name, Aliased(player.id, alias))

    def joined(self, channel: IrcChannel, line: Line, account: str | None) -> None:
        user = self._sender(line, account)
        user.left_as_op = False
        channel.set_ranks(user, "")
        if user.player:
            channel.player_seen(user.player.id)

    def parted(self, channel: IrcChannel, line: Line) -> None:
        self._left(self._sender(line), [channel])

    def kicked(self, channel: IrcChannel, nick: str) -> None:
        if user := self._people.user(nick):
            self._left(user, [channel])

    def quit(self, line: Line, *, split: bool) -> None:
        user = self._sender(line)
        self._left(user, self._channels_of(user), split=split)

    def renamed(self, line: Line, nick: str) -> None:
        user = self._sender(line)
        before = user.player
        self._people.rename(user, nick)
        if (player := user.player) is None:
            return
        for channel in self._channels_of(user):
            if before and before is not player and not before.online:
                self._network.report(channel.name, Quit(before.id))
            channel.player_seen(player.id)
            person = self._network.person(player.id, user, channel.name)
            self._network.report(channel.name, Renamed(person))

    def account_changed(self, line: Line, account: str) -> None:
        self._update(self._sender(line), "", account)  # Its tag may name the account before.

    def moved(self, line: Line, address: str) -> None:
        self._update(self._sender(line), address, None)

    def _sender(self, line: Line, account: str | None = None) -> User:
        address = address_of(line)
        user = self._people.meet(line.hostmask.nickname, address)
        self._update(user, address, (line.tags or {}).get("account") or account)
        return user

    def _update(self, user: User, address: str, account: str | None) -> None:
        before = user.address, user.account, user.player
        aliases = user.player.aliases if user.player else []
        user.address = address or user.address
        if account:
            user.account = None if account == "*" else account
        player = self._people.recognise(user)
        if player and (user.address, user.account, player) != before:
            self._report_aliases(player, told=aliases)
            for channel in self._channels_of(user):
                channel.player_seen(player.id)

    def _report_aliases(self, player: Player, *, told: list[str]) -> None:
        for alias in player.aliases:
            if alias not in told:
                for room in player.spoke:
                    self._network.report(room, Aliased(player.id, alias))

    def _left(self, user: User, channels: list[IrcChannel], *, split: bool = False) -> None:
        for channel in channels:
            channel.departed(user, split=split)
        if not user.ranks:
            self._people.forget(user)

    def _channels_of(self, user: User) -> list[IrcChannel]:
        return [self._channels[name] for name in user.ranks]


def _groups(user: User, room: str) -> tuple[Entry, ...]:
    """Any rank lets one speak as voice does."""
    accounts: tuple[Entry, ...] = ("accounts",) if user.account else ()
    return (*accounts, "voiced") if user.ranks.get(room) else accounts


def address_of(line: Line) -> str:
    return (line.source or "").partition("!")[2]
