"""The ports, and who may ask for what on them."""
