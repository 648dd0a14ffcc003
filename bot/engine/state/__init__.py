"""What a match is folded from, and into."""
