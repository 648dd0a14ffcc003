"""What is said back to people."""
