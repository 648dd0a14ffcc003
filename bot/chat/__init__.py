"""Text to commands, and events to text. The wording itself is in `themes/`."""
