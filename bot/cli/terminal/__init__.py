"""Reading from the terminal, and writing to it."""
