"""One request to a hook. What comes back is put in our own words: a library's quote the address."""

import ssl
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, Literal, NamedTuple, TypeAlias

import aiohttp
import msgspec
import truststore
from yarl import URL

from bot.config.hooks import Hook

ANSWER_WITHIN = 30.0  # Seconds.
UPLOAD_WITHIN = 180.0  # The stream itself may be using most of the line.
LONGEST_WAIT = 86_400.0  # That a receiver may ask for.

_version = cache(version)

Result: TypeAlias = Literal[
    "delivered",
    "unreachable",
    "certificate",
    "slow",
    "moved",
    "denied",
    "gone",  # Discord says that the webhook is no more, and forbids asking again.
    "rejected",  # It is this event that the receiver will not take.
    "busy",
    "failed",
]


class PostResult(NamedTuple):
    result: Result
    status: int = 0
    wait: float = 0  # Seconds for which the receiver has asked to be left alone.


class Attachment(NamedTuple):
    name: str
    page: bytes


async def send(hook: Hook, body: dict[str, Any], file: Attachment | None, now: float) -> PostResult:
    timeout = aiohttp.ClientTimeout(total=UPLOAD_WITHIN if file else ANSWER_WITHIN)
    try:
        url = URL(hook.url)
        if hook.format == "discord":  # Else it answers before it knows that the message is saved.
            url = url.update_query(wait="true")
        async with (
            aiohttp.ClientSession(timeout=timeout, headers={"User-Agent": _agent(hook)}) as session,
            session.post(url, data=_data(body, file), ssl=_tls(), allow_redirects=False) as answer,
        ):
            return PostResult(
                _result(hook, answer.status), answer.status, _wait(answer.headers, now)
            )
    except TimeoutError:
        return PostResult("slow")
    except aiohttp.ClientSSLError:
        return PostResult("certificate")
    except (aiohttp.ClientError, OSError, ValueError):
        return PostResult("unreachable")


def _data(body: dict[str, Any], file: Attachment | None) -> aiohttp.Payload:
    if file is None:
        return aiohttp.BytesPayload(msgspec.json.encode(body), content_type="application/json")
    payload = msgspec.json.encode(body | {"attachments": [{"id": 0, "filename": file.name}]})
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", payload.decode(), content_type="application/json")
    form.add_field("files[0]", file.page, filename=file.name, content_type="text/html")
    return form()


def _result(hook: Hook, status: int) -> Result:
    if 200 <= status < 300:
        return "delivered"
    if 300 <= status < 400:
        return "moved"
    match status:
        case HTTPStatus.UNAUTHORIZED | HTTPStatus.NOT_FOUND if hook.format == "discord":
            return "gone"
        case HTTPStatus.UNAUTHORIZED | HTTPStatus.FORBIDDEN | HTTPStatus.NOT_FOUND:
            return "denied"
        case 400 | 413 | 422:
            return "rejected"
        case HTTPStatus.TOO_MANY_REQUESTS:
            return "busy"
    return "failed"


def _wait(headers: Mapping[str, str], now: float) -> float:
    """`Retry-After` is seconds or a date. Discord also says when its limit has been used up."""
    asked = headers.get("Retry-After", "")
    if not asked and headers.get("X-RateLimit-Remaining") == "0":
        asked = headers.get("X-RateLimit-Reset-After", "")
    seconds = 0.0
    with suppress(ValueError, OverflowError):
        is_date = ":" in asked
        seconds = parsedate_to_datetime(asked).timestamp() - now if is_date else float(asked)
    return min(seconds, LONGEST_WAIT) if seconds > 0 else 0


def _agent(hook: Hook) -> str:
    """Discord may turn away a request that does not name its sender in this form."""
    form = "DiscordBot (sixshot, {})" if hook.format == "discord" else "Sixshot/{}"
    return form.format(_version("sixshot"))


@cache
def _tls() -> ssl.SSLContext:
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
