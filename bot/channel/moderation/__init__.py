"""Bans, blocks, timeouts and the limits on rewinds."""
