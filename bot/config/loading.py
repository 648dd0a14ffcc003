"""Finding and reading the config. Every mistake is reported by file, key and remedy."""

import logging
import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import platformdirs
from msgspec import Meta, Struct, inspect

from bot.advice import InTerminal, Mistake
from bot.channel.settings import OverlaySettings, Settings
from bot.chat import house_rules
from bot.chat.languages.locales import ENGLISH
from bot.chat.theme import DEFAULT, load_theme
from bot.config.hooks import MOST_HOOKS, Hook
from bot.config.web import WebSettings
from bot.engine.house_rules import HouseRules
from bot.games import GAMES
from bot.platforms import PLATFORMS
from bot.textfiles import BadFile, read_toml

logger = logging.getLogger(__name__)

S = TypeVar("S", bound=Struct)

FILE_NAME = "sixshot.toml"


class _Top(Struct, kw_only=True):
    data: str = ""
    theme: str = DEFAULT
    language: str = ENGLISH
    keep_days: Annotated[int, Meta(ge=0)] = 0  # 0 keeps every game.
    table: dict[str, Any] = {}
    rules: dict[str, Any] = {}
    commands: dict[str, Any] = {}
    wording: dict[str, Any] = {}
    overlay: dict[str, Any] = {}
    web: dict[str, Any] = {}
    hooks: Any = ()


class TableSettings(Struct, kw_only=True):
    delay: Annotated[int, Meta(ge=0, le=900)] = 0
    dice: bool = True
    dice_cooldown: Annotated[int, Meta(ge=0, le=3600)] = 10
    quiet: bool = False
    own_rewinds: bool = True


@dataclass(frozen=True, kw_only=True)
class Config:
    path: Path | None = None
    data: Path = field(default_factory=lambda: platformdirs.user_data_path("sixshot", False))
    keep_days: int = 0
    settings: Settings = field(default_factory=Settings)
    platforms: dict[str, Any] = field(default_factory=dict)  # The settings of each, by name.
    web: WebSettings = field(default_factory=WebSettings)
    hooks: tuple[Hook, ...] = ()


def usual_path() -> Path:
    return platformdirs.user_config_path("sixshot", False) / FILE_NAME


def find_config(given: Path | None) -> Path | None:
    # Notepad adds ".txt" without showing it.
    places = (Path(FILE_NAME), Path(f"{FILE_NAME}.txt"), usual_path())
    return given or next((path for path in places if path.is_file()), None)


def default_config(data: Path | None = None) -> Config:
    return Config(data=data.absolute()) if data else Config()


def load_config(given: Path | None = None, data: Path | None = None) -> Config:
    """`data` overrides the config's. With no config anywhere, all is by default."""
    path = find_config(given)
    if path is None:
        return default_config(data)
    try:
        config = config_of(path.absolute(), read_toml(path), data)
    except ValueError as error:
        raise BadFile(path, str(error)) from None
    warn_of_ignored(config)
    return config


def warn_of_ignored(config: Config) -> None:
    for where, why in config.settings.theme.ignored.items():
        logger.warning("Ignored: %s %s", where, why)


def config_of(path: Path, document: dict[str, Any], data: Path | None) -> Config:
    """Raises Mistake, or BadFile for the theme's file."""
    _check_keys(document, [*_Top.__struct_fields__, *PLATFORMS], "")
    top = _section(_Top, {key: document[key] for key in document if key not in PLATFORMS}, "")
    table = _section(TableSettings, top.table, "table.")
    settings = Settings(
        theme=load_theme(
            GAMES,
            top.theme,
            top.commands,
            top.wording,
            folder=path.parent,
            language=top.language.casefold(),
        ),
        rules=_rules(top.rules),
        overlay=_section(OverlaySettings, top.overlay, "overlay."),
        **msgspec.structs.asdict(table),
    )
    configured = _beside(path, top.data, "data") if top.data else Config().data
    return Config(
        path=path,
        data=data.absolute() if data else configured,
        keep_days=top.keep_days,
        settings=settings,
        platforms={
            name: _platform(path, name, document[name]) for name in PLATFORMS if name in document
        },
        web=_section(WebSettings, top.web, "web."),
        hooks=(*_hooks(top.hooks),),
    )


def _hooks(sections: object) -> Iterator[Hook]:
    if not isinstance(sections, list | tuple) or not all(isinstance(s, dict) for s in sections):
        raise Mistake("hooks", "must be sections. Write [[hooks]] above each, with both brackets.")
    for number, section in enumerate(sections, 1):
        key = f"hooks.{number}"
        if number > MOST_HOOKS:
            raise Mistake(key, f"is too many: there can be {MOST_HOOKS} hooks at most. Remove one.")
        if section.get("on") == []:
            raise Mistake(f"{key}.on", "is empty. Name a type of event, or remove it.")
        yield _section(Hook, section, f"{key}.")


