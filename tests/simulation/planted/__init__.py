"""Bugs that each break a promise: what is patched, with what, and the complaint that is due."""
