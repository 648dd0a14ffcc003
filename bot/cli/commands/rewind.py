"""`sixshot rewind`."""

import secrets
import time
from contextlib import closing
from typing import Annotated

from cyclopts import Parameter

from bot.channel.inputs import THE_HOST
from bot.chat.clean import clean
from bot.chat.verbs.disputes import MAX_REASON
from bot.cli.options import ConfigOption, DataOption, LogArgument
from bot.cli.problems import Failure, Misuse
from bot.cli.terminal.streams import read_answer
from bot.config.loading import load_config
from bot.engine.commands import Rewind
from bot.engine.decide import execute
from bot.engine.dice import SECRET_BYTES
from bot.engine.record import timestamp
from bot.engine.refusals import Refusal
from bot.engine.rules.rewinds import check_target
from bot.projections.audience import Audience
from bot.projections.chat import narration
from bot.storage.channel.channel_log import read_state
from bot.storage.folders import find, folder_of, is_superseded
from bot.storage.game.game_log import GameLog
from bot.storage.game.reading import load, making_sense
from bot.storage.game.secret import next_secret


def rewind(
    log: LogArgument = None,
    n: Annotated[str | None, Parameter(help="The number of the first move to void.")] = None,
    /,
    *,
    reason: Annotated[str, Parameter(help="Why, for the log.")] = "",
    yes: Annotated[bool, Parameter(name=["--yes", "-y"], help="Do not ask.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Void a move and all moves after it, while the bot is stopped."""
    log, n = (log, n) if n else (None, log)
    if not (n and n.removeprefix("#").isdecimal() and len(n) < 10):
        raise Misuse(
            "give the move's number, as in `sixshot rewind 7`. `sixshot replay` shows them."
        )
    loaded = load_config(config, data)
    path = find(loaded.data, log)
    load(path)  # So that no lock is left beside a file that is no log.
    if is_superseded(path):
        raise Failure(
            f"{path.stem} is closed for good, because its channel has opened another game."
        )
    folder = folder_of(path)
    if folder and any(map(read_state(folder).is_final, folder.numbers()[-1:])):
        raise Failure(f"{path.stem} is final, because its night has ended.")
    command = Rewind(int(n.removeprefix("#")), reason=clean(reason)[:MAX_REASON])
    with closing(GameLog.open(path)) as game_log:
        match = game_log.fold()
        audience = Audience.beside(path, loaded.settings.theme.for_streamer)
        renderer, command = audience.renderer(match), audience.with_bans(match, command)
        try:
            check_target(match, command.to)
        except Refusal as refusal:
            why = "is already void" if refusal.reason == "already_void" else "is not a move"
            raise Failure(f"#{command.to} {why}. `sixshot replay` shows the numbers.") from None
        print(f"Rewinding {path.stem} to #{command.to} voids:")
        for move in match.board.moves(since=command.to):
            with making_sense(path):
                print(f"  {renderer.render(narration.brief(match, move))}")
        if not (yes or _agrees()):
            raise Failure("nothing was changed.")
        secret, spent = next_secret(game_log.find_secret(), secrets.token_bytes(SECRET_BYTES))
        record = execute(
            match, command, by=THE_HOST, at=timestamp(time.time()), secret=secret, spent=spent
        )
        game_log.append([record], secret)
    print(renderer.render_all(narration.narrate(match, record, match.private_hands)))


def _agrees() -> bool:
    try:
        return read_answer("Go ahead? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
