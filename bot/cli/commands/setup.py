"""`sixshot setup`. The config is written last, so stopping early leaves it as it was."""

import asyncio
import re
import tomllib
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from bot.advice import Setting, parts_of
from bot.chat.languages.built_in import BUILT_IN, languages
from bot.chat.theme import Theme
from bot.cli.options import DataOption
from bot.cli.problems import Failure, Misuse
from bot.cli.terminal.findings import report
from bot.cli.terminal.questions import agrees, ask, choose, tell
from bot.cli.terminal.spelling import command
from bot.config.file import Version
from bot.config.form_fields import Field
from bot.config.loading import (
    Config,
    config_of,
    default_config,
    find_config,
    load_config,
    usual_path,
)
from bot.config.saving import config_text
from bot.games import FOR_A_CROWD
from bot.platforms import METHODS, PLATFORMS, method_of
from bot.platforms.description import ConnectionMethod, Finding, Keys
from bot.platforms.protocol import Unusable
from bot.runtime.addresses import overlay_address
from bot.setup import answers, checks
from bot.setup.answers import word
from bot.setup.data_folder import is_in_use, why_unwritable
from bot.textfiles import BadFile, read_standard_toml
from eventstore import DISK

LONGEST_STAKES = 3600

_SECONDS = re.compile(r"(\d{1,4}) ?(?:s(?:ec(?:onds?)?)?)?")


def setup(
    *,
    config: Annotated[Path | None, Parameter(help="Where to write the config.")] = None,
    data: DataOption = None,
    language: Annotated[str | None, Parameter(help="The viewers' language, such as es.")] = None,
) -> None:
    """Answer a few questions, and be ready to go live."""
    if language and language not in languages():
        raise Misuse(f"--language must be one of: {', '.join(languages())}.")
    try:
        _set_up(config, data, language)
    except EOFError:
        print(flush=True)
        raise Failure("the answers ran out before the end, so no config was written.") from None
    except KeyboardInterrupt:
        print("\nStopped. Run this again whenever you like.")
        raise


def _set_up(named: Path | None, data: Path | None, language: str | None) -> None:
    path = (find_config(named) or usual_path()).absolute()
    if why := "it is a folder" if path.is_dir() else why_unwritable(path.parent):
        raise Misuse(f"{path} cannot be written ({why}). Name another file with --config.")
    tell("Welcome to Sixshot. Enter takes the answer in (brackets), and Ctrl-C stops.")
    before = _present_version(path, data)
    folder = before.config.data
    if why := why_unwritable(folder):
        raise Misuse(f"games cannot be saved in {folder} ({why}). Name a folder with --data.")
    match purpose := _purpose(path, before.config):
        case "keep":
            tell("Nothing was changed.")
        case "login":
            for platform in before.config.platforms:
                _log_in(before.config, platform, afresh=True)
        case _:
            _write(path, _interview(before, path, named, language))
    config = load_config(path)  # If they kept a config with a mistake, this ends on it.
    if purpose != "keep":
        _offer_test_line(config, named)
    _what_next(config, named)


def _present_version(path: Path, data: Path | None) -> Version:
    if path.exists():
        try:
            return Version(read_standard_toml(path), load_config(path, data))
        except BadFile as error:
            print()
            tell(f"Your config has a mistake. {error}")
    return Version("", default_config(data))


def _purpose(path: Path, before: Config) -> str:
    if not path.exists():
        return "replace"
    options = {
        "keep": "Keep it as it is",
        "replace": "Answer the questions afresh. The old file is kept as a backup",
    }
    for name, settings in before.platforms.items():
        if method_of(name, settings).log_in:
            options["login"] = f"Keep it, and log in to {PLATFORMS[name].title} again"
    return choose(f"You already have a config: {path}", options)


def _interview(before: Version, path: Path, named: Path | None, language: str | None) -> str:
    """The new config's text."""
    config, theme = before.config, before.config.settings.theme
    places = {name: each.title for name, each in PLATFORMS.items()} | {"both": "Both"}
    place = choose(word(theme, "where"), places)
    methods = [_method(theme, name) for name in PLATFORMS if place in (name, "both")]
    look = choose(word(theme, "look"), {each: _card(theme, f"theme.{each}") for each in BUILT_IN})
    # Keeping these keeps their past games, and the address that OBS has.
    sections: dict[str, Keys] = {
        "": {"data": config.data.as_posix(), "language": language or theme.language, "theme": look},
        "rules": {"timeout": _stakes(theme) if any(each.speaks for each in methods) else 0},
        "table": {"delay": config.settings.delay},
        "web": {"port": config.web.port},
    }
    for method in methods:
        typed: answers.Typed = {}
        found: list[Finding] = []
        while True:
            for question, field in zip(
                method.questions, answers.fields(before, method), strict=True
            ):
                earlier = typed.get(field.key, field.value)
                is_asked = (
                    not question.is_rare or typed.get(field.key) or _is_named(method, field, found)
                )
                typed[field.key] = _answer(theme, method, field, earlier) if is_asked else ""
            section = answers.section_for(before, method, typed)
            sections[method.platform] = answers.without_unset(section)
            found = _try_out(path, config_text(sections), method.platform)
            failures = report(found, named)
            again = "Try again? No keeps these answers, to mend later"
            if not (failures and agrees(again, usually=True)):
                break
    return config_text(sections)


