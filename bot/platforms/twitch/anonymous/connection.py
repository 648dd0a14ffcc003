"""One connection to Twitch's IRC server, under a name that belongs to nobody."""

import asyncio
import secrets
import ssl
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple, NoReturn

import truststore
from irctokens.line import Line

from bot.platforms.console import NoLimit
from bot.platforms.irc.connection import wire
from bot.platforms.irc.connection.errors import Lost
from bot.platforms.irc.connection.pings import Pings
from bot.platforms.irc.connection.transport import Transport
from bot.platforms.twitch.anonymous.room import AnonymousRoom
from bot.platforms.twitch.connection.faults import Fault, Untrusted, tidy
from bot.platforms.twitch.connection.timing import TwitchTiming
from bot.tasks import race


class Address(NamedTuple):
    host: str
    port: int
    tls: bool = True


SERVER = Address("irc.chat.twitch.tv", 6697)
JOINS_AT_ONCE = 20  # Twitch's limit for ten seconds.
NO_ANSWER = "Twitch does not answer for that channel, so it may not exist"


class ReaderRefused(Fault):
    """Twitch would not have a reader without an account."""

    remedy = "If this lasts, Twitch has closed this way in: run `sixshot setup` and log in."


class Connection:
    def __init__(
        self, transport: Transport, timing: TwitchTiming, pings: Pings, read: Callable[[Line], None]
    ) -> None:
        self._transport = transport
        self._timing = timing
        self._pings = pings
        self._read = read
        self._welcomed = asyncio.Event()

    async def listen(self, rooms: Sequence[AnonymousRoom]) -> None:
        """Raises `Fault` when the connection ends."""
        transport, timing = self._transport, self._timing
        transport.write("CAP", "REQ", "twitch.tv/tags twitch.tv/commands")
        transport.write("NICK", f"justinfan{10_000 + secrets.randbelow(90_000)}")
        try:
            await race(
                self._keep_reading(),
                self._keep_joining(rooms),
                transport.keep_alive(timing.silence),
                self._pings.keep_pinging(transport, gap=timing.ping_gap, patience=timing.request),
            )
        except Lost as lost:
            raise Fault(f"the connection to Twitch was lost ({tidy(str(lost))})") from None
        finally:
            self._pings.disconnected()

    async def _keep_reading(self) -> NoReturn:
        while True:
            for line in filter(None, map(wire.parse, await self._transport.read())):
                self._take(line)

    def _take(self, line: Line) -> None:
        match line.command, line.params:
            case "PING", params:
                self._transport.write("PONG", *params[-1:])
            case "PONG", [*_, token]:
                self._pings.ponged(token)
            case "001", _:
                self._welcomed.set()
            case "RECONNECT", _:
                raise Fault("Twitch is restarting its chat server")
            case "CAP", [_, "NAK", *_]:
                raise ReaderRefused("Twitch will not say who is who in chat")
            case "NOTICE", ["*", why]:
                raise ReaderRefused(f"Twitch turned the bot away ({tidy(why)})")
            case _:
                self._read(line)

    async def _keep_joining(self, rooms: Sequence[AnonymousRoom]) -> NoReturn:
        """Twitch says nothing at all to a JOIN that it does not grant."""
        try:
            async with asyncio.timeout(self._timing.request):
                await self._welcomed.wait()
        except TimeoutError:
            raise Fault("Twitch did not answer in time") from None
        while True:
            for first in range(0, len(rooms), JOINS_AT_ONCE):
                asked = [room for room in rooms[first : first + JOINS_AT_ONCE] if not room.id]
                for room in asked:
                    room.awaits_answer = True
                    self._transport.write("JOIN", f"#{room.name}")
                await asyncio.sleep(self._timing.join)
                for room in asked:
                    if room.awaits_answer:
                        room.down(NO_ANSWER)


@asynccontextmanager
async def dialled(timing: TwitchTiming) -> AsyncIterator[Transport]:
    """Raises `Fault`."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if SERVER.tls else None
    try:
        async with asyncio.timeout(timing.request):
            streams = await asyncio.open_connection(
                SERVER.host, SERVER.port, ssl=context, happy_eyeballs_delay=0.25
            )
    except ssl.SSLCertVerificationError as error:
        cause = tidy(getattr(error, "verify_message", None) or str(error))
        raise Untrusted(
            f"this computer does not trust the certificate of {SERVER.host} ({cause})"
        ) from None
    except OSError as error:
        raise Fault(f"Twitch could not be reached ({type(error).__name__})") from None
    transport = Transport(*streams, NoLimit())
    try:
        yield transport
    finally:
        await transport.close()
