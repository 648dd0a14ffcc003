"""Installs Sixshot as a user would, from a wheel and from a git URL, and plays a game with each.

It does so on this Python and on 3.13, if there is one on the path or in pyenv. Arguments replace
the tests to be run: `tests/e2e` runs every end-to-end test against every install.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from environment import FOLDER, ROOT, hand_over, prepare

ALSO = "3.13"
TESTS = ["tests/e2e/test_install.py", "-k", "wheel"]  # Given an install, both cases are the same.
PYTEST = ["-m", "pytest", "--quiet", "-m", "not wine"]  # The slow tests too, as that one is.
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]


def version_of(python: str) -> str:
    asked = subprocess.run([python, "--version"], capture_output=True, text=True)
    return "" if asked.returncode else asked.stdout.split()[-1]  # A pyenv shim may lead nowhere.


def pythons() -> Iterator[str]:
    yield sys.executable
    if version_of(sys.executable).startswith(f"{ALSO}."):
        return
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    in_pyenv = map(str, sorted(pyenv.glob(f"versions/{ALSO}.*/bin/python")))
    candidates = filter(None, [shutil.which(f"python{ALSO}"), *in_pyenv])
    if found := next(filter(version_of, candidates), None):
        yield found
    else:
        print(f"NOT CHECKED: Python {ALSO}, which was not found.")


def works(python: str, source: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        programs = Path(folder, "Scripts" if os.name == "nt" else "bin")
        installed = os.environ | {"SIXSHOT_COMMAND": str(programs / "sixshot")}
        steps = [
            [python, "-m", "venv", folder],
            [str(programs / "python"), *PIP, "install", source],
            [sys.executable, *PYTEST, *(sys.argv[1:] or TESTS)],
        ]
        return all(subprocess.call(step, cwd=ROOT, env=installed) == 0 for step in steps)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        build = [sys.executable, *PIP, "wheel", "--no-deps", "--wheel-dir", folder, str(ROOT)]
        if subprocess.call(build):
            return 1
        sources = {"wheel": str(next(Path(folder).glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}
        results = {
            f"Python {version_of(python)}, from {kind}": works(python, source)
            for python in pythons()
            for kind, source in sources.items()
        }
    for name, passed in results.items():
        print(f"{name}: {'ok' if passed else 'FAILED'}")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    if Path(sys.prefix) != FOLDER:
        prepare("test")
        hand_over(__file__, *sys.argv[1:])
    sys.exit(main())
