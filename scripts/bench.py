"""Measures Sixshot and its peers on a machine that has only Python. See docs/performance.md."""

import os
import sys

from environment import ROOT, hand_over, prepare

prepare("test")  # The overlay is measured in the tests' browser.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each start would be timed compiling.
os.chdir(ROOT / "scripts")
hand_over("-m", "benchmarks", *sys.argv[1:])
