"""The rules. Pure: time and dice arrive as arguments, and nothing here knows of chat."""
