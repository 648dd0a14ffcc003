"""`sixshot export`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from bot.archive.shelf import find, load, making_sense
from bot.cli.config import ConfigOption, DataOption, load_config
from bot.cli.logs import LogArgument
from bot.cli.problems import Failure, Misuse
from bot.web.export import replay_page
from bot.web.reel import reel


def export(
    log: LogArgument = None,
    /,
    *,
    output: Annotated[
        Path | None,
        Parameter(name=["--output", "-o"], help="The file to write. Default: ID.html, here."),
    ] = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Write a finished game as one web page that replays it, offline."""
    settings = load_config(config, data)
    path = find(settings.data, log)
    match, theme = load(path), settings.tables.theme
    if not match.over:
        raise Failure(f"{path.stem} is not finished. Export it once it has been won or stopped.")
    target = output or Path()
    if target.is_dir():
        target /= f"{path.stem}.html"
    if target.suffix == ".jsonl" or (target.exists() and target.samefile(path)):
        raise Misuse(f"{target} is a name for a log. Give --output one that ends in .html.")
    with making_sense(path):
        page = replay_page(reel(match, theme), theme)
    try:
        target.write_bytes(page.encode())
    except OSError as error:
        raise Failure(f"{target} cannot be written ({error.strerror}). Check --output.") from None
    print(f"Wrote {target.absolute()}")
