"""`sixshot forget`."""

from typing import Annotated

from cyclopts import Parameter

from bot.chat.clean import clean
from bot.cli.options import ConfigOption, DataOption
from bot.cli.problems import Failure, Misuse
from bot.config.loading import load_config
from bot.storage import forget as forgetting


def forget(
    name: Annotated[str, Parameter(help="Their login, or the name that chat shows.")],
    /,
    *,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Remove a person from every log and from the stats, while the bot is stopped."""
    if not (name := clean(name).lstrip("@")):
        raise Misuse("give the name of the person to forget.")
    folder = load_config(config, data).data
    done = forgetting.forget(folder, name)
    if not (done.logs or done.deleted or done.unreadable):
        raise Failure(f"no log in {folder} names {name}. Check the spelling.")
    print(f"Removed from {len(done.logs)} logs and from the stats.")
    for path in done.deleted:
        print(f"Deleted {path}, which named them too.")
    for channel in done.running:
        print(f"Their timeout in {channel} stays on record until the bot next runs and ends it.")
    if done.unreadable:
        faults = "; ".join(map(str, done.unreadable))
        raise Failure(
            f"these still name them. Repair or delete them, then run this again: {faults}"
        )
