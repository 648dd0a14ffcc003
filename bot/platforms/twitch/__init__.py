"""Twitch: EventSub in, Helix out.

Nothing is imported here. twitchio is slow to load, and `settings` and `budget` are needed by
commands that never reach Twitch.
"""
