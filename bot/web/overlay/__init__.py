"""What the overlay is told, and how it looks."""
