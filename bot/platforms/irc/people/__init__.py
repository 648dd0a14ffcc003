"""Who is behind each nick, and where they are."""
