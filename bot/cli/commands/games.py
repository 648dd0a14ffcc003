"""`sixshot games`."""

import time
from collections.abc import Iterator

from bot.chat.renderer import MAX_NAME, Renderer
from bot.chat.theme import Theme
from bot.cli.counting import open_index
from bot.cli.options import ConfigOption, DataOption
from bot.cli.terminal.columns import print_columns
from bot.config.loading import load_config
from bot.engine.lines import Line
from bot.projections.audience import Audience
from bot.projections.stats.index import Scope
from bot.projections.stats.tables import Tables
from bot.storage.channel.channel_log import read_state
from bot.storage.folders import CHANNEL_LOG, ChannelFolder, channel_folders
from eventstore import LogError

_WITH_NO_WINNER = {
    "lobby": "signing up",
    "playing": "in play",
    "over": "nobody won",
    "stopped": "stopped",
}


def games(*, data: DataOption = None, config: ConfigOption = None) -> None:
    """List the games that have been played."""
    loaded = load_config(config, data)
    folders = channel_folders(loaded.data)
    rows = [row for folder in folders for row in _rows(folder, loaded.settings.theme.for_streamer)]
    if rows:
        print_columns(["id", "opened", "game", "players", "moves", "result"], rows)
    else:
        print(f"No game has been played in {loaded.data} yet.")


def _rows(folder: ChannelFolder, theme: Theme) -> Iterator[list[str]]:
    try:
        hidden = Audience(theme, read_state(folder).bans, time.time()).hidden()
    except LogError as error:
        yield [folder.key, "", "", "", "", f"{CHANNEL_LOG}: {error.why}"]
        return
    removed = Renderer(theme).render(Line("page.hidden_name"))
    with open_index(folder) as index:
        newest_first = index.read(Scope(), Tables.games)
    for game in reversed(newest_first):
        name = f"{folder.key}-{game.number}"
        if game.damage:
            yield [name, "", "", "", "", game.damage]
            continue
        opened = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.opened))
        result = _WITH_NO_WINNER[game.phase]
        if game.winner:
            result = f"won by {removed if game.winner in hidden else game.winner_name[:MAX_NAME]}"
        yield [name, opened, game.game, str(game.players), str(game.moves), result]
