"""Plays 100,000 games under injected faults. `--help` lists the options."""

import os
import sys

from environment import ROOT, hand_over, prepare

prepare()
os.chdir(ROOT)
hand_over("-m", "tests.simulation", *sys.argv[1:])
