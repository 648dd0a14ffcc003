"""twitchio's client, without its handling of tokens.

twitchio 3.3.2 refreshes without a lock, saves only on closing, mistakes an outage for a bad
token, and goes on using the first token it had. So it is given none to keep: every request is
signed here, with whichever token the login holds at that moment.
"""

import logging
from typing import Any, Protocol

import aiohttp
import twitchio
from twitchio.authentication import OAuth
from twitchio.authentication.tokens import ManagedHTTPClient
from twitchio.http import Route

from bot.platforms.twitch.faults import Fault, faults


class Signer(Protocol):
    def access_token(self) -> str: ...

    async def mend(self, token: str, fault: Fault) -> None:
        """Replace this token, if it is the reason for this 401."""


class Client(twitchio.Client):
    def __init__(self, client_id: str, session: aiohttp.ClientSession, signer: Signer) -> None:
        # Below this level it asks for Starlette, which is not needed, and prints whole messages.
        logging.getLogger("twitchio").setLevel(logging.ERROR)
        super().__init__(client_id=client_id, session=session)
        self._http = _SignedHTTP(client_id, session, signer)


class _SignedHTTP(ManagedHTTPClient):
    def __init__(self, client_id: str, session: aiohttp.ClientSession, signer: Signer) -> None:
        super().__init__(client_id=client_id, session=session)
        self._signer = signer

    async def request(self, route: Route) -> Any:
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
        access = route.headers.get("Authorization", "").partition(" ")[2]
        with faults(access, str(route.params.get("refresh_token", ""))):
            return await OAuth.request(self, route)


def http_session(seconds: float) -> aiohttp.ClientSession:
    """A session that gives up after this long; twitchio's own waits five minutes."""
    timeout = aiohttp.ClientTimeout(total=seconds)
    return aiohttp.ClientSession(timeout=timeout, raise_for_status=_stop_at_503)


async def _stop_at_503(response: aiohttp.ClientResponse) -> None:
    # twitchio would send the request again unasked, and the budget would not count it.
    if response.status == 503:
        response.release()
        raise Fault("Twitch answered 503 Service Unavailable", 503)
