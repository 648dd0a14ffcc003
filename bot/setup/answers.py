"""Set-up's questions, with the answers that the config has now, and new answers as changes."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.chat import house_rules
from bot.chat.languages.built_in import languages
from bot.chat.renderer import Renderer
from bot.chat.theme import DEFAULT, Theme
from bot.config.editing import Changes, flat
from bot.config.file import Version
from bot.config.form_fields import Field, form_field
from bot.platforms import PLATFORMS
from bot.platforms.description import ConnectionMethod, Keys

# By the keys of the questions. None removes a saved password.
Typed: TypeAlias = dict[str, str | bool | int | list[str] | None]


class Preferences(Struct, frozen=True, forbid_unknown_fields=True):
    """What is asked whichever the chat."""

    language: str
    theme: str
    delay: int
    stakes: int
    join: str  # Empty unless it has been renamed.
    dice: bool


class Chosen(Struct, frozen=True, forbid_unknown_fields=True):
    """Those of the `Preferences` that were changed."""

    language: str | None = None
    theme: str | None = None
    delay: int | None = None
    stakes: int | None = None
    join: str | None = None
    dice: bool | None = None


_KEYS = {
    "language": "language",
    "theme": "theme",
    "delay": "table.delay",
    "stakes": "rules.timeout",
    "join": "commands.join",
    "dice": "table.dice",
}


def present_preferences(version: Version) -> Preferences:
    written, settings = flat(version.document), version.config.settings
    language, join = settings.theme.language, settings.theme.vocabulary.names["join"]
    is_usual = {*join} == {*languages()[language].commands.get("join", ()), "join"}
    return Preferences(
        language=language,
        theme=written.get("theme", DEFAULT),
        delay=settings.delay,
        stakes=int(written.get("rules.timeout", 0)),
        join="" if is_usual else join[0],
        dice=settings.dice,
    )


def word(theme: Theme, key: str) -> str:
    return Renderer(theme).if_any(f"page.setup.{key}")


def fields(version: Version, method: ConnectionMethod) -> Iterator[Field]:
    """Its questions, with the present answers. For a password, only whether there is one."""
    platform, theme = method.platform, version.config.settings.theme
    declared = house_rules.fields(PLATFORMS[platform].settings)
    written = version.document.get(platform, {})
    for question in method.questions:
        key = question.key
        usual = None if declared[key].default in (msgspec.NODEFAULT, 0) else declared[key].default
        value = getattr(version.config.platforms[platform], key) if key in written else usual
        field = replace(
            form_field(key, declared[key], value, usual),
            title=word(theme, f"{platform}.{key}"),
            help=word(theme, f"{platform}.{key}_hint"),
            steps=question.steps,
        )
        if question.password:
            field = replace(field, kind="password", value="", saved=bool(value))
        yield replace(field, kind="certificate") if question.certificate else field


def why_not(theme: Theme, method: ConnectionMethod, field: Field, typed: str) -> str:
    """What is wrong with one answer, by the config's own rule for that key; or nothing."""
    platform = PLATFORMS[method.platform]
    keys = {**platform.sample, **method.fixed, field.key: _value(field, typed)}
    try:
        msgspec.convert(without_unset(keys), platform.settings)
    except msgspec.ValidationError as error:
        return word(theme, f"{platform.name}.{field.key}_bad") or str(error)
    return ""


def without_unset(keys: Keys) -> Keys:
    return {key: value for key, value in keys.items() if value is not None}


def section_for(version: Version, method: ConnectionMethod, typed: Typed) -> Keys:
    """The platform's settings, with None for each that is to be unset."""
    asked = fields(version, method)
    return {**method.fixed} | {it.key: _value(it, typed.get(it.key, it.value)) for it in asked}


def changes_for(
    version: Version, method: ConnectionMethod, typed: Typed, chosen: Chosen
) -> Changes:
    """What was left alone is not written: it may have been changed elsewhere, or say more."""
    given = {key: getattr(chosen, name) for name, key in _KEYS.items()}
    if chosen.join == "":
        given[_KEYS["join"]] = True  # Its usual names, whatever a theme file says.
    section, server = section_for(version, method, typed), method.server_key
    written = version.document.get(method.platform, {})
    # An empty password keeps the saved one, unless that would send it to another server.
    is_same_server = bool(written) and section.get(server) == written.get(server)
    kept = {each.key for each in method.questions if each.password and typed.get(each.key) == ""}
    changed = {
        key: value
        for key, value in section.items()
        if not is_same_server or key in method.fixed or key in typed.keys() - kept
    }
    closed = _accounts(method, written) - _accounts(method, written | changed)
    changed |= dict.fromkeys(closed)
    return {**without_unset(given)} | {f"{method.platform}.{k}": it for k, it in changed.items()}


def _accounts(method: ConnectionMethod, section: Keys) -> set[str]:
    """The settings of those that it has a password for."""
    return {each.account for each in method.questions if each.account and section.get(each.key)}


def _value(field: Field, typed: str | int | list[str] | None) -> Any:
    """None to leave the key unset. What will not do is passed on, for the config to refuse."""
    if typed is None or isinstance(typed, int):
        return typed
    if isinstance(typed, list):
        typed = ",".join(typed)
    if field.kind == "password":
        return typed or None
    text = typed.strip().strip("\"'“”")
    if field.kind == "names":
        return [name.strip() for name in text.split(",") if name.strip()]
    if field.kind == "number" and text.isdecimal() and len(text) < 10:
        return int(text)
    return text or None
