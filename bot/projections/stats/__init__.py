"""Whatever spans games: the index, and the queries on it."""
