"""Following, mentioning and whispering to viewers."""
