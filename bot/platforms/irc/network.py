"""What the rooms of one IRC network share, across its connections."""

from msgspec import Struct

from bot.platforms.irc.connection.budget import IrcBudget
from bot.platforms.irc.connection.dialect import Dialect
from bot.platforms.irc.connection.pings import Pings
from bot.platforms.irc.connection.receipts import Receipts
from bot.platforms.irc.connection.transport import LineQueue, Transport
from bot.platforms.irc.people.identity import People, User
from bot.platforms.irc.settings import IrcSettings
from bot.platforms.protocol import Listener, Person, RoomEvent


class IrcTiming(Struct, frozen=True, kw_only=True):
    """How many seconds the bot gives each thing."""

    answer: float = 30  # For the server to log the bot in, or to answer a JOIN or a ban.
    reply: float = 5  # For the PONG of a probe, or for NickServ.
    echo: float = 5  # At least, and at most twice this, for a private message to be echoed.
    handshake: float = 2  # Before a port is suspected of not speaking TLS.
    silence: float = 20  # Before a PING, and again before giving the connection up.
    first_retry: float = 1
    longest_retry: float = 60
    netsplit: float = 120
    muted: float = 30  # Before speaking again, after a refusal that no mode explains.

    def back_off(self, failures: int) -> float:
        return min(self.first_retry * 2.0 ** min(failures, 20), self.longest_retry)


class Network:
    def __init__(self, settings: IrcSettings, timing: IrcTiming) -> None:
        self.settings = settings
        self.timing = timing
        self.budget = IrcBudget(settings.lines_per_second, settings.burst)
        self.dialect = Dialect()
        self.people = People(self.fold)
        self.me = User(settings.nick)
        self.transport: Transport | None = None  # Set while logged in.
        self.welcomed_at: float | None = None
        self.has_logged_in = False  # Ever, and with every password that is set.
        self.listener: Listener | None = None
        self.requests = LineQueue(urgent=True)
        self.questions = LineQueue(urgent=False)
        self.pings = Pings()
        self.receipts = Receipts(self.fold, self.report)

    def disconnected(self) -> None:
        self.transport = None
        self.requests.clear()
        self.questions.clear()
        self.pings.disconnected()
        self.receipts.clear()
        self.people.forget_users()

    def fold(self, name: str) -> str:
        return self.dialect.fold(name)

    def is_me(self, nick: str) -> bool:
        return self.fold(nick) == self.fold(self.me.nick)

    def wants(self, text: str) -> bool:
        return self.listener is not None and self.listener.wants(text)

    def report(self, room: str, heard: RoomEvent) -> None:
        if self.listener is not None:
            self.listener.hear(room, heard)

    def person(self, person_id: str, user: User, room: str) -> Person:
        return Person(person_id, user.nick, user.nick, self.is_mod(user, room))

    def is_mod(self, user: User, room: str) -> bool:
        return self.dialect.is_op(user.ranks.get(room, "")) or any(
            self._is_host(entry, user) for entry in self.settings.hosts
        )

    def _is_host(self, entry: str, user: User) -> bool:
        if "@" in entry:
            return self.dialect.matches(entry if "!" in entry else f"*!{entry}", user.mask)
        # Anyone can take a nick, so it counts only where there is nothing better to go by.
        name = user.account or ("" if self.dialect.has_accounts else user.nick)
        return self.fold(entry) == self.fold(name)
