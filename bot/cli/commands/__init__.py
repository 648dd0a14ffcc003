"""One file for each command of `sixshot`."""
