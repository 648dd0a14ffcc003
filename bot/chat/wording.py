"""How a theme's lines are written, and the checks on a streamer's own."""

import re
from collections.abc import Collection, Container, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, TypeAlias

from bot.advice import Mistake
from bot.chat.clean import printable

# A command; or a name, which may have plural forms after it: {count|# point|# points}.
PLACEHOLDER = re.compile(r"\{(![^{}]*|[^{}|]*)(?:\|[^{}]*)?\}")

_OPTIONAL = re.compile(r"\[\[(.*?)\]\]")
_MAX_LINE = 400
# The placeholders that a line is given, though `plain` does not use them.
_SPARE = {
    "stats.player": "{games}{wins}{survived}{steals}{streak}{best}{luck}{guesses}",
    "brief.pulled": "{value}",
}
# Released themes have these for a count of one, each beside a line with an "s" for any other.
_SINGULARS = {
    **dict.fromkeys(("counted.point", "counted.win", "counted.game"), "count"),
    "page.night.point": "points",
}

Lines: TypeAlias = Mapping[str, tuple[str, ...]]  # One of each key's variants is said.


def lines_in(document: Mapping[str, Any]) -> Lines:
    return dict(_flattened(document))


def own_lines(document: Mapping[str, Any]) -> Lines:
    """A streamer's, in today's shape."""
    lines = dict(lines_in(document))
    for key, count in _SINGULARS.items():
        pair = [lines[each][0] for each in (key, f"{key}s") if each in lines]
        forms = [each.replace(f"{{{count}}}", "#") for each in pair]
        if len(forms) == 2 and not re.search("[{|}]", "".join(forms)):
            del lines[key]
            lines[f"{key}s"] = (f"{{{count}|{'|'.join(forms)}}}",)
    return lines


def without_commands(lines: Lines, off: Collection[str]) -> Lines:
    """A built-in line loses any [[marked part]] that has one of these. If one is left, all goes."""
    mentions = [f"{{!{verb}}}" for verb in off]

    def unless_off(text: str) -> str:
        return "" if any(mention in text for mention in mentions) else text

    def trimmed(text: str) -> str:
        return unless_off(_OPTIONAL.sub(lambda part: unless_off(part[1]), text))

    return {key: tuple(map(trimmed, variants)) for key, variants in lines.items()}


def sort_lines(lines: Lines, plain: Lines, verbs: Container[str]) -> tuple[Lines, dict[str, str]]:
    """Those that can stand in for their plain lines, and why each other cannot."""
    unusable = {key: why for key in lines if (why := _unknown_in(key, lines[key], plain, verbs))}
    return {key: lines[key] for key in lines if key not in unusable}, unusable


def placeholders(key: str, plain: Lines) -> list[str]:
    return [*dict.fromkeys(PLACEHOLDER.findall("".join(plain[key]) + _SPARE.get(key, "")))]


def _flattened(
    section: Mapping[str, Any], prefix: str = ""
) -> Iterator[tuple[str, tuple[str, ...]]]:
    for name, value in section.items():
        key = prefix + name
        if isinstance(value, dict) and key.count(".") < 3:
            yield from _flattened(value, f"{key}.")
            continue
        variants = value if isinstance(value, list) else [value]
        if not variants or not all(isinstance(variant, str) for variant in variants):
            raise Mistake(key, 'must be "text in quotes", or a list of such texts.')
        yield key, tuple(map(printable, variants))


def _unknown_in(key: str, variants: tuple[str, ...], plain: Lines, verbs: Container[str]) -> str:
    """Raises ValueError for what was never right."""
    if key not in plain:
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(key, plain, 1))
        return f"is not a line that the bot says.{hint}"
    for text in variants:
        if len(text) > _MAX_LINE:
            raise Mistake(key, f"is over {_MAX_LINE} characters. Shorten it.")
        if re.search("[{}]", PLACEHOLDER.sub("", text)):
            raise Mistake(key, "has a { or } without its partner. Add it, or remove this.")
    known = placeholders(key, plain)
    for name in PLACEHOLDER.findall("".join(variants)):
        if name not in known and not (name.startswith("!") and name[1:] in verbs):
            usable = "".join(f"{{{each}}}, " for each in known if each[0] != "!")
            return f"has no {{{name}}}. It may use {usable}any command as {{!join}}."
    return ""
