"""The saved login. A running bot, `setup` and `doctor` all share this file."""

import logging
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import msgspec
from filelock import AsyncFileLock

log = logging.getLogger(__name__)


class Tokens(msgspec.Struct, frozen=True, kw_only=True):
    client_id: str
    grant: str  # Names one visit to Twitch's login page, and stays the same through refreshes.
    access: str
    refresh: str  # Works once.

    def __repr__(self) -> str:
        return f"Tokens(grant={self.grant!r})"


class TokenFile:
    def __init__(self, data: Path, client_id: str) -> None:
        self.path = data / "twitch-login.json"
        self._client_id = client_id
        self._known: Tokens | None = None

    def load(self) -> Tokens | None:
        """The login saved for this application. A damaged file is as good as none."""
        try:
            tokens = msgspec.json.decode(self.path.read_bytes(), type=Tokens)
        except (OSError, ValueError):
            return None
        self._known = tokens
        return tokens if tokens.client_id == self._client_id else None

    def news(self) -> Tokens | None:
        """What another process has saved since this one last loaded or saved."""
        known = self._known
        tokens = self.load()
        return tokens if tokens != known else None

    def save(self, tokens: Tokens) -> None:
        """Replace the file in one step, or warn: a full disk is no reason to end a show."""
        try:
            self._replace(self.path, msgspec.json.encode(tokens))
        except OSError as error:
            log.warning(
                "The Twitch login could not be saved in %s (%s). Make room there or choose "
                "another data folder, or you will have to log in again at the next start.",
                self.path.parent,
                error.strerror,
            )
        else:
            self._known = tokens

    def prove_writable(self) -> None:
        """Raise OSError if `save` would fail."""
        trial = self.path.with_suffix(".trial")
        self._replace(trial, b"{}")
        trial.unlink(missing_ok=True)

    @asynccontextmanager
    async def locked(self, patience: float) -> AsyncIterator[None]:
        """Keep other processes from refreshing too, where a lock can be had."""
        lock = AsyncFileLock(self.path.with_suffix(".lock"), patience, run_in_executor=False)
        async with AsyncExitStack() as held:
            with suppress(OSError):
                await held.enter_async_context(lock)
            yield

    @staticmethod
    def _replace(path: Path, content: bytes) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name)  # Mode 0600.
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
