"""`sixshot setup`. The config is written last, so stopping early leaves it as it was."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from bot.cli.options import DataOption
from bot.cli.problems import Failure, Misuse
from bot.cli.terminal import questions
from bot.cli.terminal.findings import report
from bot.cli.terminal.questions import agrees, ask, choose, tell, whole_number
from bot.cli.terminal.spelling import command
from bot.config.loading import Config, default_config, find_config, load_config, usual_path
from bot.config.saving import config_text
from bot.platforms import PLATFORMS, way_of
from bot.platforms.description import CheckOptions, Finding, Keys, PlatformDescription, S
from bot.platforms.protocol import Unusable
from bot.runtime.addresses import overlay_address
from bot.runtime.checks import check_options
from bot.runtime.data_folder import is_in_use, why_unwritable
from bot.textfiles import BadFile
from eventstore import DISK

LONGEST_STAKES = 3600

_PLACES = {each.title: each.place for each in PLATFORMS.values()} | {"both": "one of each"}
_THEMES = {
    "classic": "a cartoon revolver with a BANG flag in it",
    "confetti": "party poppers, and no gun in words or pictures",
    "plain": "just the facts",
}


def setup(
    *,
    config: Annotated[Path | None, Parameter(help="Where to write the config.")] = None,
    data: DataOption = None,
) -> None:
    """Answer a few questions, and be ready to go live."""
    try:
        _set_up(config, data)
    except EOFError:
        print(flush=True)
        raise Failure("the answers ran out before the end, so no config was written.") from None
    except KeyboardInterrupt:
        print("\nStopped. Run this again whenever you like.")
        raise


def _set_up(named: Path | None, data: Path | None) -> None:
    path = (find_config(named) or usual_path()).absolute()
    if why := "it is a folder" if path.is_dir() else why_unwritable(path.parent):
        raise Misuse(f"{path} cannot be written ({why}). Name another file with --config.")
    tell("Welcome to Sixshot. Enter takes the answer in [brackets], and Ctrl-C stops.")
    before = _present_config(path, data)
    if why := why_unwritable(before.data):
        raise Misuse(f"games cannot be saved in {before.data} ({why}). Name a folder with --data.")
    match purpose := _purpose(path, before):
        case "keep":
            tell("Nothing was changed.")
        case "login":
            for name, settings in before.platforms.items():
                if log_in := PLATFORMS[name].log_in:
                    log_in(questions, settings, before.data, afresh=True)
        case _:
            _write(path, config_text(_interview(before, named)))
    config = load_config(path)  # If they kept a config with a mistake, this ends on it.
    if purpose != "keep":
        _offer_test_line(config, named)
    _what_next(config, named)


def _present_config(path: Path, data: Path | None) -> Config:
    if path.exists():
        try:
            return load_config(path, data)
        except BadFile as error:
            print()
            tell(f"Your config has a mistake. {error}")
    return default_config(data)


def _purpose(path: Path, before: Config) -> str:
    if not path.exists():
        return "replace"
    options = {
        "keep": "leave it as it is",
        "replace": "answer the questions afresh; the old file is kept as a backup",
    }
    if titles := [PLATFORMS[name].title for name in before.platforms if PLATFORMS[name].log_in]:
        options["login"] = f"keep it, and log in to {' and '.join(titles)} again"
    return choose(f"You already have a config: {path}", options)


def _interview(before: Config, named: Path | None) -> dict[str, Keys]:
    place = choose("Where will you play?", _PLACES)
    theme = choose("How should the games look and sound?", _THEMES)
    timeout = _stakes()
    # Keeping these keeps their past games, and the address that OBS has.
    sections: dict[str, Keys] = {
        "": {"data": before.data.as_posix(), "theme": theme},
        "rules": {"timeout": timeout},
        "table": {"delay": before.settings.delay},
        "web": {"port": before.web.port},
    }
    options = CheckOptions(data=before.data, stakes=bool(timeout), running=is_in_use(before.data))
    for name, platform in PLATFORMS.items():
        if place in (platform.title, "both"):
            earlier = before.platforms.get(name)
            keys = {key: getattr(earlier, key) for key in platform.kept_keys} if earlier else {}
            sections[name] = _until_it_works(platform, keys, options, named)
    return sections


def _stakes() -> int:
    print()
    tell(
        "For real stakes, whoever loses is timed out of chat for a while. Never you or a mod, "
        "and sign-ups warn of it. 60 seconds is plenty; 0 means no timeouts."
    )
    return ask(
        "Seconds of timeout",
        lambda answer: whole_number(re.sub(r" ?s(ec(onds?)?)?$", "", answer), 0, LONGEST_STAKES),
        "0",
    )


def _until_it_works(
    platform: PlatformDescription[Any], keys: Keys, options: CheckOptions, named: Path | None
) -> Keys:
    while True:
        print()
        keys = platform.interview(questions, keys)
        if not report(_try_out(platform, platform.settings(**keys), options), named):
            return keys
        if not agrees("Try again? No keeps these answers, to mend later", usually=True):
            return keys


def _try_out(platform: PlatformDescription[S], settings: S, options: CheckOptions) -> list[Finding]:
    try:
        if platform.log_in:
            platform.log_in(questions, settings, options.data, afresh=False)
    except Unusable as error:
        return [Finding("failed", f"The login did not work: {error}")]
    print()
    tell(f"Trying {platform.title}...")
    return asyncio.run(platform.check(settings, options))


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
    speakers = {name: each for name, each in config.platforms.items() if way_of(name, each).speaks}
    print()
    with suppress(EOFError):
        if speakers and agrees("Have the bot say a test line in your chat now?", usually=False):
            options = check_options(config, running=is_in_use(config.data), test_line=True)
            for name, settings in speakers.items():
                report(asyncio.run(PLATFORMS[name].check(settings, options)), named)


def _what_next(config: Config, named: Path | None) -> None:
    start = {"Start the bot, and leave its window open:": command("run", named)}
    steps = {
        **({} if is_in_use(config.data) else start),  # One that is running follows its config.
        "In OBS, add a Browser source, 1920 wide and 1080 high, with this URL:": overlay_address(
            config.web, config.data
        ),
        "Open a game by typing this in your chat:": "!rr open",
        "With more than twelve viewers, this lets them all play at once:": "!rr open party",
        "If anything seems wrong, this says how to mend it:": command("doctor", named),
    }
    print("\nWhat next:")
    for number, (step, words) in enumerate(steps.items(), 1):
        tell(step, f"  {number}. ")
        print(f"       {words}")
