"""Runs `sixshot [ARGS]` on a machine that has only Python."""

import sys

from environment import hand_over, prepare

prepare()
hand_over("-P", "-m", "bot", *sys.argv[1:])  # -P: a bot.py in the current folder is not ours.
