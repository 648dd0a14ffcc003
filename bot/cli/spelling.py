"""Commands spelt the way this person started Sixshot. Most have no `sixshot` on their path."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

_CHECKOUT = Path(__file__).resolve().parents[2]


def command(words: str, config: Path | None) -> str:
    """`config` is the one that they named, if they named any."""
    parts = [*_program(), *words.split(), *(["--config", str(config)] if config else [])]
    return subprocess.list2cmdline(parts) if os.name == "nt" else shlex.join(parts)


def respelt(text: str, config: Path | None) -> str:
    return re.sub(r"`sixshot ([^`]+)`", lambda found: f"`{command(found[1], config)}`", text)


def _program() -> list[str]:
    if Path(sys.argv[0]).name != "__main__.py":
        return ["sixshot" if shutil.which("sixshot") else sys.argv[0]]
    if Path(sys.prefix).resolve() != _CHECKOUT / ".venv":
        return [sys.executable, "-m", "bot"]
    # That environment is the one which scripts/run.py makes.
    python = next(filter(shutil.which, ("python", "python3", "py")), "python")
    script, here = _CHECKOUT / "scripts" / "run.py", Path.cwd().resolve()
    return [python, str(script.relative_to(here) if script.is_relative_to(here) else script)]
