"""What outside tools are told."""