def _platform(config: Path, name: str, section: object) -> Any:
    if not isinstance(section, dict):
        raise Mistake(name, f"must be a section. Write [{name}] above its keys.")
    settings = _section(PLATFORMS[name].settings, section, f"{name}.")
    for key in PLATFORMS[name].path_keys:
        if written := getattr(settings, key):
            setattr(settings, key, str(_beside(config, written, f"{name}.{key}")))
    return settings


def _beside(config: Path, written: str, key: str) -> Path:
    if os.name != "nt":
        if re.match(r"[A-Za-z]:[\\/]|\\\\", written):
            raise Mistake(key, "is a Windows path, and this is not Windows. Change the path.")
        written = written.replace("\\", "/")
    try:
        return config.parent / Path(os.path.expandvars(written.strip())).expanduser()
    except RuntimeError:
        raise Mistake(key, "starts with ~ and no user's name. Write ~/ instead.") from None


def _rules(section: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """`[rules]` holds for every game, and `[rules.uno]` for one."""
    for game in GAMES:
        for key in GAMES[game].rules.__struct_fields__:
            if key in section and key not in HouseRules.__struct_fields__:
                raise Mistake(
                    f"rules.{key}", f"is not for every game. Put it under [rules.{game}]."
                )
    _check_keys(section, [*HouseRules.__struct_fields__, *GAMES], "rules.")
    shared = {key: value for key, value in section.items() if key not in GAMES}
    rules_for_all(shared)
    defaults = {}
    for game in GAMES:
        own, name = section.get(game, {}), f"rules.{game}"
        if not isinstance(own, dict):
            raise Mistake(name, f"must be a section. Write [{name}] above its keys.")
        _section(GAMES[game].rules, own, f"{name}.")
        try:
            rules = _section(GAMES[game].rules, shared | own, "rules.")
        except Mistake as mistake:
            remedy = f" That is what {game} allows. Or give each game its own"
            example = InTerminal(f", as under [rules.{next(iter(GAMES))}]")
            raise Mistake(mistake.key, *mistake.rest, remedy, example, ".") from None
        defaults[game] = {key: getattr(rules, key) for key in shared | own}
    return defaults


def rules_for_all(written: dict[str, Any]) -> HouseRules:
    return _section(HouseRules, written, "rules.")


def _section(kind: type[S], given: dict[str, Any], prefix: str) -> S:
    fields = house_rules.fields(kind)
    _check_keys(given, fields, prefix)
    values = dict(given)
    for name, each in fields.items():
        if each.required and name not in given:
            raise Mistake(prefix + name, f"is missing. Add it, as {_wanted(each.type)}.")
        if name in given:
            values[name] = _as_meant(given[name], each.type)
    try:
        return msgspec.convert(values, kind, strict=False)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, Mistake):
            raise error.__cause__.within(prefix) from None
        if at := re.search(r"at `\$\.(\w+)", str(error)):
            wanted = _wanted(fields[at[1]].type)
            raise Mistake(
                prefix + at[1], f"has a value that will not do. Make it {wanted}."
            ) from None
        raise ValueError(f"{prefix}{error}") from None


def _as_meant(value: object, kind: inspect.Type) -> object:
    """A list may be written as one text with commas, and a choice in capitals."""
    match kind, value:
        case inspect.ListType() | inspect.VarTupleType(), str(text):
            return _as_meant([item.strip() for item in text.split(",")], kind)
        case inspect.VarTupleType(item_type=item_type), list(items):
            return [_as_meant(item, item_type) for item in items]
        case inspect.LiteralType(), str(text):
            return text.casefold()
    return value


def _check_keys(given: dict[str, Any], known: Collection[str], prefix: str) -> None:
    for key in given:
        if key in known:
            continue
        if near := get_close_matches(key.lower(), known, 1):
            remedy = f"Did you mean {near[0]}?"
        elif prefix and key in _Top.__struct_fields__:
            remedy = "Move it to the top of the file, above every [section]."
        else:
            remedy = f"Remove it, or use one of: {', '.join(known)}."
        raise Mistake(prefix + key, f"is not a setting. {remedy}")


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            return f"{number} from {least or 0} {f'to {most}' if most else 'up'}"
        case inspect.StrType(max_length=most):
            return '"text in quotes"' + (f", of at most {most} characters" if most else "")
        case inspect.LiteralType(values=values):
            return " or ".join(f'"{value}"' for value in values)
        case inspect.VarTupleType(item_type=inspect.LiteralType(values=values)):
            return f'a list like ["{values[-1]}"], from: {", ".join(map(str, values))}'
        case inspect.ListType() | inspect.VarTupleType():
            return 'a list of plain names, like ["one", "two"]'
        case inspect.UnionType(types=kinds):
            return ", or ".join(map(_wanted, reversed(kinds)))
    return "a section, with its name in [brackets] on a line of its own"
