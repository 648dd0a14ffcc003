"""Twitch, IRC and the console, each behind the protocols in `bot.table.room`."""
