"""A channel's log."""
