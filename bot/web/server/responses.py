"""JSON and notices, and refusals in the form that the asker can read."""

from contextlib import suppress
from html import escape
from typing import Any

import msgspec
from aiohttp import web
from msgspec import Struct

from bot.chat.renderer import Renderer
from bot.chat.theme import Theme
from bot.engine.lines import Line, Text
from bot.web import assets

API = "/api/v1"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "media-src 'self'; frame-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)


class Problem(Struct, omit_defaults=True):
    """Why a page's request was refused."""

    problem: str
    key: str = ""  # The setting at fault, if one is.


def as_json(data: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(data)
    return web.Response(body=body, status=status, content_type="application/json")


def done_unless(problem: str = "") -> web.Response:
    return as_json(Problem(problem), 409 if problem else 200)


def is_for_the_api(request: web.Request) -> bool:
    return f"{request.path}/".startswith(f"{API}/")


class HttpRefusal(Exception):
    """Raised by a handler, and answered by the guard. `key` is one under `page.notice`."""

    def __init__(self, status: int, key: str, **values: str | Exception) -> None:
        self.status = status
        self.line = Line(f"page.notice.{key}", **{name: _text(values[name]) for name in values})


def _text(value: str | Exception) -> Text:
    if isinstance(value, OSError) and value.strerror:  # As text it would begin "[Errno 13]".
        return Text(f"{value.strerror} ({value.filename})" if value.filename else value.strerror)
    return Text(value)


def notice(request: web.Request, theme: Theme, refused: HttpRefusal) -> web.Response:
    text, status = Renderer(theme).render(refused.line), refused.status
    if is_for_the_api(request):
        return as_json({"error": text}, status)
    if request.path.startswith("/api/"):
        return as_json(Problem(text), status)
    styles = assets.text("base.css")  # Inline, since a stranger may fetch no file.
    page = (
        '<!doctype html><meta charset="utf-8"><title>Sixshot</title>'
        '<meta name="viewport" content="width=device-width">'
        f"<style>{styles}</style>"
        '<body><main class="notice">'
        f"<h1>Sixshot</h1><p>{escape(text)}</p></main>"
    )
    policy = POLICY.replace("style-src 'self'", f"style-src '{assets.inline_hash(styles)}'")
    headers = {"Content-Security-Policy": policy}
    if request.path == "/overlay" and status == 404:
        headers["Refresh"] = "3"  # OBS never reloads a source, and its channel may be yet to come.
    return web.Response(status=status, text=page, content_type="text/html", headers=headers)


def query_number(request: web.Request, name: str) -> int | None:
    asked = request.query.get(name, "")
    return int(asked) if asked.isdecimal() and len(asked) < 10 else None


async def read_body(request: web.Request, most: int) -> bytes:
    if (request.content_length or 0) <= most:  # Else it is refused without waiting for it to come.
        with suppress(web.HTTPRequestEntityTooLarge):
            return await request.clone(client_max_size=most).read()
    raise HttpRefusal(413, "too_big", most=str(most))


async def read_json(
    request: web.Request, shape: Any, key: str = "bad_order", most: int | None = None
) -> Any:
    body = await read_body(request, most or request.client_max_size)
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise HttpRefusal(400, key, why=str(error)) from None
