import json
import os
import subprocess
import sys

import pytest


class Sixshot:
    """The command, as its own process, in a home of its own."""

    def __init__(self, home):
        self.home, self.data = home, home / "data"
        folders = ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
        self.environment = os.environ | dict.fromkeys(folders, str(home)) | {"TZ": "UTC"}
        self.command = [sys.executable, "-m", "bot"]

    def __call__(self, *arguments, typed="", status=0):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            input=typed if isinstance(typed, bytes) else typed.encode(),
            capture_output=True,
            cwd=self.home,
            env=self.environment,
            timeout=120,
        )
        out, error = done.stdout.decode().replace("\r\n", "\n"), done.stderr.decode()
        assert (done.returncode, "Traceback" in error) == (status, False), error
        return error if status else out

    def tool(self, *arguments, **options):
        return self(*arguments, "--data", self.data, **options)

    def play(self, script, seed=1):
        out = self.tool("play", "--json", "--seed", seed, typed=script)
        return [json.loads(line) for line in out.splitlines()]


@pytest.fixture
def sixshot(tmp_path):
    return Sixshot(tmp_path)
