"""Bans and modes: the bot's own, the mods', and whom they silence."""
