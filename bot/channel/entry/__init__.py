"""Who gets into a game."""