def _is_named(method: ConnectionMethod, field: Field, found: list[Finding]) -> bool:
    setting = Setting(f"{method.platform}.{field.key}")
    return any(setting in parts_of(each.remedy) for each in found)


def _card(theme: Theme, key: str) -> str:
    return f"{word(theme, key)}: {word(theme, f'{key}_hint')}"


def _method(theme: Theme, platform: str) -> ConnectionMethod:
    cards = {each.name: _card(theme, f"way.{each.name}") for each in PLATFORMS[platform].methods}
    if len(cards) > 1:
        return METHODS[choose(f"How should it connect to {PLATFORMS[platform].title}?", cards)]
    print()
    tell(*cards.values())
    return PLATFORMS[platform].methods[0]


def _stakes(theme: Theme) -> int:
    def why_not(answer: str) -> str:
        fits = (found := _SECONDS.fullmatch(answer)) and int(found[1]) <= LONGEST_STAKES
        return "" if fits else f"Type a whole number from 0 to {LONGEST_STAKES}."

    print()
    tell(f"{word(theme, 'stakes')}. {word(theme, 'stakes_hint')}")
    return int(_SECONDS.sub(r"\1", ask("Seconds", why_not, "0")))


def _answer(theme: Theme, method: ConnectionMethod, field: Field, earlier: object) -> str | bool:
    print()
    if field.steps and not earlier:
        tell(f"{word(theme, 'registering')}:")
        for number, step in enumerate(field.steps, 1):
            tell(step, f"  {number}. ")
    if field.help:
        tell(f"{field.title}. {field.help}")
    question = "Your answer" if field.help else field.title
    why_not = partial(answers.why_not, theme, method, field)
    if field.kind == "switch":
        return agrees(f"{question}?", usually=bool(earlier))
    if field.kind == "password":
        return ask(f"{question} (not shown; Enter for none)", why_not, password=True)
    usual = ", ".join(earlier) if isinstance(earlier, list) else str(earlier or "")
    return ask(question, why_not, usual)


def _try_out(path: Path, text: str, platform: str) -> list[Finding]:
    try:
        config = config_of(path, tomllib.loads(text), None)
        _log_in(config, platform, afresh=False)
    except ValueError as error:  # Answers that will do alone may not do together.
        return [Finding("failed", str(error))]
    except Unusable as error:
        return [Finding("failed", error.cause, error.remedy)]
    print()
    tell(word(config.settings.theme, "checking"))
    running = is_in_use(config.data)
    return asyncio.run(checks.check_chat(config, platform, running=running, going_live=True))


def _log_in(config: Config, platform: str, *, afresh: bool) -> None:
    """Until it is with the account that they want. Raises `Unusable`."""
    while account := asyncio.run(checks.log_in(config, platform, _show_code, afresh=afresh)):
        print()
        if agrees(f"The bot will speak as {account}. Is that right?", usually=True):
            return
        afresh = True


def _show_code(address: str, code: str) -> None:
    print()
    tell(
        "Now log in with the account that the bot should speak as. Your own is simplest. For a "
        "separate bot account, use a private browser window."
    )
    tell(f"Open {address}", "  1. ")
    tell(f"Check that it shows the code {code}, or type it in, and authorize.", "  2. ")
    tell("Waiting for you to do that...")


def _write(path: Path, text: str) -> None:
    """Both files are their owner's alone, since they may hold passwords."""
    print()
    DISK.make_folder(path.parent)
    if path.exists():
        tell(f"Your old config is kept as {DISK.put_aside(path, 'backup', path.read_bytes())}")
    DISK.put(path, text.encode())
    tell(f"Your settings are saved in {path}")


def _offer_test_line(config: Config, named: Path | None) -> None:
    """A script that pipes in its answers need not have one for this."""
    speakers = [name for name, each in config.platforms.items() if method_of(name, each).speaks]
    with suppress(EOFError):
        if speakers and agrees("Have the bot say a test line in your chat now?", usually=False):
            check = partial(checks.check_chat, running=is_in_use(config.data), test_line=True)
            for name in speakers:
                report(asyncio.run(check(config, name)), named)


def _what_next(config: Config, named: Path | None) -> None:
    start = {"Start the bot, and leave its window open:": command("run", named)}
    steps = {
        **({} if is_in_use(config.data) else start),  # One that is running follows its config.
        "In OBS, add a Browser source, 1920 wide and 1080 high, with this URL:": overlay_address(
            config.web, config.data
        ),
        "Open a game by typing this in your chat:": "!rr open",
        "With more viewers than seats, this lets them all play at once:": f"!rr open {FOR_A_CROWD}",
        "If anything seems wrong, this says how to mend it:": command("doctor", named),
    }
    print("\nWhat next:")
    for number, (step, words) in enumerate(steps.items(), 1):
        tell(step, f"  {number}. ")
        print(f"       {words}")
