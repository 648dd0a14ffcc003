"""What is said in chat."""
