"""What the control room reads and asks."""
