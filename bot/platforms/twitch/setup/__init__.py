"""What set-up asks about Twitch, and what it checks."""
