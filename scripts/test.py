"""Runs the tests on a machine that has only Python. Arguments go to pytest."""

import os
import sys

from environment import ROOT, hand_over, prepare

prepare("test")
os.chdir(ROOT)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start the bot hundreds of times.
hand_over(
    "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *sys.argv[1:]
)
