"""twitchio's client, without its handling of tokens and of answers.

twitchio 3.3.2 refreshes without a lock, saves only on closing, mistakes an outage for a bad
token, and goes on using the first token it had. So it is given none to keep: every request is
signed here, with whichever token the login holds at that moment. It also repeats a request after
a 503, behind the budget's back, and fails one that succeeded if it cannot parse the body.
"""

import logging
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, Protocol

import aiohttp
import msgspec
import truststore
import twitchio
from twitchio.authentication.tokens import ManagedHTTPClient
from twitchio.http import Route

from bot.platforms.twitch.connection.faults import Fault, faults, tidy


class Signer(Protocol):
    def access_token(self) -> str: ...

    async def mend(self, token: str, fault: Fault) -> None:
        """Replace this token, if it is the reason for this 401."""


class Client(twitchio.Client):
    def __init__(self, client_id: str, session: aiohttp.ClientSession, signer: Signer) -> None:
        # Below this level it asks for Starlette, which is not needed, and prints whole messages.
        logging.getLogger("twitchio").setLevel(logging.ERROR)
        super().__init__(client_id=client_id, session=session)
        self.session = session
        self._http = self._signed = _SignedHTTP(client_id, session, signer)

    def twitch_time(self) -> datetime:
        """Now, to a second, by Twitch's clock: the streamer's may be wrong."""
        return datetime.now(UTC) + self._signed.clock_error


class _SignedHTTP(ManagedHTTPClient):
    def __init__(self, client_id: str, session: aiohttp.ClientSession, signer: Signer) -> None:
        super().__init__(client_id=client_id, session=session)
        self._signer = signer
        self.clock_error = timedelta()

    async def request(self, route: Route) -> Any:
        """The body of a 2xx, which is None if it cannot be read. Anything else is a `Fault`."""
        if route.use_id:
            return await self._send(route)
        token = self._signer.access_token()
        try:
            return await self._send_signed(route, token)
        except Fault as fault:
            if fault.status != 401:
                raise
            await self._signer.mend(token, fault)
            if self._signer.access_token() == token:
                raise
        return await self._send_signed(route, self._signer.access_token())

    async def _send_signed(self, route: Route, token: str) -> Any:
        route.update_headers({"Authorization": f"Bearer {token}"})
        return await self._send(route)

    async def _send(self, route: Route) -> Any:
        headers = route.headers | self.headers
        with faults():
            async with self._session.request(
                route.method, route.url, headers=headers, json=route.json or None
            ) as answer:
                body = await _body(answer)
        with suppress(KeyError, ValueError, TypeError):
            self.clock_error = parsedate_to_datetime(answer.headers["Date"]) - datetime.now(UTC)
        if 200 <= answer.status < 300:
            return body
        raise _refusal(route, answer.status, body)


def http_session(seconds: float) -> aiohttp.ClientSession:
    """A session that trusts what the system does, and gives up on an answer after this long."""
    connector = aiohttp.TCPConnector(ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    return aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout(total=seconds))


async def _body(answer: aiohttp.ClientResponse) -> dict[str, Any] | None:
    try:
        return msgspec.json.decode(await answer.read(), type=dict[str, Any])
    except (aiohttp.ClientError, OSError, ValueError):
        return None


def _refusal(route: Route, status: int, body: dict[str, Any] | None) -> Fault:
    reason = str((body or {}).get("message") or "")
    access = route.headers.get("Authorization", "").partition(" ")[2]
    for secret in filter(None, (access, route.params.get("refresh_token"))):
        reason = reason.replace(str(secret), "***")
    return Fault(f"Twitch answered {status} {tidy(reason)}".strip(), status)
