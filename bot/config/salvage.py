"""What is left of a config once each mistake is taken out. Nothing here writes."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

from bot.advice import Mistake
from bot.config.editing import BadSetting, edited, flat
from bot.config.saving import HEADING
from bot.textfiles import BadFile, read_bytes, standard_toml

# Is given a text that is TOML. Raises Mistake, or BadFile for the theme's file.
Load: TypeAlias = Callable[[str], object]

MOST_MISTAKES = 50
LONGEST_SETTING = 200  # Lines.

_NAME = re.compile(r"\s*(?:\[+\s*([\w.-]+)|([\w.-]+)\s*=)")
_GOES_ON = re.compile(r"""=\s*(\[|"{3}|'{3})""")


class Salvage(NamedTuple):
    text: str
    dropped: list[str]  # Keys and lines, but never a value, which may be a password.


class _Statement(NamedTuple):
    """A setting, a section's heading, a comment, or a line that is none of those."""

    lines: list[str]
    number: int  # Of its first line.
    is_sound: bool

    @property
    def is_heading(self) -> bool:
        return self.lines[0].lstrip().startswith("[")

    @property
    def label(self) -> str:
        name = _NAME.match(self.lines[0])
        return f"{name[1] or name[2]} (line {self.number})" if name else f"line {self.number}"


_NOTHING = Salvage(HEADING, ["every setting"])


def salvage(path: Path, load: Load) -> Salvage:
    """Raises BadFile if the file cannot be read at all."""
    data = read_bytes(path)
    lines = re.split(r"\r\n?|\n", data.decode(json.detect_encoding(data), "replace"))
    text, dropped = _as_toml(path, [*_statements(path, lines)])
    with suppress(BadSetting, ValueError):
        for _ in range(MOST_MISTAKES):
            if (key := _key_at_fault(text, load)) is None:
                return Salvage(text if text.strip() else HEADING, dropped)
            key = _to_drop(text, key, load)
            text = edited(text, {key: None})
            dropped = [*(each for each in dropped if not each.startswith(f"{key}.")), key]
    return _NOTHING


def _statements(path: Path, lines: list[str]) -> Iterator[_Statement]:
    start = 0
    while start < len(lines):
        longest = LONGEST_SETTING if _GOES_ON.search(lines[start]) else 1
        spans = (lines[start : start + count] for count in range(1, longest + 1))
        sound = next((span for span in spans if _is_toml(path, span)), None)
        yield _Statement(sound or [lines[start]], start + 1, is_sound=bool(sound))
        start += len(sound) if sound else 1


def _is_toml(path: Path, lines: list[str]) -> bool:
    with suppress(BadFile):
        return "\ufffd" not in standard_toml(path, "\n".join(lines))  # Else it was not UTF-8.
    return False


def _as_toml(path: Path, statements: list[_Statement]) -> Salvage:
    """Each is sound by itself by now, so what still fails is written twice."""
    bad = {each.number for each in statements if not each.is_sound}
    for _ in range(MOST_MISTAKES):
        lines, dropped = _without(statements, bad)
        try:
            return Salvage(standard_toml(path, "\n".join(lines)), dropped)
        except BadFile as error:
            if not (found := re.search(r": line (\d+): ", str(error))):
                break
            bad.add(max(each.number for each in statements if each.number <= int(found[1])))
    return _NOTHING


def _without(statements: list[_Statement], bad: set[int]) -> tuple[list[str], list[str]]:
    """The lines, each where it was. A heading takes its keys along, or another would get them."""
    lines, dropped, is_under_bad_heading = list[str](), list[str](), False
    for each in statements:
        if each.is_heading:
            is_under_bad_heading = each.number in bad
        if each.number in bad and (each.is_heading or not is_under_bad_heading):
            dropped.append(each.label)
        is_kept = not (each.number in bad or is_under_bad_heading)
        lines += each.lines if is_kept else [""] * len(each.lines)
    return lines, dropped


def _key_at_fault(text: str, load: Load) -> str | None:
    try:
        load(text)
    except BadFile:
        return "theme"
    except Mistake as mistake:
        return mistake.key
    return None


def _to_drop(text: str, key: str, load: Load) -> str:
    """The key at fault; or if that is not written, the least that must go from its section."""
    if hook := re.match(r"hooks\.\d+", key):  # With a key fewer it might be sent more.
        return hook[0]
    while "." in key and edited(text, {key: None}) == text:
        key = key.rpartition(".")[0]
    for inner in (each for each in flat(tomllib.loads(text)) if each.startswith(f"{key}.")):
        if not f"{_key_at_fault(edited(text, {inner: None}), load)}.".startswith(f"{key}."):
            return inner
    return key
