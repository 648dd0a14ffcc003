"""Sixshot as pip installs it. Its dependencies are borrowed from this environment, for speed;
scripts/check_install.py installs those too, and on other Pythons.
"""

import asyncio
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.parse import urljoin

import aiohttp
import pytest

from tests.e2e.deployment import on_irc
from tests.support.programs import need

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).resolve().parents[2]


def pip(*arguments, python=sys.executable):
    verb, *rest = arguments
    # Without the build backend at hand, pip fetches it.
    offline = ["--no-build-isolation", "--no-index"] * bool(importlib.util.find_spec("hatchling"))
    command = [sys.executable, "-m", "pip", "--python", python, verb, "--no-deps", *offline, *rest]
    subprocess.run(command, check=True, env=os.environ | {"PIP_DISABLE_PIP_VERSION_CHECK": "1"})


def wheel(folder):
    pip("wheel", "--wheel-dir", folder, CHECKOUT)
    return next(folder.glob("sixshot-*.whl"))


def git_url(_folder):
    need("git")
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{CHECKOUT.as_uri()}"


def install(source, folder):
    """Returns the command. Python follows no .pth file in the folder that a .pth file names,
    so the editable install of the checkout stays out of sight.
    """
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = shutil.which("python", path=paths["scripts"])
    pip("install", "--ignore-installed", "--no-compile", source(folder), python=python)
    return shutil.which("sixshot", path=paths["scripts"])


@on_irc
@pytest.mark.parametrize("source", [wheel, git_url])
async def test_an_install_hosts_a_game_and_serves_the_overlay(unstarted, source, tmp_path):
    if "SIXSHOT_COMMAND" not in os.environ:
        unstarted.sixshot.command = [await asyncio.to_thread(install, source, tmp_path / "venv")]
    await unstarted.start()
    await unstarted.open("russian chambers=2", players=2)
    await unstarted.play_to_the_end()
    await unstarted.check_the_log()

    address = (await unstarted.bot.prints(r"http://127\.0\.0\.1:\d+/overlay\S*"))[0]
    async with aiohttp.ClientSession(raise_for_status=True) as browser:
        page = await browser.get(address)
        parts = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', await page.text())
        assert parts
        for part in parts:
            assert await (await browser.get(urljoin(address, part))).read()
