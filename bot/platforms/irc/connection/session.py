"""What the server's lines mean, from its welcome until the connection ends."""

import logging
import re
import time
from collections.abc import Sequence
from importlib import metadata

from irctokens.line import Line

from bot.platforms.irc.channel import IrcChannel
from bot.platforms.irc.connection import wire
from bot.platforms.irc.connection.budget import IrcBudget
from bot.platforms.irc.connection.errors import Lost
from bot.platforms.irc.connection.joining import Joiner
from bot.platforms.irc.connection.nickserv import NICKSERV, NickServ
from bot.platforms.irc.connection.transport import Transport
from bot.platforms.irc.moderation.bans import Setter
from bot.platforms.irc.moderation.modes import BANS, EXCEPTIONS, QUIETS
from bot.platforms.irc.moderation.survey import WHO_TOKEN
from bot.platforms.irc.network import Network
from bot.platforms.irc.people.presence import Presence, address_of
from bot.platforms.irc.remedies import way_in

log = logging.getLogger(__name__)

# Two server names. Some servers let anyone quit with these words, so they earn only a short wait.
_NETSPLIT = re.compile(r"[\w*-]+(\.[\w*-]+)+ [\w*-]+(\.[\w*-]+)+")
_NICK = re.compile(r"[^\s,:#&][^\s,]*")
_VERSION_REQUESTS = ("\x01VERSION\x01", "\x01VERSION")  # The closing mark is optional.
_CANNOT_JOIN = frozenset(
    {"403", "405", "437", "470", "471", "473", "474", "475", "476", "477", "479", "489", "520"}
)
_CANNOT_SPEAK = frozenset({"404", "415", "477", "707"})
_CANNOT_TELL = frozenset({"401", "404", "477", "486", "492", "493", "531", "707", "716"})
_CANNOT_BAN = frozenset({"478", "482", "696", "742"})


