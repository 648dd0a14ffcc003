"""`sixshot run`."""

from bot.cli.hosting import Print, announce, host, keep_up
from bot.cli.options import ConfigOption
from bot.cli.problems import Misuse
from bot.config.loading import load_config, usual_path
from bot.runtime.live_config import LiveConfig
from bot.runtime.runtime import Runtime
from bot.web.server.lifetime import serving


def run(*, config: ConfigOption = None) -> None:
    """Host games on Twitch, IRC or both."""
    loaded = load_config(config)
    if loaded.path is None:
        raise Misuse(f"there is no config yet. `sixshot setup` writes one to {usual_path()}.")
    if not loaded.platforms:
        raise Misuse(f"{loaded.path}: there is nowhere to play. Add a [twitch] or [irc] section.")
    host(loaded, loaded.path, _serve)


async def _serve(runtime: Runtime, config: LiveConfig, show: Print) -> None:
    async with serving(runtime, config.config.web, config=config) as links:
        if links:
            announce(runtime, links, show)
        await keep_up(runtime, config)
