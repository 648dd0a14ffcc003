"""The scripts start on a new checkout, where only the extras that they ask for are installed."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"

# Stands in for an install, which takes a minute: every other extra's packages cannot be imported.
ON_A_NEW_CHECKOUT = """
import environment, os, runpy, sys, tomllib
from importlib.metadata import packages_distributions

def prepare(*asked):
    project = tomllib.loads((environment.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    absent = {name for extra in extras.keys() - asked for name in extras[extra]}
    for module, distributions in packages_distributions().items():
        if absent.intersection(distributions):
            sys.modules[module] = None

def hand_over(*arguments):
    module, *sys.argv[1:] = arguments[arguments.index("-m") + 1 :]
    sys.path[0] = os.getcwd()
    runpy.run_module(module, run_name="__main__", alter_sys=True)

environment.prepare, environment.hand_over = prepare, hand_over
runpy.run_path(sys.argv.pop(1), run_name="__main__")
"""


@pytest.mark.parametrize("script", ["bench.py", "run.py", "simulate.py"])
def test_it_asks_for_all_that_it_imports(script):
    command = [sys.executable, "-c", ON_A_NEW_CHECKOUT, script, "--help"]
    done = subprocess.run(command, cwd=SCRIPTS, capture_output=True, encoding="utf-8")
    assert "usage" in done.stdout.lower(), done.stderr


def test_the_install_check_selects_a_test_to_run(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    check = runpy.run_path(SCRIPTS / "check_install.py")
    command = [sys.executable, *check["PYTEST"], *check["TESTS"], "--collect-only"]
    done = subprocess.run(command, cwd=SCRIPTS.parent, capture_output=True, encoding="utf-8")
    assert "test_an_install_hosts_a_game" in done.stdout
