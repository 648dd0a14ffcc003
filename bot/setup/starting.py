"""What `app` starts with. Its page must open whatever the config says, to tell what is wrong."""

import errno
import socket
import tomllib
from contextlib import suppress
from pathlib import Path

from bot.advice import Mistake
from bot.config.loading import Config, config_of, default_config
from bot.config.salvage import salvage
from bot.setup.data_folder import why_unwritable
from bot.textfiles import BadFile


class Start:
    """`config` has the file's own data folder and port if it can, so that OBS finds the pages."""

    def __init__(self, path: Path, data: Path | None) -> None:
        self._path, self._data = path, data
        self.config = default_config(data)
        with suppress(BadFile):
            self.config = self._usable(salvage(path, self._usable).text)

    def vet(self, text: str) -> None:
        """Raises Mistake for a config that this process cannot go live with."""
        if self._usable(text).data != self.config.data:  # It has the login, and who is banned.
            raise Mistake("data", "is read only as Sixshot starts. Quit, and start it again.")

    def _usable(self, text: str) -> Config:
        document = tomllib.loads(text)
        config = config_of(self._path, document, self._data)
        if "data" in document and not self._data and (why := why_unwritable(config.data)):
            raise Mistake(
                "data",
                f"names {config.data}, where games cannot be saved ({why}). "
                "If its drive is unplugged, plug it in and start Sixshot again.",
            )
        if not _is_this_computer(config.web.host):
            raise Mistake(
                "web.host", f"is {config.web.host}, which is not this computer's address."
            )
        return config


def _is_this_computer(host: str) -> bool:
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            probe.bind((host, 0))
    except OSError as error:
        return error.errno not in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)
    return True
