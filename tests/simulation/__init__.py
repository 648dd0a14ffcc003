"""The whole bot below its sockets, on virtual time, in a world that keeps going wrong.

Everything follows from the seed, so a failure can be had again: `scripts/simulate.py --seed N`.
"""
