"""Loading a theme, and checking it before any game depends on it.

`plain` has every line and is the base of the others, so a theme without a gun cannot inherit one.
It is also what the bot falls back on when a platform rejects a line.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from bot.chat.clean import printable
from bot.chat.vocabulary import VERBS, Vocabulary
from bot.textfiles import BadFile, read_toml

DEFAULT = "classic"
BUILT_IN = ("classic", "confetti", "plain")
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")

_FOLDER = Path(__file__).with_name("themes")
_MAX_LINE = 400


@dataclass(frozen=True)
class Theme:
    base: str  # The built-in theme that this is, or is built on.
    lines: Mapping[str, tuple[str, ...]]  # One of each key's variants is said.
    vocabulary: Vocabulary

    @property
    def plain(self) -> "Theme":
        return Theme("plain", _built_in("plain"), self.vocabulary)


def load_theme(
    name: str = DEFAULT, commands: Mapping[str, object] | None = None, *, folder: Path = Path()
) -> Theme:
    """A built-in theme, or a file in `folder`. `commands` renames, over the file's own renames.

    Raises BadFile for a mistake in the file, and ValueError for one in `commands`.
    """
    if name.casefold() in BUILT_IN:
        return Theme(name.casefold(), _built_in(name.casefold()), Vocabulary.of(commands or {}))
    path = folder / (Path(name).expanduser() if name.startswith("~/") else name)
    if not path.is_file():
        raise ValueError(f"theme is neither a file ({path}) nor one of: {', '.join(BUILT_IN)}.")
    document = read_toml(path)
    base, renames = str(document.pop("base", DEFAULT)).casefold(), document.pop("commands", {})
    try:
        if base not in BUILT_IN:
            raise ValueError(f"base must be one of: {', '.join(BUILT_IN)}.")
        if not isinstance(renames, dict):
            raise ValueError("commands must be a section: [commands].")
        Vocabulary.of(renames)
        lines = _built_in(base) | dict(_checked(document))
    except ValueError as error:
        raise BadFile(path, str(error)) from None
    return Theme(base, lines, Vocabulary.of({**renames, **(commands or {})}))


@cache
def _built_in(name: str) -> dict[str, tuple[str, ...]]:
    lines = {} if name == "plain" else dict(_built_in("plain"))
    for path in sorted((_FOLDER / name).glob("*.toml")):
        document = tomllib.loads(path.read_text(encoding="utf-8"))
        lines.update(_flattened(document) if name == "plain" else _checked(document))
    return lines


def _flattened(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, tuple[str, ...]]]:
    for name, value in section.items():
        key = prefix + name
        if isinstance(value, dict) and key.count(".") < 3:
            yield from _flattened(value, f"{key}.")
            continue
        variants = value if isinstance(value, list) else [value]
        if not variants or not all(isinstance(variant, str) for variant in variants):
            raise ValueError(f'{key} must be "text in quotes", or a list of such texts.')
        yield key, tuple(map(printable, variants))


def _checked(document: dict[str, Any]) -> Iterator[tuple[str, tuple[str, ...]]]:
    plain = _built_in("plain")
    for key, variants in _flattened(document):
        if key not in plain:
            hint = "".join(f" Did you mean {near}?" for near in get_close_matches(key, plain, 1))
            raise ValueError(f"{key} is not a line that the bot says.{hint}")
        for variant in variants:
            _check_wording(key, variant, PLACEHOLDER.findall("".join(plain[key])))
        yield key, variants


def _check_wording(key: str, text: str, known: list[str]) -> None:
    if len(text) > _MAX_LINE:
        raise ValueError(f"{key} is over {_MAX_LINE} characters. Shorten it.")
    if re.search("[{}]", PLACEHOLDER.sub("", text)):
        raise ValueError(f"{key} has a {{ or }} without its partner. Add it, or remove this one.")
    for name in PLACEHOLDER.findall(text):
        if name not in known and not (name.startswith("!") and name[1:] in VERBS):
            usable = "".join(f"{{{each}}}, " for each in dict.fromkeys(known) if each[0] != "!")
            raise ValueError(
                f"{key} has no {{{name}}}. It may use {usable}any command as {{!join}}."
            )
