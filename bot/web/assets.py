"""The pages' own files, and each game's from its folder under `games/NAME/`."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from aiohttp import web

from bot.chat.renderer import Renderer
from bot.chat.theme import Theme
from bot.engine.game import AnyGame
from bot.engine.lines import Line
from bot.games import GAMES

_FOLDER = Path(__file__).with_name("static")
# Not from `mimetypes`: on Windows it asks the registry, which often calls a script plain text.
_KINDS = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def names() -> set[str]:
    """Those that anyone may fetch."""
    return {name for name in _texts(*GAMES.values()) if not name.endswith(".html")}


def text(name: str) -> str:
    return _texts(*GAMES.values())[name]


def response(name: str, headers: Mapping[str, str] | None = None) -> web.Response:
    return web.Response(text=text(name), content_type=_KINDS[Path(name).suffix], headers=headers)


def page(name: str, theme: Theme, headers: Mapping[str, str] | None = None) -> web.Response:
    """The page that `NAME/NAME.js` draws and `NAME/NAME.css` styles."""
    unreached = escape(Renderer(theme).render(Line("page.notice.unreached")))
    shell = Template(text("page.html")).substitute(name=name, unreached=unreached)
    return web.Response(text=shell, content_type="text/html", headers=headers)


def inline_hash(source: str) -> str:
    """By which a content security policy allows an inline script or style sheet."""
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"


@cache
def _texts(*games: AnyGame) -> Mapping[str, str]:
    paths = (path for path in _FOLDER.rglob("*") if path.suffix in _KINDS)
    texts = {path.relative_to(_FOLDER).as_posix(): path.read_text("utf-8") for path in paths}
    for game in games:
        own = (file for file in files(game.package).iterdir() if Path(file.name).suffix in _KINDS)
        texts |= {f"games/{game.name}/{file.name}": file.read_text("utf-8") for file in own}
    drawn = [game.name for game in games if f"games/{game.name}/picture.js" in texts]
    styled = [game.name for game in games if f"games/{game.name}/picture.css" in texts]
    imports = "".join(
        f'import {{ picture as {name}_ }} from "./{name}/picture.js";\n' for name in drawn
    )
    listed = ", ".join(f"{name}: {name}_" for name in drawn)
    texts["games/all.js"] = f"{imports}export const PICTURES = {{ {listed} }};\n"
    texts["games/all.css"] = "".join(f'@import "./{name}/picture.css";\n' for name in styled)
    return texts
