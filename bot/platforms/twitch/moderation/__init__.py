"""Chat modes and the mods' bans, and whom they silence."""
