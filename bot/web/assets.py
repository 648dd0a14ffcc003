"""The pages' own files, from inside the package."""

from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).with_name("static")
# Not from `mimetypes`: on Windows it asks the registry, which often calls a script plain text.
_KINDS = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@cache
def names() -> frozenset[str]:
    """Those that anyone may fetch."""
    paths = (path for path in _FOLDER.rglob("*") if path.suffix in _KINDS.keys() - {".html"})
    return frozenset(path.relative_to(_FOLDER).as_posix() for path in paths)


@cache
def text(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def kind(name: str) -> str:
    return _KINDS[Path(name).suffix]
