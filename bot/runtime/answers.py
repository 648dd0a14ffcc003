"""The set-up form's answers: as the config has them now, and as changes to it."""

from typing import Any, TypeAlias

from msgspec import Struct

from bot.chat.theme import DEFAULT
from bot.config.editing import Changes, flat
from bot.config.file import Version
from bot.platforms.description import Field, Way

Typed: TypeAlias = dict[str, str | bool]  # By the keys of a way's fields.


class Preferences(Struct, frozen=True, forbid_unknown_fields=True):
    """What is asked whichever the way in."""

    theme: str
    delay: int
    stakes: int
    join: str
    dice: bool


_KEYS = {
    "theme": "theme",
    "delay": "table.delay",
    "stakes": "rules.timeout",
    "join": "commands.join",
    "dice": "table.dice",
}


def present_preferences(version: Version) -> Preferences:
    written, settings = flat(version.document), version.config.settings
    return Preferences(
        theme=written.get("theme", DEFAULT),
        delay=settings.delay,
        stakes=int(written.get("rules.timeout", 0)),
        join=settings.theme.vocabulary.names["join"][0],
        dice=settings.dice,
    )


def present_answer(version: Version, way: Way, field: Field) -> str | bool:
    """For a password, only whether there is one."""
    written = version.document.get(way.platform, {}).get(field.key)
    if field.kind == "password":
        return bool(written)
    if written is None:
        return field.usual
    value = getattr(version.config.platforms[way.platform], field.key)
    if field.kind == "switch":
        return bool(value)
    return ", ".join(value) if field.kind == "names" else str(value)


def changes_for(version: Version, way: Way, typed: Typed, chosen: Preferences) -> Changes:
    """A preference that was left alone is not written, as the config may say more than it does."""
    before = present_preferences(version)
    changes: dict[str, Any] = {
        key: getattr(chosen, name)
        for name, key in _KEYS.items()
        if getattr(chosen, name) != getattr(before, name)
    }
    section = dict(way.fixed)
    for field in way.fields:
        section[field.key] = _value(field, typed.get(field.key, field.usual))
    # An empty password keeps the saved one, unless that would send it to another server.
    server = way.server_key
    if section.get(server) == version.document.get(way.platform, {}).get(server):
        for field in way.fields:
            if field.kind == "password" and section[field.key] is None:
                del section[field.key]
    return changes | {f"{way.platform}.{key}": value for key, value in section.items()}


def _value(field: Field, typed: str | bool) -> Any:
    """None to leave the key unset. What will not do is passed on, for the config to refuse."""
    if isinstance(typed, bool):
        return typed
    if field.kind == "password":
        return typed or None
    text = typed.strip().strip("\"'“”")
    if field.kind == "names":
        return [name.strip() for name in text.split(",") if name.strip()]
    if field.kind == "number" and text.isdecimal() and len(text) < 10:
        return int(text)
    return text or None