class Session:
    def __init__(
        self, network: Network, transport: Transport, channels: Sequence[IrcChannel]
    ) -> None:
        self.joiner = Joiner(network, transport, channels)
        self.nickserv = NickServ(network, transport)
        self._network = network
        self._transport = transport
        self._channels = channels
        self._folded = self._fold_names()
        self._presence = Presence(network, channels)
        # Anyone can ask, and must not be able to use up the games' share of the flood limit.
        self._versions = IrcBudget(lines_per_second=1 / 30, burst=3)
        # Just joined, on a server that does not mark history. It replays that in one piece with
        # the JOIN, so whatever comes before its answer to a later line is old.
        self._replaying: set[IrcChannel] = set()

    def take(self, lines: list[str]) -> None:
        wants = self._network.wants
        for raw in lines:
            text = wire.chat_text(raw)
            matters = text is None or wants(text) or text in _VERSION_REQUESTS
            if matters and (line := wire.parse(raw)):
                self._take(line)

    def _take(self, line: Line) -> None:
        match line.command, line.params:
            case "PING", [*_, token]:
                self._transport.write("PONG", token)
            case "PONG", [*_, token]:
                self._end_replays()
                self._network.pings.ponged(token)
            case "ERROR", [*_, why]:
                raise Lost(wire.printable(why))
            case code, [_, *params] if code.isdigit():
                self._replied(code, params)
            case _ if line.source and _NICK.fullmatch(line.hostmask.nickname):
                self._acted(line)

    def _replied(self, code: str, params: list[str]) -> None:
        network = self._network
        match code, params:
            case "004", [_, version, *_]:
                network.dialect.learn_software(version)
            case "005", tokens:
                self._supports(tokens)
            case "396", [host, *_]:
                username = network.me.address.partition("@")[0]
                network.me.address = host if "@" in host else f"{username}@{host}"
            case "900", [_, account, *_]:
                self._account_changed(account)
            case "901", _:
                self._account_changed("*")
            case "352", [_, username, host, _, nick, *_]:
                self._presence.described(nick, f"{username}@{host}", None)
            case "354", [token, username, host, nick, account] if token == WHO_TOKEN:
                self._presence.described(nick, f"{username}@{host}", account)
            case "353", [*_, name, names] if channel := self._joined(name):
                self._presence.listed(channel, names)
            case _, [name, *rest] if channel := self._channel(name):
                self._replied_about(channel, code, rest)
            case "401" | "440", [nick, *_] if self._is_nickserv(nick):
                self.nickserv.missing()
            case _, [nick, *_] if code in _CANNOT_TELL:
                network.receipts.refused(nick)

    def _replied_about(self, channel: IrcChannel, code: str, params: list[str]) -> None:
        why = wire.printable(params[-1]) if params else code
        if not channel.is_joined:
            if code in _CANNOT_JOIN:
                channel.join_refusal = code
                remedy = way_in(code, channel.name, self._network.settings.nick)
                channel.health.begin("outside", f"the bot cannot join ({why})", remedy)
                self.joiner.shut_out(channel)
            return
        match code, params:
            case "366", _ if channel not in self._replaying:
                channel.health.end("outside")
            case "324", [modes, *arguments]:
                self._end_replays()
                channel.modes_changed(modes, arguments, "server")
            case "367", [mask, *rest]:
                channel.listed(BANS, mask, rest[0] if rest else "")
            case "348", [mask, *_]:
                channel.listed(EXCEPTIONS, mask, "")
            case "728", ["q", mask, *_]:
                channel.listed(QUIETS, mask, "")
            case "368", _:
                self._end_replays()
                channel.bans_ended()
            case "315", _:
                channel.who_ended()
            case _ if code in _CANNOT_SPEAK:
                muted = self._network.timing.muted
                channel.health.begin("refused", f"the bot may not speak ({why})", at_most=muted)
            case _ if code in _CANNOT_BAN:
                channel.bans.refused(why)

    def _acted(self, line: Line) -> None:
        actor = line.hostmask.nickname
        by_bot = self._network.is_me(actor)
        match line.command, line.params:
            case "MODE", [name, modes, *arguments] if channel := self._joined(name):
                setter: Setter = "bot" if by_bot else "server" if "." in actor else "mod"
                channel.modes_changed(modes, arguments, setter)
            case "KICK", [name, nick, *_] if channel := self._joined(name):
                if self._network.is_me(nick):
                    self._put_out(channel, f"{wire.printable(actor)} kicked the bot")
                else:
                    self._presence.kicked(channel, nick)
            case "INVITE", [_, name] if channel := self._channel(name):
                self.joiner.invited(channel)
            case _ if by_bot:
                self._bot_acted(line)
            case "PRIVMSG", [to, text] if text in _VERSION_REQUESTS and self._network.is_me(to):
                self._tell_version(actor)
            case "NOTICE", [to, text] if self._is_nickserv(actor) and self._network.is_me(to):
                self.nickserv.said(text)
            case _:
                self._user_acted(line)

    def _bot_acted(self, line: Line) -> None:
        me = self._network.me
        match line.command, line.params:
            case "JOIN", [name, *rest] if (it := self._channel(name)) and not it.is_joined:
                me.address = address_of(line)
                if len(rest) == 2 and rest[0] != "*":
                    me.account = rest[0]
                self._entered(it)
            case "PART", [name, *_] if channel := self._joined(name):
                self._put_out(channel, "the bot was removed from the channel")
            case "NICK", [nick] if _NICK.fullmatch(nick):
                me.nick = nick
                log.info("IRC: the bot's nick is now %s.", wire.printable(nick))
            case "CHGHOST", [username, host]:
                me.address = f"{username}@{host}"
            case "ACCOUNT", [account]:
                self._account_changed(account)
            case "NOTICE", [nick, _]:
                self._network.receipts.echoed(nick)

    def _user_acted(self, line: Line) -> None:
        presence = self._presence
        match line.command, line.params:
            case "PRIVMSG", [name, text] if channel := self._joined(name):
                is_history = channel in self._replaying or "batch" in (line.tags or {})
                if not is_history and self._network.wants(text):
                    presence.said(channel, line, text)
            case "JOIN", [name, *extended] if channel := self._joined(name):
                presence.joined(channel, line, extended[0] if len(extended) == 2 else None)
            case "PART", [name, *_] if channel := self._joined(name):
                presence.parted(channel, line)
            case "QUIT", words:
                presence.quit(line, split=bool(words and _NETSPLIT.fullmatch(words[0])))
                self._vacated(line.hostmask.nickname)
            case "NICK", [nick] if _NICK.fullmatch(nick):
                presence.renamed(line, nick)
                self._vacated(line.hostmask.nickname)
            case "ACCOUNT", [account]:
                presence.account_changed(line, account)
            case "CHGHOST", [username, host]:
                presence.moved(line, f"{username}@{host}")

    def _tell_version(self, nick: str) -> None:
        """By this CTCP reply, networks tell a named bot from a drone."""
        now = time.monotonic()
        if not self._versions.wait("", now, private=True, urgent=True):
            self._versions.spend("", now, private=True)
            reply = f"VERSION Sixshot {metadata.version('sixshot')}, a game bot"
            self._transport.write_encoded(wire.encode_ctcp_reply(nick, reply))
            self._transport.spend()

    def _supports(self, tokens: list[str]) -> None:
        dialect = self._network.dialect
        was_known = dialect.bot_mode
        dialect.learn(tokens)
        self._folded = self._fold_names()
        if dialect.bot_mode and not was_known:
            self._network.requests.add("MODE", self._network.me.nick, f"+{dialect.bot_mode}")

    def _account_changed(self, account: str) -> None:
        self._network.me.account = None if account == "*" else account
        if self._network.me.account:
            self.nickserv.confirmed()
        for channel in self._channels:
            if channel.is_joined:
                channel.check_bots_voice(eased=True)

    def _entered(self, channel: IrcChannel) -> None:
        channel.entered()
        self.joiner.entered(channel)
        if not self._network.dialect.marks_history:
            self._replaying.add(channel)

    def _end_replays(self) -> None:
        while self._replaying:
            self._replaying.pop().health.end("outside")

    def _vacated(self, nick: str) -> None:
        wanted = self._network.settings.nick
        if self._network.fold(nick) == self._network.fold(wanted):
            self._network.questions.add("NICK", wanted)

    def _put_out(self, channel: IrcChannel, why: str) -> None:
        log.warning("IRC %s: %s. Rejoining.", channel.name, why)
        self._replaying.discard(channel)
        channel.reset(why)
        self._network.people.forget_users(channel.name)
        self.joiner.shut_out(channel)

    def _is_nickserv(self, nick: str) -> bool:
        return self._network.fold(nick) == self._network.fold(NICKSERV)

    def _fold_names(self) -> dict[str, IrcChannel]:
        return {self._network.fold(channel.name): channel for channel in self._channels}

    def _channel(self, name: str) -> IrcChannel | None:
        return self._folded.get(self._network.fold(name))

    def _joined(self, name: str) -> IrcChannel | None:
        channel = self._channel(name)
        return channel if channel and channel.is_joined else None
