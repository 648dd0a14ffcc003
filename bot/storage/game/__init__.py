"""A game's log and its dice secret."""
