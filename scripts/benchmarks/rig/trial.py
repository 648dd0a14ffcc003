"""One measurement's scratch folder and size, and the processes that it starts."""

import asyncio
import subprocess
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PATIENCE = 120  # Seconds for any one answer.
PROGRAMS = Path(__file__).parent.parent / "programs"

_OUTPUT = "output.txt"


class Failed(Exception):
    """There is no figure to give, which is not the same as missing a target."""


@dataclass(frozen=True)
class Trial:
    scratch: Path
    quick: bool

    def size(self, full: int, *, quick: int) -> int:
        return quick if self.quick else full

    def folder(self, name: str) -> Path:
        folder = self.scratch / name
        folder.mkdir(exist_ok=True)
        return folder

    def last_words(self) -> str:
        """The end of what each process printed."""
        return "\n".join(
            f"{file.parent.name}: {line}"
            for file in self.scratch.glob(f"*/{_OUTPUT}")
            for line in file.read_text("utf-8", "replace").splitlines()[-10:]
        )


@asynccontextmanager
async def running(
    command: Sequence[str | Path], folder: Path, **options: Any
) -> AsyncIterator[asyncio.subprocess.Process]:
    with (folder / _OUTPUT).open("wb") as output:
        streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        process = await asyncio.create_subprocess_exec(*command, cwd=folder, **streams | options)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
