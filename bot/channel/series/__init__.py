"""What goes on from one game to the next."""
