"""Runs one channel: its queue, clock, permissions, penalties and outbox."""
