"""`sixshot repair`."""

from pathlib import Path

from bot.cli.options import ConfigOption, DataOption, LogArgument
from bot.config.loading import load_config
from bot.storage import repair as repairing
from bot.storage.folders import (
    CHANNEL_LOG,
    find_any,
    folder_of,
)


def repair(
    log: LogArgument = None, /, *, data: DataOption = None, config: ConfigOption = None
) -> None:
    """Keep the sound beginning of a damaged log, and a backup of all of it."""
    path = find_any(load_config(config, data).data, log)
    paths = [path]
    if (folder := folder_of(path)) and path.name != CHANNEL_LOG and folder.channel_log.is_file():
        paths.append(folder.channel_log)
    if not sum(map(_repair, paths)):
        print(f"{_label(path)} is not damaged, so nothing was changed.")


def _repair(path: Path) -> bool:
    if (done := repairing.repair(path)) is None:
        return False
    print(f"{_label(path)}: kept {done.kept} records, and dropped all from line {done.line} on.")
    print(f"The whole file as it was is in {done.backup}")
    if path.name == CHANNEL_LOG:
        print("The bans and timeouts in that part are forgotten: check the channel's ban list.")
    return True


def _label(log: Path) -> str:
    return str(log) if log.name == CHANNEL_LOG else log.stem
