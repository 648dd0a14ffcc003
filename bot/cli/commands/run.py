"""`sixshot run`."""

from functools import partial
from pathlib import Path

from bot.cli.hosting import Print, announce, host, keep_up, start
from bot.cli.options import ConfigOption
from bot.cli.problems import Misuse
from bot.config.loading import Config, load_config, usual_path
from bot.runtime.environment import Environment
from bot.runtime.runtime import Runtime
from bot.tasks import race
from bot.web.server.lifetime import serving


def run(*, config: ConfigOption = None) -> None:
    """Host games on Twitch, IRC or both."""
    loaded = load_config(config)
    if loaded.path is None:
        raise Misuse(f"there is no config yet. `sixshot setup` writes one to {usual_path()}.")
    if not loaded.platforms:
        raise Misuse(f"{loaded.path}: there is nowhere to play. Add a [twitch] or [irc] section.")
    host(loaded, partial(_serve, loaded, loaded.path))


async def _serve(loaded: Config, path: Path, show: Print) -> None:
    async with Runtime(Environment(loaded.data), loaded.settings) as runtime:
        config = await start(runtime, path)
        async with serving(runtime, loaded.web, config=config) as links:
            if links:
                announce(runtime, links, show)
            await race(runtime.failure(), keep_up(runtime, config))
