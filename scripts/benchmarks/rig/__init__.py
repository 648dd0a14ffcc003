"""What the measurements share: bots in processes, servers on loopback, and games to play."""
